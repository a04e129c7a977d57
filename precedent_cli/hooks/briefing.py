"""Opens a session or a subagent with the brief and the standing orders."""

from __future__ import annotations

import os
import time

from precedent_cli.brief import orders
from precedent_cli.hooks import brief_cache
from precedent_cli.hooks.event import Event

# These only read or look things up, so no choice is ever on their table.
READ_ONLY_AGENTS = ("explore", "explorer", "claude-code-guide", "statusline-setup")
SAME_START_SECONDS = 5


def handle(event: Event) -> None:
    if event.text("agent_type").casefold() in READ_ONLY_AGENTS and event.name == "subagent-start":
        return
    found = brief_cache.of(event)
    if found["off"]:
        return
    event.once(f"entered {found['project']}")
    if _another_channel_spoke(event, found["brief"]):
        return
    if event.name == "session-start" and event.text("source") != "compact":
        event.note("session")
    if found["known"]:
        if found["drafts"] and event.name == "session-start":
            _mention_drafts(event, found["drafts"])
        if found["held_back"] and event.name == "session-start" and (notice := orders.held_back_notice()):
            event.say(notice)
        event.for_model.insert(0, f"{_beside_the_notices(event, found['brief'])}\n\n{orders.standing_orders()}")
    elif event.context().place.root:
        event.say(orders.first_use_line(store_is_empty=not event.context().journal.survey()))


def _mention_drafts(event: Event, uids: list[str]) -> None:
    """Says how many drafts wait: once, and again only when a newer draft has come."""
    from precedent_cli.system import locations, mentions

    has_news = False
    for uid in uids:  # each is marked as mentioned, so do not stop at the first
        if mentions.is_first(f"draft-{locations.digest(uid)}"):
            has_news = True
    if has_news:
        from precedent_cli.brief.extras import drafts_notice

        event.say(drafts_notice(len(uids)))


def _beside_the_notices(event: Event, brief: str) -> str:
    """The brief, made shorter if what earlier handlers have said leaves too little room for it."""
    room = orders.room_for_the_brief() - sum(len(notice) + 2 for notice in event.for_model)
    if len(brief) <= room:
        return brief
    from precedent_cli.brief.compose import Brief
    from precedent_cli.brief.layout import LEAST_BUDGET

    with event.reading() as view:
        return Brief(view, budget=max(room, LEAST_BUDGET), in_hook=True).text


def _another_channel_spoke(event: Event, text: str) -> bool:
    """A plugin and an `install` on one machine both fire. A later compaction or resume must still be briefed."""
    source = event.text("source")
    key = f"brief {source} {event.text('agent_type')} {event.cwd} {text}"
    channel = orders.standing_orders() + os.environ.get("CLAUDE_PLUGIN_ROOT", "")
    if source not in ("", "startup"):  # these recur: the n-th call of each channel is the same occasion
        turn = next(n for n in range(10_000) if event.once(f"{key} {channel} {n}"))
        key += f" {turn}"
    return not event.once(key) and time.time() - os.stat(event.marker(key)).st_mtime < SAME_START_SECONDS
