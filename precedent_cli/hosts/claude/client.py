"""Claude Code with no terminal, for a sweep."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from precedent_cli.hosts.claude import transcript
from precedent_cli.hosts.claude.settings import ClaudeSettings
from precedent_cli.hosts.client import Question, parse_answer
from precedent_cli.hosts.transcripts import Format

_FLAGS = [
    *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"),
    *("--no-session-persistence", "--max-turns", "3", "--max-budget-usd", "0.25", "--output-format", "json"),
    *("--system-prompt", "You extract decisions from a conversation, as the message instructs."),
]


class ClaudeClient:
    program = "claude"
    small_model = "haiku"
    transcript_format: Format = transcript

    def transcripts(self, folder: str) -> Iterable[Path]:
        slug = re.sub(r"[^A-Za-z0-9]", "-", folder)[:150]
        return ClaudeSettings().folder.glob(f"projects/{slug}*/*.jsonl")

    def ask(self, question: Question) -> object:
        flags = [*_FLAGS, "--model", question.model or self.small_model, "--json-schema", json.dumps(question.schema)]
        reply = parse_answer(question.run(flags))
        if isinstance(reply, dict):
            return reply.get("structured_output")
        return None
