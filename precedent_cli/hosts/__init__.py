"""The coding agents that precedent runs in. Each is one package here, and a row of `HOSTS` and of `agents.AGENTS`.

Every hook loads this table, so it holds only the dialects.
"""

from typing import TYPE_CHECKING

from precedent_cli.hosts.claude.dialect import ClaudeDialect
from precedent_cli.hosts.codex.dialect import CodexDialect
from precedent_cli.hosts.copilot.dialect import CopilotDialect
from precedent_cli.hosts.cursor.dialect import CursorDialect
from precedent_cli.hosts.dialect import Dialect, Payload
from precedent_cli.hosts.gemini.dialect import GeminiDialect
from precedent_cli.hosts.opencode.dialect import OpenCodeDialect

if TYPE_CHECKING:
    from precedent_cli.hosts.client import Client

# The first host that recognises a hook's input gets it, so the most distinctive come first.
HOSTS: dict[str, Dialect] = {
    "cursor": CursorDialect(),
    "copilot": CopilotDialect(),
    "gemini": GeminiDialect(),
    "opencode": OpenCodeDialect(),
    "codex": CodexDialect(),
    "claude": ClaudeDialect(),
}
USUAL = "claude"  # the host whose plugins, hook input and skills the others also read


def caller(payload: Payload, named: str | None) -> Dialect:
    """The host that called a hook. `named` is the hook's `--host`, if it has one.

    Other hosts also run the hooks in the usual host's settings, so that name is only a guess.
    """
    if named in HOSTS and named != USUAL:
        return HOSTS[named]
    for host in HOSTS.values():
        if host.recognises(payload):
            return host
    return HOSTS[USUAL]


def clients() -> "dict[str, Client]":
    """The clients of the hosts whose model precedent can ask."""
    from precedent_cli.hosts.claude.client import ClaudeClient
    from precedent_cli.hosts.codex.client import CodexClient

    return {"claude": ClaudeClient(), "codex": CodexClient()}
