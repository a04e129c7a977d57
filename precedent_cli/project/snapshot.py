"""One cached snapshot of what the store means for a project, so that a hook seldom has to open the store.

Its parts, the opening of a session and the watchlist, are each made when first asked for. They share one file and one
key, and all lapse together: when the journal, the folder's identity, or a file that they rest on has changed.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from precedent_cli.adr.shared import checkouts
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.project import audience, dropped
from precedent_cli.project.context import Context
from precedent_cli.system import cache, locations
from precedent_cli.system.files import entries_in

if TYPE_CHECKING:
    from precedent_cli.project.view import View

Part = TypeVar("Part")


def ready(context: Context, name: str) -> Any:
    """A part of the folder's snapshot, or None where it has yet to be made."""
    key = _key(context, context.journal.survey())
    if context.snapshot_key != key:  # another handler of this hook may have written
        context.snapshot_key = key
        snapshot = cache.load(_path(context), key)
        is_current = snapshot and _signatures(snapshot["rests_on"]) == snapshot["rests_on"]
        context.snapshot = snapshot if is_current else {"parts": {}, "rests_on": {}}
        if is_current:
            context.project_key = snapshot["project"]
    return context.snapshot["parts"].get(name)


def part(context: Context, name: str, make: Callable[[View], tuple[Part, Iterable[str] | None]]) -> Part:
    """A part of the folder's snapshot, made if need be.

    `make` gives it with the files and folders that it rests on besides the view's own, or with None if it must not
    be kept.
    """
    found: Part | None = ready(context, name)
    if found is not None:
        return found
    surveyed = context.journal.survey()
    with context.reading() as view:  # saved under its lock, so that no purge comes between
        found, paths = make(view)
        snapshot = context.snapshot
        snapshot["parts"][name], snapshot["project"] = found, view.project["key"]
        if paths is not None and view.is_whole and (surveyed or view.teams) and surveyed == view.graph.survey():
            snapshot["rests_on"] |= _signatures([*paths, *view.record_paths(), *view.lending().paths_read()])
            cache.save(_path(context), _key(context, surveyed), snapshot)
        elif paths is None:
            context.snapshot = {"parts": {}, "rests_on": {}}
    return found


def paths_behind(context: Context) -> list[str]:
    """The files and folders that the snapshot rests on."""
    return list(context.snapshot.get("rests_on", ()))


def _signatures(paths: Iterable[str]) -> dict[str, object]:
    """What tells that a path has changed: a file's times, the names in a folder, or with `/*`, its files' times too."""
    found: dict[str, object] = {}
    for path in paths:
        if path.endswith("/*"):
            found[path] = [(entry.name, cache.file_signature(entry.path)) for entry in entries_in(path[:-2])]
        else:
            found[path] = [entry.name for entry in entries_in(path)] or cache.file_signature(path)
    return found


def _path(context: Context) -> str:
    return os.path.join(context.derived, f"snapshot-{locations.digest(context.folder)}")


def _key(context: Context, survey: dict[str, str]) -> object:
    place, reader = context.place, audience.current()
    levels = [(level.folder, level.key, level.former_keys, shared_folders(level.folder)) for level in place.levels]
    is_heard_here = reader.folder == context.folder or reader.folder == place.root
    heard_by = "" if is_heard_here else (reader.folder, reader.is_an_agent)
    own_folders = [level.folder for level in place.levels]
    others = [folder for folder in checkouts.known(context).values() if folder not in own_folders]
    restated: list[object] = []
    if others:  # what other projects lend also depends on their shared files
        restated = checkouts.signature(context, others)
    return survey, levels, heard_by, dropped.dropped_decisions(context), restated
