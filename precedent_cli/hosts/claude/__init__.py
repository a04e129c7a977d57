"""Claude Code."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from precedent_cli.hosts.client import Client
    from precedent_cli.hosts.dialect import Dialect, Payload
    from precedent_cli.hosts.settings import Settings


AGENT = "claude-code"


def recognises(payload: Payload) -> bool:
    return "CLAUDECODE" in os.environ


def load_dialect() -> Dialect:
    from precedent_cli.hosts.claude.dialect import ClaudeDialect

    return ClaudeDialect()


def load_settings(repository: Path | None = None) -> Settings:
    from precedent_cli.hosts.claude.settings import ClaudeSettings

    return ClaudeSettings(repository)


def load_client() -> Client:
    from precedent_cli.hosts.claude.client import ClaudeClient

    return ClaudeClient()
