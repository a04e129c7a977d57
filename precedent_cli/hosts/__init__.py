"""The coding agents that precedent runs in. Each is one package here and one row of `HOSTS`.

Every hook loads this table, so a host's package imports its parts only when asked for them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.hosts import claude, codex, copilot, cursor, gemini, opencode

if TYPE_CHECKING:
    from precedent_cli.hosts.client import Client
    from precedent_cli.hosts.dialect import Payload
    from precedent_cli.hosts.protocols import Host


# The first host that recognises a hook's input gets it, so the most distinctive come first.
HOSTS: dict[str, Host] = {
    "cursor": cursor,
    "copilot": copilot,
    "gemini": gemini,
    "opencode": opencode,
    "codex": codex,
    "claude": claude,
}
USUAL = "claude"  # the host whose plugins, hook input and skills the others also read


def caller(payload: Payload, named: str | None) -> Host:
    """The host that called a hook. `named` is the hook's `--host`, if it has one.

    Other hosts also run the hooks in the usual host's settings, so that name is only a guess.
    """
    if named in HOSTS and named != USUAL:
        return HOSTS[named]
    for host in HOSTS.values():
        if host.recognises(payload):
            return host
    return HOSTS[USUAL]


def by_agent_name() -> dict[str, Host]:
    """The hosts under the names that `install --agent` takes, in alphabetical order."""
    return {HOSTS[name].AGENT: HOSTS[name] for name in sorted(HOSTS)}


def clients() -> dict[str, Client]:
    """The clients of the hosts whose sessions can be swept, in alphabetical order."""
    found = {}
    for name in sorted(HOSTS):
        if client := HOSTS[name].load_client():
            found[name] = client
    return found
