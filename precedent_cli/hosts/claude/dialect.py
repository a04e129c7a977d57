"""Claude Code's hooks."""

from __future__ import annotations

import os

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, text_in


class ClaudeDialect(Dialect):
    has_readable_transcript = True
    asks_before_lookups = True

    def is_attended(self) -> bool:
        return os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") != "0"

    def prompt(self, payload: Payload) -> str:
        prompt = text_in(payload, "prompt")
        if prompt.lstrip().startswith("<task-notification>"):  # a background agent has ended
            return ""
        return prompt

    def plan(self, event: EventName, payload: Payload) -> str:
        if event == "pre-tool" and self.tool_kind(text_in(payload, "tool_name")) == "plan":
            return text_in(self.tool_input(payload), "plan")
        return ""
