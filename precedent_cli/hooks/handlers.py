"""The handlers of each event in `hosts.dialect.EVENTS`.

An event imports its handlers only when it fires. They run in the order listed.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from precedent_cli.hooks.event import Event

if TYPE_CHECKING:
    from precedent_cli.hosts.dialect import EventName


class Handler(Protocol):
    """A module in this package."""

    def handle(self, event: Event) -> None: ...


def _at_session_start() -> list[Handler]:
    from precedent_cli.hooks import (
        allow_rules,
        briefing,
        dropped_packages,
        due_reviews,
        enter_project,
        gate,
        import_offer,
        listening,
        memory,
        observing,
        syncing,
    )

    return [
        listening,
        memory,
        dropped_packages,
        observing,
        import_offer,
        syncing,
        due_reviews,
        briefing,
        enter_project,
        allow_rules,
        gate,
    ]


def _at_subagent_start() -> list[Handler]:
    from precedent_cli.hooks import briefing, enter_project, gate, listening

    return [listening, briefing, enter_project, gate]


def _at_a_prompt() -> list[Handler]:
    from precedent_cli.hooks import listening, requests

    return [listening, requests]


def _before_a_tool() -> list[Handler]:
    from precedent_cli.hooks import gate, guards, listening, requests

    return [listening, guards, requests, gate]


def _after_a_tool() -> list[Handler]:
    from precedent_cli.hooks import count_reads, enter_project, gate, guards, listening, observing

    return [listening, guards, enter_project, observing, count_reads, gate]


def _at_a_stop() -> list[Handler]:
    from precedent_cli.hooks import listening, reminding, requests

    return [listening, requests, reminding]


def _before_compaction() -> list[Handler]:
    from precedent_cli.hooks import sweep

    return [sweep]


def _at_session_end() -> list[Handler]:
    from precedent_cli.hooks import dropped_packages, prune_sessions, refreshing, sweep, syncing

    return [sweep, refreshing, syncing, dropped_packages, prune_sessions]


HANDLERS: dict[EventName, Callable[[], list[Handler]]] = {
    "session-start": _at_session_start,
    "subagent-start": _at_subagent_start,
    "user-prompt-submit": _at_a_prompt,
    "pre-tool": _before_a_tool,
    "post-tool": _after_a_tool,
    "stop": _at_a_stop,
    "pre-compact": _before_compaction,
    "session-end": _at_session_end,
}
