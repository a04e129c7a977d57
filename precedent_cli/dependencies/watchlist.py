"""What an edit in one folder could bring up, kept in a small file so that most edits never open the store."""

from __future__ import annotations

import os

from precedent_cli import files, locations, quickjson
from precedent_cli.store.journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from precedent_cli.hooks.event import Event
    from precedent_cli.view import View

    class Watchlist(TypedDict):
        paths: list[list[str]]  # a decision's uid, its project's folder, and a path that it governs
        observed: list[list[str]]  # an entry's uid, its package, and its ecosystem or ""


def for_folder(event: Event, folder: str) -> Watchlist:
    """It holds until the journal changes, and for one session, since a repository's own records may change too."""
    store = locations.store_folder(event.home)
    path = os.path.join(locations.cache_folder(store), "derived", f"watch-{locations.digest(folder)}.json")
    state = f"{event.session} {Journal(store).survey()}"
    try:
        with open(path, encoding="utf-8") as file:
            written_for, kept = quickjson.loads(file.read())
        if written_for == state:
            return {"paths": kept["paths"], "observed": kept["observed"]}
    except (OSError, LookupError, TypeError, ValueError):
        pass
    with event.context(folder).reading() as view:
        watchlist = of(view)
        try:
            files.replace(path, quickjson.dumps([state, watchlist]).encode(), durable=False)
        except OSError:  # there is no store yet, or its cache is read-only
            pass
    return watchlist


def of(view: View) -> Watchlist:
    watchlist: Watchlist = {"paths": [], "observed": []}
    for decision in [] if view.setting("off") else view.decisions(inherited=True):
        uid, depth = decision["uid"], view.depths[decision["project"]]
        if decision["status"] == "accepted":
            watchlist["paths"] += [[uid, view.lineage[depth].folder, path] for path in decision["paths"]]
        elif decision["status"] == "observed":
            ecosystem = decision["details"].get("ecosystem", "")
            watchlist["observed"] += [[uid, name, ecosystem] for name in decision["chose"]]
    return watchlist
