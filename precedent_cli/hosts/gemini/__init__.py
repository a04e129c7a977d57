"""Gemini CLI."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from precedent_cli.hosts.dialect import Dialect, Payload
    from precedent_cli.hosts.settings import Settings


AGENT = "gemini"


def recognises(payload: Payload) -> bool:
    return "timestamp" in payload and "transcript_path" in payload


def load_dialect() -> Dialect:
    from precedent_cli.hosts.gemini.dialect import GeminiDialect

    return GeminiDialect()


def load_settings(repository: Path | None = None) -> Settings:
    from precedent_cli.hosts.gemini.settings import GeminiSettings

    return GeminiSettings(repository)


def load_client() -> None:
    """Its sessions are not swept."""
