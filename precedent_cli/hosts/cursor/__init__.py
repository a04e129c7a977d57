"""Cursor."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from precedent_cli.hosts.dialect import Dialect, Payload
    from precedent_cli.hosts.settings import Settings


AGENT = "cursor"


def recognises(payload: Payload) -> bool:
    return "cursor_version" in payload or "conversation_id" in payload or "workspace_roots" in payload


def load_dialect() -> Dialect:
    from precedent_cli.hosts.cursor.dialect import CursorDialect

    return CursorDialect()


def load_settings(repository: Path | None = None) -> Settings:
    from precedent_cli.hosts.cursor.settings import CursorSettings

    return CursorSettings(repository)


def load_client() -> None:
    """Its sessions are not swept."""
