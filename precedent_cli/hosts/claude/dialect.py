"""Claude Code's hooks."""

import os
from collections.abc import Mapping

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, ToolKind, text_in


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
