"""Gemini CLI's hooks."""

import os
from collections.abc import Mapping

from precedent_cli.hosts.dialect import Dialect, EventName, Payload, Reply, ToolKind, text_in

_AFTER_A_SUMMARY = b"Got it. Thanks for the additional context!"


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
