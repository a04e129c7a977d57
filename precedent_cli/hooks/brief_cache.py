"""What the start of a session needs from the store. It is a part of the snapshot."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.core.model import Result
from precedent_cli.hooks.event import Event
from precedent_cli.project import snapshot

if TYPE_CHECKING:
    from precedent_cli.project.view import View

_PART = "opening"


def prepared(event: Event) -> Result:
    """What an earlier session worked out, if it still holds, or else nothing."""
    return snapshot.ready(event.context(), _PART) or {}


def of(event: Event) -> Result:
    """The brief, and what decides whether it is given."""
    if not event.opening:
        event.opening = snapshot.part(event.context(), _PART, _make)
        if not event.opening["is_whole"]:
            from precedent_cli.hooks import recovery

            recovery.read_the_rest(event, event.context().folder)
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
        "is_whole": all(each.is_current for each in view.teams) and all(each.is_current for each in view.imports),
    }
    if view.lineage[0].known:
        remember_folder(view.workspace, view.project["key"], view.folder)
    if view.setting("observing") or view.setting("decay"):  # these go by what changes without the journal
        return opening, None
    top = priors.locate(view.workspace.folder, view.workspace.place.root)
    of_priors = [f"{parent}/*" for parent, _, _ in os.walk(top)] or [top]
    return opening, [*brief.rests_on, *of_priors]
