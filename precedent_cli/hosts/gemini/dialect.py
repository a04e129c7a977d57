"""Gemini CLI's hooks."""

from __future__ import annotations

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, Reply, ToolKind, text_in

_EVENT_NAMES: dict[EventName, str] = {
    "session-start": "SessionStart",
    "user-prompt-submit": "BeforeAgent",
    "pre-tool": "BeforeTool",
    "post-tool": "AfterTool",
    "stop": "AfterAgent",
    "session-end": "SessionEnd",
}
_TOOLS: dict[str, ToolKind] = {
    "run_shell_command": "shell",
    "replace": "edit",
    "write_file": "write",
    "read_file": "read",
}


class GeminiDialect(Dialect):
    events_without_context = (*Dialect.events_without_context, "pre-tool")
    asks_before_lookups = True

    def event_name(self, event: EventName) -> str | None:
        return _EVENT_NAMES.get(event)

    def tool_kind(self, tool_name: str) -> ToolKind:
        return _TOOLS.get(tool_name) or super().tool_kind(tool_name)

    def prompt(self, payload: Payload) -> str:
        """With no terminal, Gemini puts what the session's hooks said before the user's first words."""
        prompt = text_in(payload, "prompt")
        if prompt.lstrip().startswith("<hook_context>"):
            return prompt.rpartition("</hook_context>")[2].strip()
        return prompt

    def answer(self, event: EventName, reply: Reply) -> Payload:
        answer: Payload = {}
        if reply.context:
            answer["hookSpecificOutput"] = {"hookEventName": self.event_name(event), "additionalContext": reply.context}
        if reply.refusal:
            answer.update(decision="deny", reason=reply.refusal)
        if reply.notice:
            answer["systemMessage"] = reply.notice
        return answer
