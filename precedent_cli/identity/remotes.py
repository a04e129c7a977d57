"""Keeps a project's memory when its remote changes.

Each checkout that records something leaves a note of its remote in the cache. If that same checkout later has another
remote, with nothing on record, it is the same project. Weaker signs of a move only bring a suggestion.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.core import operations
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Operation
from precedent_cli.core.project_keys import folder_of, in_repository, project_name, repository_of
from precedent_cli.identity import place as identity
from precedent_cli.store import queries
from precedent_cli.system import files, locations

if TYPE_CHECKING:
    from precedent_cli.identity.place import Place
    from precedent_cli.store.graph import Graph


def noted_remote(store: str, place: Place) -> str | None:
    """The key of the remote that this checkout had when it last recorded something."""
    if not place.git_folder:
        return None
    try:
        with open(_note_path(store, place.git_folder), "rb") as file:
            birthmark, _, remote = file.read().decode().partition("\n")
        return remote if birthmark == _birthmark(place.git_folder) else None
    except (OSError, UnicodeError):
        return None


def note_remote(store: str, place: Place) -> None:
    """Notes the checkout's present remote, where the cache can be written."""
    if not place.git_folder or not place.remote or noted_remote(store, place) == place.remote:
        return
    path = _note_path(store, place.git_folder)
    try:
        files.make_private_folder(os.path.dirname(path))
        files.replace(path, f"{_birthmark(place.git_folder)}\n{place.remote}".encode(), durable=False)
    except OSError:
        pass


def _note_path(store: str, git_folder: str) -> str:
    return os.path.join(locations.cache_folder(store), "checkouts", locations.digest(git_folder))


def _birthmark(git_folder: str) -> str:
    """Tells a checkout from a later one in the same folder, by a file that git writes once, when it makes it."""
    return str(os.stat(os.path.join(git_folder, "description")).st_mtime_ns)


def likely_earlier_key(graph: Graph, vocabulary: Vocabulary, place: Place, *, is_known: bool) -> str | None:
    """A stored project that this repository may have been before its remote changed.

    Where the repository `is_known` under its present remote, only the checkout's own note is sign enough.
    """
    if not place.remote:
        return None
    noted = noted_remote(graph.journal.store, place)
    candidates = [noted] if noted and noted != place.remote else []
    if not is_known:
        candidates += identity.other_remotes(place)
        for namesake in queries.projects_named(graph, project_name(place.remote)):
            if not folder_of(namesake["key"]):
                candidates.append(namesake["key"])
    for key in map(vocabulary.project, candidates):
        if queries.project(graph, key):
            return key
    return None


def joining(graph: Graph, source: str, into: str) -> list[Operation]:
    """The operations that make two projects one. The modules of a repository go with it."""
    joins = [operations.alias("project", source, into)]
    if into != repository_of(into):
        return joins
    for project in queries.stored_projects(graph):
        key = project["key"]
        if key != source and repository_of(key) == source:
            joins.append(operations.alias("project", key, in_repository(key, into)))
    return joins
