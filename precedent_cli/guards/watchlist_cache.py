"""Keeps each repository's watchlist until the store or a shared record changes."""

from __future__ import annotations

import os
from collections.abc import Callable

from precedent_cli.guards.watchlist import Watchlist, signatures
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.project.context import Context
from precedent_cli.system import cache, locations


def top_folder(context: Context) -> str:
    """The folder whose list covers the context's: the repository's top, or a module with shared records of its own."""
    levels = context.place.levels
    for level in levels[:-1]:
        if shared_folders(level.folder):
            return level.folder
    return context.place.root or context.folder


def load(context: Context) -> Watchlist | None:
    """The cached list, unless the store or a shared record has changed since. `context` is at a `top_folder`."""
    watchlist: Watchlist | None = cache.load(_path(context), _inputs(context, context.journal.survey()))
    if watchlist is None:
        return None
    is_current = all(signatures(folder) == kept for folder, kept in watchlist["team_folders"].items())
    return watchlist if is_current else None


def draw(context: Context) -> Watchlist:
    """Makes the list anew, and caches it. `context` is at a `top_folder`."""
    from precedent_cli.adr.shared.unfinished import require_all_read
    from precedent_cli.guards.drawing import drawn_from

    with context.reading() as view:
        require_all_read(view)
        watchlist = drawn_from(view)
        survey = view.graph.survey()
        if survey or view.shared:
            cache.save(_path(context), _inputs(context, survey), watchlist)
    return watchlist


class Watchlists:
    """The list for any folder, each loaded once. `context_at` gives a folder's context."""

    def __init__(self, context_at: Callable[[str], Context]) -> None:
        self._context_at = context_at
        self._by_top: dict[str, Watchlist | None] = {}

    def if_ready(self, folder: str) -> Watchlist | None:
        """The cached watchlist, or None where it would have to be made first."""
        top = top_folder(self._context_at(folder))
        if top not in self._by_top:
            self._by_top[top] = load(self._context_at(top))
        return self._by_top[top]

    def for_folder(self, folder: str) -> Watchlist:
        if watchlist := self.if_ready(folder):
            return watchlist
        top = top_folder(self._context_at(folder))
        watchlist = self._by_top[top] = draw(self._context_at(top))
        return watchlist


def _path(context: Context) -> str:
    return os.path.join(context.derived, f"watchlist-{locations.digest(context.folder)}")


def _inputs(context: Context, survey: dict[str, str]) -> object:
    return survey, [(level.key, shared_folders(level.folder)) for level in context.place.levels]
