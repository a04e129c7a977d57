"""Codex with no terminal, for a sweep."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.hosts.client import Question, parse_answer
from precedent_cli.hosts.codex import transcript
from precedent_cli.hosts.codex.settings import CodexSettings
from precedent_cli.hosts.transcripts import Format

_SETTINGS = ("agents.enabled=false", "web_search=disabled", "notify=[]", "skills.include_instructions=false")
# Switched off where this version of Codex has them. The shell is not among them: with it on, there is no sweep.
_FEATURES = ("hooks", "plugins", "apps", "view_image", "image_generation", "browser_use", "computer_use", "memories")
_UNKNOWN_FEATURE = re.compile(r"Unknown feature flag: (\w+)")


class CodexClient:
    program = "codex"
    small_model = "gpt-6-luna"
    transcript_format: Format = transcript

    def transcripts(self, folder: str) -> Iterable[Path]:
        return CodexSettings().folder.glob("sessions/*/*/*/rollout-*.jsonl")

    def ask(self, question: Question) -> object:
        """Codex exits at once, before it sends anything, on the name of a feature that its version lacks."""
        features = list(_FEATURES)
        while True:
            try:
                return parse_answer(question.run(self._flags(question, features)))
            except UserError as error:
                unknown = _UNKNOWN_FEATURE.search(str(error))
                if not unknown or unknown[1] not in features:
                    raise
                features.remove(unknown[1])

    def _flags(self, question: Question, features: list[str]) -> list[str]:
        config = CodexSettings().config()
        schema = question.scratch / "schema.json"
        schema.write_text(json.dumps(question.schema), encoding="utf-8")
        # Codex has no one switch for MCP servers: each is turned off by name.
        servers = ",".join(f"{json.dumps(name)}={{enabled=false}}" for name in config.get("mcp_servers", default={}))
        flags = []
        for setting in (*_SETTINGS, f"mcp_servers={{{servers}}}"):
            flags += ["-c", setting]
        flags += ["exec", "--ephemeral", "--skip-git-repo-check", "-s", "read-only", "--output-schema", str(schema)]
        for feature in ("shell_tool", *features):
            flags += ["--disable", feature]
        has_the_small_model = config.get("model_provider", default="openai") == "openai"
        if question.model or has_the_small_model:
            flags += ["--model", question.model or self.small_model]
        return [*flags, "-"]
