"""Gets each repository's watchlist from its snapshot."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from precedent_cli.guards.watchlist import Watchlist
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.project import snapshot
from precedent_cli.project.context import Context

if TYPE_CHECKING:
    from precedent_cli.project.view import View

_PART = "watchlist"


def top_folder(context: Context) -> str:
    """The folder whose list covers the context's: the repository's top, or a module with shared records of its own."""
    for level in context.place.levels[:-1]:
        if shared_folders(level.folder):
            return level.folder
    return context.place.root or context.folder


class Watchlists:
    """The list for any folder. `context_at` gives a folder's context, the same one each time."""

    def __init__(self, context_at: Callable[[str], Context]) -> None:
        self._context_at = context_at

    def if_ready(self, folder: str) -> Watchlist | None:
        """The list, or None where it would have to be made first."""
        return snapshot.ready(self.top(folder), _PART)  # type: ignore[no-any-return]

    def for_folder(self, folder: str) -> Watchlist:
        return snapshot.part(self.top(folder), _PART, _draw)

    def top(self, folder: str) -> Context:
        return self._context_at(top_folder(self._context_at(folder)))


def _draw(view: View) -> tuple[Watchlist, list[str]]:
    from precedent_cli.guards.drawing import drawn_from

    if view.unread_files:
        from precedent_cli.adr.survey import require_all_read

        require_all_read(view.unread_files, view.folder)
    return drawn_from(view)
