"""How a host's hooks speak: what their input means, and the shape of an answer.

Most hosts copy Claude Code, so that shape is the default and each dialect states only its differences.
Dialects are on the hot path, and import nothing slow.
"""

import os
import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

Payload: TypeAlias = dict[str, Any]
ToolKind: TypeAlias = Literal["shell", "edit", "write", "read", "plan", "other"]
EventName: TypeAlias = Literal[
    "session-start",
    "subagent-start",
    "user-prompt-submit",
    "pre-tool",
    "post-tool",
    "stop",
    "pre-compact",
    "session-end",
]

# Each event, and its usual name.
EVENTS: dict[EventName, str] = {
    "session-start": "SessionStart",
    "subagent-start": "SubagentStart",
    "user-prompt-submit": "UserPromptSubmit",
    "pre-tool": "PreToolUse",
    "post-tool": "PostToolUse",
    "stop": "Stop",
    "pre-compact": "PreCompact",
    "session-end": "SessionEnd",
}
AFTER_A_FAILURE = "PostToolUseFailure"  # Claude Code sends it in place of PostToolUse
GUARDED: tuple[ToolKind, ...] = ("shell", "edit", "write")

# Hosts borrow one another's hooks and names, so every dialect knows these beside its own.
_USUAL_TOOLS: dict[str, ToolKind] = {
    "Bash": "shell",
    "Shell": "shell",
    "Edit": "edit",
    "MultiEdit": "edit",
    "apply_patch": "edit",
    "Write": "write",
    "Read": "read",
}

# A prompt that opens in one of these ways was written by the host or by another agent.
_RELAYED = (
    r"(?:\[[^\]\n]*\]\s*)?<(?:"
    r"(?:task|system|subagent)[-_](?:notification|note)|(?:cross-session|teammate|agent)[-_]message"
    r"|scheduled-task|heartbeat|wake|relay|hook_prompt|turn_aborted|(?:local-command|bash)-std(?:out|err)"
    r")[\s>]"
    r"|Another Claude session sent|Stop hook feedback:|\[SYSTEM NOTIFICATION"
    r"|This session is being continued from a previous conversation"
)
# A host puts these beside the user's own words.
_ASIDE = r"(?s)<(system[-_]reminder|hook_context|environment_context|ide_\w+)>.*?(?:</\1>|\Z)"


def typed_by_the_user(message: str) -> str:
    """The user's own words in a message that a host passes on as theirs. There may be none."""
    if "<" in message:
        message = re.sub(_ASIDE, "", message)
    message = message.strip()
    may_be_relayed = message.startswith(("<", "[", "Another ", "Stop ", "This "))  # compiling takes a millisecond
    return "" if may_be_relayed and re.match(_RELAYED, message) else message


def text_in(payload: Payload, field: str) -> str:
    """A field of a hook's input, or "" if it is missing or not text."""
    value = payload.get(field)
    if isinstance(value, str):
        return value
    return ""


class Reply(NamedTuple):
    """What the handlers of one event have to say. Each part may be empty."""

    context: str  # for the model
    notice: str  # for the user, with no model turn
    refusal: str  # why the tool must not run, or the plan must go back


class Dialect:
    agent: str  # the host's name for `install --agent`
    events: Mapping[EventName, str] = EVENTS  # those that precedent asks for, with the host's own names
    tools: Mapping[str, ToolKind] = {}  # `install` asks for the guarded ones
    arguments: Mapping[str, str] = {}  # the usual name of each argument that the host names otherwise
    events_without_context: tuple[EventName, ...] = ("stop", "pre-compact", "session-end")
    starts_again_after_compaction = True  # whether it then sends session-start
    shows_notices = True
    asks_before_lookups = False  # whether it prompts for each of our commands, unless an allow rule names it
    has_readable_transcript = False  # whether a sweep can read it

    def recognises(self, payload: Payload) -> bool:
        """Whether this host sent the input of a hook that names no host."""
        return False

    def accepts_context(self, event: EventName) -> bool:
        return event not in self.events_without_context

    def is_attended(self) -> bool:
        """False where the host says that no one is there to read a notice."""
        return True

    def session(self, payload: Payload) -> str:
        return text_in(payload, "session_id")

    def folder(self, payload: Payload) -> str:
        """Where the agent works."""
        return text_in(payload, "cwd") or os.getcwd()

    def tool_kind(self, payload: Payload) -> ToolKind | None:
        """None for a tool that is in no table."""
        name = text_in(payload, "tool_name")
        return self.tools.get(name) or _USUAL_TOOLS.get(name)

    def tool_input(self, payload: Payload) -> Payload:
        """The tool's arguments, under the usual names: `command`, `workdir`, `file_path`, `content`, `old_string`..."""
        given = payload.get("tool_input")
        if isinstance(given, str):  # a tool that takes free text, such as a patch
            return {"command": given}
        if not isinstance(given, dict):
            return {}
        return {self.arguments.get(name, name): value for name, value in given.items()}

    def plan(self, event: EventName, payload: Payload) -> str:
        """The text of a plan that the user is about to be shown, or ""."""
        return ""

    def last_summary(self, payload: Payload) -> str:
        """Text that changes with each compaction, for a host that has no event for one."""
        return ""

    def answer(self, event: EventName, payload: Payload, reply: Reply) -> Payload:
        """The JSON that says `reply`."""
        answer: Payload = {}
        specific: Payload = {}
        if reply.context:
            specific["additionalContext"] = reply.context
        if reply.refusal and event == "pre-tool":
            specific.update(permissionDecision="deny", permissionDecisionReason=reply.refusal)
        elif reply.refusal:
            answer.update(decision="block", reason=reply.refusal)
        if specific:
            has_failed = payload.get("hook_event_name") == AFTER_A_FAILURE
            name = AFTER_A_FAILURE if has_failed else EVENTS[event]
            answer["hookSpecificOutput"] = {"hookEventName": name, **specific}
        if reply.notice:
            answer["systemMessage"] = reply.notice
        return answer
