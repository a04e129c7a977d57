"""How a host's hooks speak: what their input means, and the shape of an answer.

Most hosts copy Claude Code, so that shape is the default and each dialect states only its differences.
Dialects are on the hot path, and import nothing slow.
"""

from __future__ import annotations

import os
from typing import Any, Literal, TypeAlias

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

# Each event, and its usual name. scripts/gen-hooks.py writes every host's hooks file from this table.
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
_USUAL_TOOLS: dict[str, ToolKind] = {
    "Bash": "shell",
    "PowerShell": "shell",
    "Shell": "shell",
    "Edit": "edit",
    "MultiEdit": "edit",
    "NotebookEdit": "edit",
    "apply_patch": "edit",
    "Write": "write",
    "Read": "read",
    "ExitPlanMode": "plan",
}


def text_in(payload: Payload, field: str) -> str:
    """A field of a hook's input, or "" if it is missing or not text."""
    value = payload.get(field)
    if isinstance(value, str):
        return value
    return ""


class Reply:
    """What the handlers of one event have to say. Each part may be empty."""

    def __init__(self, *, context: str = "", notice: str = "", refusal: str = "") -> None:
        self.context = context  # for the model
        self.notice = notice  # for the user, with no model turn
        self.refusal = refusal  # why the tool must not run, or the plan must go back


class Dialect:
    events_without_context: tuple[EventName, ...] = ("stop", "pre-compact", "session-end")
    shows_notices = True
    asks_before_lookups = False  # whether it prompts for each of our commands, unless an allow rule names it
    has_readable_transcript = False  # whether a sweep can read it

    def event_name(self, event: EventName) -> str | None:
        """The host's own name for an event, or None if precedent does not ask it for that event."""
        return EVENTS[event]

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

    def tool_kind(self, tool_name: str) -> ToolKind:
        return _USUAL_TOOLS.get(tool_name, "other")

    def tool_input(self, payload: Payload) -> Payload:
        """The tool's arguments, under the usual names: `command`, `file_path`, `content`, `old_string`..."""
        given = payload.get("tool_input")
        if isinstance(given, dict):
            return given
        return {}

    def prompt(self, payload: Payload) -> str:
        """What the user typed, or "" where the host itself wrote the prompt."""
        return text_in(payload, "prompt")

    def plan(self, event: EventName, payload: Payload) -> str:
        """The text of a plan that the user is about to be shown, or ""."""
        return ""

    def answer(self, event: EventName, reply: Reply) -> Payload:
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
            answer["hookSpecificOutput"] = {"hookEventName": EVENTS[event], **specific}
        if reply.notice:
            answer["systemMessage"] = reply.notice
        return answer
