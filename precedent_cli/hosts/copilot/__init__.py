"""GitHub Copilot CLI."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from precedent_cli.hosts.dialect import Dialect, Payload
    from precedent_cli.hosts.settings import Settings


AGENT = "copilot"


def recognises(payload: Payload) -> bool:
    # Another agent that was started from Copilot's shell inherits the variable, but sends no timestamp.
    return "COPILOT_CLI" in os.environ and "timestamp" in payload


def load_dialect() -> Dialect:
    from precedent_cli.hosts.copilot.dialect import CopilotDialect

    return CopilotDialect()


def load_settings(repository: Path | None = None) -> Settings:
    from precedent_cli.hosts.copilot.settings import CopilotSettings

    return CopilotSettings(repository)


def load_client() -> None:
    """Its sessions are not swept."""
