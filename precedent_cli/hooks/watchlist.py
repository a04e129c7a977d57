"""What an edit in one folder could bring up, kept in a small file so that most edits never open the store."""

from __future__ import annotations

import os

from precedent_cli.store.journal import Journal
from precedent_cli.system import cache, locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from precedent_cli.hooks.event import Event
    from precedent_cli.project.view import View

    class Watchlist(TypedDict):
        paths: list[list[str]]  # a decision's uid, its project's folder, and a path that it governs
        observed: list[list[str]]  # an entry's uid, its package, and its ecosystem or ""


MOST_SESSIONS = 8


def for_folder(event: Event, folder: str) -> Watchlist:
    """It holds until the journal changes. Each session checks it once, as a repository's own records may change."""
    store = event.store()
    path = os.path.join(locations.derived_folder(locations.cache_folder(store)), f"watch-{locations.digest(folder)}")
    survey = Journal(store).survey()
    kept: tuple[list[str], Watchlist] | None = cache.load(path, survey)
    checked_by = kept[0] if kept else []
    if kept and event.session in checked_by:
        return kept[1]
    with event.context(folder).reading() as view:
        watchlist = _drawn_from(view)
        if survey or view.shared:
            cache.save(path, survey, ([*checked_by[-MOST_SESSIONS:], event.session], watchlist))
    return watchlist


def _drawn_from(view: View) -> Watchlist:
    watchlist: Watchlist = {"paths": [], "observed": []}
    is_watched = view.shared or view.watched()
    for decision in view.decisions(inherited=True) if is_watched and not view.setting("off") else []:
        uid, depth = decision["uid"], view.depths[decision["project"]]
        if decision["status"] == "accepted":
            watchlist["paths"] += [[uid, view.lineage[depth].folder, path] for path in decision["paths"]]
        elif decision["status"] == "observed":
            ecosystem = decision["details"].get("ecosystem", "")
            watchlist["observed"] += [[uid, name, ecosystem] for name in decision["chose"]]
    return watchlist
