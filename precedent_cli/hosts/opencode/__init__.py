"""OpenCode."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from precedent_cli.hosts.dialect import Dialect, Payload
    from precedent_cli.hosts.settings import Settings


AGENT = "opencode"


def recognises(payload: Payload) -> bool:
    return False  # our own plugin calls the hooks, and always names the host


def load_dialect() -> Dialect:
    from precedent_cli.hosts.opencode.dialect import OpenCodeDialect

    return OpenCodeDialect()


def load_settings(repository: Path | None = None) -> Settings:
    from precedent_cli.hosts.opencode.settings import OpenCodeSettings

    return OpenCodeSettings(repository)


def load_client() -> None:
    """Its sessions are not swept."""
