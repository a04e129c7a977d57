"""The handlers of each event in `hosts.dialect.EVENTS`, in the order that they run. Each loads only when it fires."""

from collections.abc import Callable
from typing import TypeAlias

from precedent_cli.hooks import memory
from precedent_cli.hooks.event import Event
from precedent_cli.hosts.dialect import EventName

Handler: TypeAlias = Callable[[Event], None]


def handlers_of(event: EventName) -> list[Handler]:
    if event == "session-start":
        return _at_session_start()
    if event in ("pre-compact", "session-end"):
        return _at_an_end(event)
    if event == "subagent-start":
        from precedent_cli.hooks import gate, opening

        return [memory.set_the_audience, opening.brief, opening.enter_project, gate.handle]
    from precedent_cli.hooks import requests

    if event == "user-prompt-submit":
        return [memory.set_the_audience, requests.handle]
    from precedent_cli.hooks import gate, guards

    if event == "pre-tool":
        return [memory.set_the_audience, guards.handle, requests.handle, gate.handle]
    from precedent_cli.hooks import count_reads, opening, packages

    if event == "stop":
        return [memory.set_the_audience, requests.handle, packages.mention_the_undecided]
    noticing: list[Handler] = [opening.enter_project, packages.keep_observed_entries, count_reads.handle]
    return [memory.set_the_audience, guards.handle, *noticing, gate.handle]


def _at_session_start() -> list[Handler]:
    from precedent_cli.hooks import gate, housekeeping, opening, packages

    return [
        memory.set_the_audience,
        memory.forget_with_the_model,
        housekeeping.notice_dropped_packages,
        packages.keep_observed_entries,
        opening.make_offers,
        housekeeping.start_a_sync,
        opening.mention_due_reviews,
        opening.brief,
        opening.enter_project,
        opening.keep_allow_rules,
        gate.handle,
    ]


def _at_an_end(event: EventName) -> list[Handler]:
    from precedent_cli.hooks import housekeeping

    if event == "pre-compact":
        return [housekeeping.start_a_sweep]
    return [
        housekeeping.start_a_sweep,
        housekeeping.refresh_habits,
        housekeeping.start_a_sync,
        housekeeping.notice_dropped_packages,
        housekeeping.prune_sessions,
    ]
