"""Opens a session or a subagent with the brief, and with the few notices that are given once."""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING

from precedent_cli.brief import orders
from precedent_cli.capture.importing import offers
from precedent_cli.core.model import Result
from precedent_cli.hooks import tool_call
from precedent_cli.hooks.event import Event
from precedent_cli.project import snapshot
from precedent_cli.system import fixed_path, installation, locations, mentions, processes

if TYPE_CHECKING:
    from precedent_cli.project.view import View

# These only read or look things up, so no choice is ever on their table.
READ_ONLY_AGENTS = ("explore", "explorer", "claude-code-guide", "statusline-setup")
SAME_START_SECONDS = 5
_PART = "opening"
BUDGET = 2_500
MOST_BRIEFS = 2


def brief(event: Event) -> None:
    """Opens a session or a subagent with the brief and the standing orders."""
    if event.text("agent_type").casefold() in READ_ONLY_AGENTS and event.name == "subagent-start":
        return
    found = _opening(event)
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


def prepared(event: Event) -> Result:
    """What an earlier session worked out, if it still holds, or else nothing."""
    return snapshot.ready(event.context(), _PART) or {}


def _opening(event: Event) -> Result:
    """The brief, and what decides whether it is given."""
    if not event.opening:
        event.opening = snapshot.part(event.context(), _PART, _make)
        if not event.opening["is_whole"]:
            from precedent_cli.hooks import unchecked

            unchecked.read_the_rest(event, event.context().folder)
    return event.opening


def _make(view: View) -> tuple[Result, list[str] | None]:
    from precedent_cli.brief import orders
    from precedent_cli.brief.compose import Brief
    from precedent_cli.identity.folders import remember_folder
    from precedent_cli.priors import folder as priors
    from precedent_cli.upkeep import review_dates

    brief = Brief(view, budget=orders.room_for_the_brief(), in_hook=True)
    opening = {
        "project": view.project["key"],
        "off": bool(view.setting("off")),
        "brief": brief.text,
        "held_back": brief.is_held_back,
        "drafts": brief.waiting_drafts,
        "reminders": review_dates.reminders(view),
        "stored": view.lineage[0].known,
        "known": brief.relevant or view.lineage[0].known,
        "is_whole": view.is_whole,
    }
    if view.lineage[0].known:
        remember_folder(view.workspace, view.project["key"], view.folder)
    if view.setting("observing") or view.setting("decay"):  # these go by what changes without the journal
        return opening, None
    top = priors.locate(view.workspace.folder, view.workspace.place.root)
    of_priors = [f"{parent}/*" for parent, _, _ in os.walk(top)] or [top]
    return opening, [*brief.rests_on, *of_priors]


def mention_due_reviews(event: Event) -> None:
    """Brings up, once, a decision whose date for review has come."""
    opening = _opening(event)
    if opening["reminders"] and not opening["off"]:
        from precedent_cli.upkeep import review_dates as reminders

        if notice := reminders.take_due(opening["reminders"]):
            event.say(notice)


def make_offers(event: Event) -> None:
    """Adds to a session's brief the offer to import another tool's store, or to analyze what an old release read."""
    if offers.waiting(event.context()):
        with event.reading() as view:
            for offer in offers.take(view):
                event.say(offer)
    root = event.context().place.root
    if root and event.context().journal.survey() and mentions.is_first(f"analyze-{locations.digest(root)}"):
        with event.reading() as view:
            if offer := offers.to_analyze(view):
                event.say(offer)


def keep_allow_rules(event: Event) -> None:
    """At the start of a session: keeps the path that allow rules name pointing here, and mentions those rules once."""
    # A plugin's folder changes with each version. One project's copy must not become every project's.
    if fixed_path.exists() and not installation.FROM_ACR:
        fixed_path.point_here()
    is_worth_saying = event.for_model and event.dialect.asks_before_lookups and event.dialect.is_attended()
    if is_worth_saying and mentions.is_first(f"allow-{event.dialect.agent}"):
        command = f"{processes.cli_path()} install --agent {event.dialect.agent} --allow reads"
        event.tell_user(f"precedent: for lookups with no permission prompt, run `{command}`")


def enter_project(event: Event) -> None:
    """Brings another project's brief when the shell enters it."""
    if not event.session or (event.name == "post-tool" and event.tool != "shell"):
        return
    is_a_new_folder = event.once(f"in {event.cwd}")
    has_moved = is_a_new_folder and not event.once("has a first folder")  # the session's first folder is no move
    if event.name != "post-tool":
        return
    if has_moved:
        visited = [event.cwd]
    else:  # a host may undo a `cd` that leaves its project, and then only the command tells of it
        visited = [folder for folder in tool_call.folders_visited(event) if event.once(f"in {folder}")]
    for folder in visited[-MOST_BRIEFS:]:
        _brief_on_entering(event, folder)


def _brief_on_entering(event: Event, folder: str) -> None:
    from precedent_cli.brief.compose import Brief

    with event.reading(folder) as view:
        if (view.lineage[0].known or view.shared) and event.once(f"entered {view.project['key']}"):
            brief = Brief(view, budget=BUDGET, again=True, in_hook=True)
            event.say(f"precedent: the shell entered another project.\n{brief.text}")
