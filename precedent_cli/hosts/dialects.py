"""How each host's hooks differ from the usual dialect. Every hook loads this, so it is one file with light imports."""

import json
import os
from collections.abc import Mapping

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, Reply, ToolKind, text_in
from precedent_cli.system import installation

TRANSCRIPT_TAIL_BYTES = 500_000  # gate.sh reads as much
_AFTER_A_SUMMARY = b"Got it. Thanks for the additional context!"


class ClaudeDialect(Dialect):
    agent = "claude-code"
    tools: Mapping[str, ToolKind] = {
        "Bash": "shell",
        "PowerShell": "shell",
        "Monitor": "shell",
        "Edit": "edit",
        "NotebookEdit": "edit",
        "Write": "write",
        "ExitPlanMode": "plan",
    }
    arguments: Mapping[str, str] = {"notebook_path": "file_path"}
    has_readable_transcript = True
    asks_before_lookups = True

    def is_attended(self) -> bool:
        return os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") != "0"

    def tool_kind(self, payload: Payload) -> ToolKind | None:
        if payload.get("tool_name") == "Monitor" and "command" not in self.tool_input(payload):
            return "other"  # it can also watch a socket
        return super().tool_kind(payload)

    def plan(self, event: EventName, payload: Payload) -> str:
        if event == "pre-tool" and self.tool_kind(payload) == "plan":
            return text_in(self.tool_input(payload), "plan")
        return ""


class CodexDialect(Dialect):
    agent = "codex"
    tools: Mapping[str, ToolKind] = {"Bash": "shell", "apply_patch": "edit"}
    has_readable_transcript = True

    def recognises(self, payload: Payload) -> bool:
        runs_a_plugin = "PLUGIN_ROOT" in os.environ and "CLAUDECODE" not in os.environ
        return runs_a_plugin or "turn_id" in payload or "rollout-" in text_in(payload, "transcript_path")

    def plan(self, event: EventName, payload: Payload) -> str:
        """Codex leaves a plan out of the hook's input. By the stop it is near the end of the transcript."""
        if event != "stop":
            return ""
        for row in reversed(_last_rows(text_in(payload, "transcript_path"))):
            if b'"Plan"' in row and (plan := _plan_in(row, text_in(payload, "turn_id"))):
                return plan
        return ""


def _last_rows(transcript: str) -> list[bytes]:
    if not os.path.isfile(transcript):
        return []
    with open(transcript, "rb") as file:
        file.seek(max(0, os.path.getsize(transcript) - TRANSCRIPT_TAIL_BYTES))
        return file.read(TRANSCRIPT_TAIL_BYTES).splitlines()


def _plan_in(row: bytes, turn: str) -> str:
    """The plan in one row of a transcript, if it was made in this turn."""
    try:
        event = json.loads(row.decode(errors="replace"))["payload"]
        is_of_this_turn = not turn or event.get("turn_id", turn) == turn
        if event["item"]["type"] == "Plan" and is_of_this_turn:
            return text_in(event["item"], "text")
    except (AttributeError, LookupError, TypeError, ValueError):  # a row of another shape, or half of one
        pass
    return ""


class CopilotDialect(Dialect):
    """Under the usual event names, it sends nearly the usual input."""

    agent = "copilot"
    # With a GPT model, the input of Edit is a patch.
    tools: Mapping[str, ToolKind] = {"Bash": "shell", "Edit": "edit", "Write": "write"}
    arguments: Mapping[str, str] = {
        "path": "file_path",
        "file_text": "content",
        "old_str": "old_string",
        "new_str": "new_string",
        "input": "command",
    }
    starts_again_after_compaction = False
    shows_notices = False

    def recognises(self, payload: Payload) -> bool:
        # Another agent that was started from Copilot's shell inherits the variable, but sends no timestamp.
        return "COPILOT_CLI" in os.environ and "timestamp" in payload

    def answer(self, event: EventName, payload: Payload, reply: Reply) -> Payload:
        answer: Payload = {}
        if reply.context:
            answer["additionalContext"] = reply.context
        if reply.refusal and event == "pre-tool":
            answer.update(permissionDecision="deny", permissionDecisionReason=reply.refusal)
        return answer


class CursorDialect(Dialect):
    agent = "cursor"
    # At its other events Cursor passes nothing on, or lets a hook's answer decide whether the agent may go on.
    events: Mapping[EventName, str] = {
        "session-start": "sessionStart",
        "post-tool": "postToolUse",
        "pre-compact": "preCompact",
        "session-end": "sessionEnd",
    }
    arguments: Mapping[str, str] = {"working_directory": "workdir"}
    starts_again_after_compaction = False
    shows_notices = False

    def recognises(self, payload: Payload) -> bool:
        return "cursor_version" in payload or "conversation_id" in payload or "workspace_roots" in payload

    def accepts_context(self, event: EventName) -> bool:
        return event in ("session-start", "post-tool")

    def session(self, payload: Payload) -> str:
        return text_in(payload, "session_id") or text_in(payload, "conversation_id")

    def folder(self, payload: Payload) -> str:
        folder = text_in(payload, "cwd") or _first_root(payload) or os.environ.get("CURSOR_PROJECT_DIR")
        return native_path(folder or os.getcwd())

    def answer(self, event: EventName, payload: Payload, reply: Reply) -> Payload:
        answer: Payload = {}
        if reply.context:
            answer["additional_context"] = reply.context
        if reply.refusal and event == "pre-tool":
            answer.update(permission="deny", agent_message=reply.refusal, user_message=reply.refusal)
        if installation.FROM_ACR:
            # Newer versions of ACR translate the usual answer for Cursor, and drop every other field.
            answer.update(super().answer(event, payload, reply))
        return answer


def _first_root(payload: Payload) -> str:
    roots = payload.get("workspace_roots")
    if isinstance(roots, list) and roots and isinstance(roots[0], str):
        return roots[0]
    return ""


def native_path(path: str) -> str:
    """On Windows, Cursor writes `c:/code/app` as `/c:/code/app`."""
    starts_with_a_drive = path[:1] == "/" and path[1:2].isalpha() and path[2:3] == ":"
    if starts_with_a_drive:
        return path[1:]
    return path


class GeminiDialect(Dialect):
    agent = "gemini"
    events: Mapping[EventName, str] = {
        "session-start": "SessionStart",
        "user-prompt-submit": "BeforeAgent",
        "pre-tool": "BeforeTool",
        "post-tool": "AfterTool",
        "stop": "AfterAgent",
        "pre-compact": "PreCompress",
        "session-end": "SessionEnd",
    }
    tools: Mapping[str, ToolKind] = {
        "run_shell_command": "shell",
        "replace": "edit",
        "write_file": "write",
        "read_file": "read",
    }
    arguments: Mapping[str, str] = {"dir_path": "workdir", "allow_multiple": "replace_all"}
    events_without_context = (*Dialect.events_without_context, "pre-tool")
    starts_again_after_compaction = False
    asks_before_lookups = True

    def recognises(self, payload: Payload) -> bool:
        return "timestamp" in payload and "transcript_path" in payload

    def last_summary(self, payload: Payload) -> str:
        """Its event for an automatic compaction comes before every request, so only the transcript tells of one."""
        path = text_in(payload, "transcript_path")
        if not os.path.isfile(path) or not os.path.getsize(path):
            return ""
        import mmap

        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as transcript:
            end = max(0, transcript.rfind(_AFTER_A_SUMMARY))
            return transcript[max(0, end - 300) : end].decode(errors="replace")

    def answer(self, event: EventName, payload: Payload, reply: Reply) -> Payload:
        answer: Payload = {}
        if reply.context:
            answer["hookSpecificOutput"] = {"hookEventName": self.events.get(event), "additionalContext": reply.context}
        if reply.refusal:
            answer.update(decision="deny", reason=reply.refusal)
        if reply.notice:
            answer["systemMessage"] = reply.notice
        return answer


class OpenCodeDialect(Dialect):
    """OpenCode has no hooks of its own. Our plugin, adapters/opencode/precedent.js, calls them."""

    agent = "opencode"
    events: Mapping[EventName, str] = {
        "session-start": "SessionStart",
        "user-prompt-submit": "UserPromptSubmit",
        "pre-tool": "PreToolUse",
        "post-tool": "PostToolUse",
    }
    tools: Mapping[str, ToolKind] = {
        "bash": "shell",
        "shell": "shell",
        "edit": "edit",
        "apply_patch": "edit",
        "patch": "edit",
        "write": "write",
        "task": "other",  # its `command` is a slash command
    }
    arguments: Mapping[str, str] = {
        "filePath": "file_path",
        "path": "file_path",
        "oldString": "old_string",
        "newString": "new_string",
        "replaceAll": "replace_all",
        "patchText": "command",
    }
    events_without_context = (*Dialect.events_without_context, "pre-tool")
    shows_notices = False


# The first host that recognises a hook's input gets it, so the most distinctive come first.
HOSTS: dict[str, Dialect] = {
    "cursor": CursorDialect(),
    "copilot": CopilotDialect(),
    "gemini": GeminiDialect(),
    "opencode": OpenCodeDialect(),
    "codex": CodexDialect(),
    "claude": ClaudeDialect(),
}
USUAL = "claude"  # the host whose plugins, hook input and skills the others also read


def caller(payload: Payload, named: str | None) -> Dialect:
    """The host that called a hook. `named` is the hook's `--host`, if it has one.

    Other hosts also run the hooks in the usual host's settings, so that name is only a guess.
    """
    if named in HOSTS and named != USUAL:
        return HOSTS[named]
    for host in HOSTS.values():
        if host.recognises(payload):
            return host
    return HOSTS[USUAL]
