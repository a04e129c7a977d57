"""Keeps each folder's index until the store or a shared record changes.

Opening the store would take all the time that a prompt hook has.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.guards.watchlist import signatures
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.project import dropped
from precedent_cli.project.context import Context
from precedent_cli.system import cache, locations

if TYPE_CHECKING:
    from precedent_cli.reminders.index import Index


def of(context: Context) -> Index | None:
    """The folder's index, made anew if need be. None where nothing at all is on record."""
    survey = context.journal.survey()
    if not survey and not any(shared_folders(level.folder) for level in context.place.levels):
        return None
    index: Index | None = cache.load(_path(context), _inputs(context, survey))
    if index and all(signatures(folder) == kept for folder, kept in index["team_folders"].items()):
        return index
    return renewed(context)


def renewed(context: Context) -> Index:
    """Makes the index from the store, and caches it."""
    from precedent_cli.adr.shared.unfinished import require_all_read
    from precedent_cli.reminders.indexing import index_of

    with context.reading() as view:
        require_all_read(view)
        index = index_of(view)
        cache.save(_path(context), _inputs(context, view.graph.survey()), index)
    return index


def has_other_ecosystems(index: Index) -> bool:
    """What other projects lend depends on which manifests this one has, and those change without the store."""
    if index["ecosystems"] is None:
        return False
    from precedent_cli.manifests.ecosystems import ecosystems_of_project

    return ecosystems_of_project(index["folders"]) != index["ecosystems"]


def _path(context: Context) -> str:
    return os.path.join(context.derived, f"reopening-{locations.digest(context.folder)}")


def _inputs(context: Context, survey: dict[str, str]) -> object:
    levels = [(level.key, shared_folders(level.folder)) for level in context.place.levels]
    return survey, levels, cache.file_signature(dropped.path(context))
