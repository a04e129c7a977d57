"""What a host's package provides. mypy checks each row of `HOSTS` against `Host`. Only mypy imports this."""

from pathlib import Path
from typing import Protocol

from precedent_cli.hosts.client import Client
from precedent_cli.hosts.dialect import Dialect, Payload
from precedent_cli.hosts.settings import Settings


class Host(Protocol):
    AGENT: str  # its name for `install --agent`

    def recognises(self, payload: Payload) -> bool:
        """Whether this host sent a hook's input."""

    def load_dialect(self) -> Dialect:
        """How its hooks speak. This is on the hot path."""

    def load_settings(self, repository: Path | None = None) -> Settings:
        """Its settings files, for `install` and `doctor`: the user's own, or those in a repository."""

    def load_client(self) -> Client | None:
        """Its transcripts and its small model, if its sessions can be swept."""
