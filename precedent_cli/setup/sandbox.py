"""Lets an agent in a sandbox write the store, and says what to do where it still cannot."""

from pathlib import Path

from precedent_cli.hosts.agents import AGENTS
from precedent_cli.hosts.settings import Obstacle, Settings
from precedent_cli.system import locations, processes


def folders(store: str) -> list[Path]:
    """What a sandboxed agent must be able to write. Nothing in them is ever executed."""
    return [Path(store), Path(locations.cache_root())]


def obstacle(host: Settings, store: str, project: Path) -> Obstacle | None:
    if host.mcp_server():  # it runs outside the sandbox
        return None
    return host.sandbox_obstacle(folders(store), project)


def way_out() -> str:
    """What to tell an agent whose write was refused, or "" if it runs in no sandbox that is known."""
    for name, settings in AGENTS.items():
        if advice := settings().sandbox_way_out(f"{processes.cli_path()} install --agent {name}"):
            return advice
    return ""
