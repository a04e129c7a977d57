"""Codex."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from precedent_cli.hosts.client import Client
    from precedent_cli.hosts.dialect import Dialect, Payload
    from precedent_cli.hosts.settings import Settings


AGENT = "codex"


def recognises(payload: Payload) -> bool:
    runs_a_plugin = "PLUGIN_ROOT" in os.environ and "CLAUDECODE" not in os.environ
    return runs_a_plugin or "turn_id" in payload or "rollout-" in str(payload.get("transcript_path"))


def load_dialect() -> Dialect:
    from precedent_cli.hosts.codex.dialect import CodexDialect

    return CodexDialect()


def load_settings(repository: Path | None = None) -> Settings:
    from precedent_cli.hosts.codex.settings import CodexSettings

    return CodexSettings(repository)


def load_client() -> Client:
    from precedent_cli.hosts.codex.client import CodexClient

    return CodexClient()
