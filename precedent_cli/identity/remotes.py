"""Signs that a repository is a stored project under a new remote, or in a new folder.

A sign only brings a suggestion: a clone that is pointed elsewhere may as well be the start of another project.
"""

import os
from contextlib import suppress

from precedent_cli.core import operations
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Operation
from precedent_cli.core.owners import CONFIDENTIAL
from precedent_cli.core.project_keys import folder_of, in_repository, is_within, project_name, repository_of
from precedent_cli.identity.folders import CHECKOUTS, note, notes
from precedent_cli.identity.place import Place, other_remotes
from precedent_cli.store import queries
from precedent_cli.store.graph import Graph

_DECISIONS_OF_A_NEW_START = 5  # with this many of its own, a checkout is no longer reminded of what it was


def noted_keys(store: str, place: Place) -> list[str]:
    """The keys under which this very checkout has recorded, with any remote and in any folder, newest first."""
    return list(notes(store, CHECKOUTS).get(_birthmark(place), []))


def note_remote(store: str, place: Place) -> None:
    """Notes the key that the checkout has now."""
    if birthmark := _birthmark(place):
        keys = dict.fromkeys([place.levels[-1].key, *noted_keys(store, place)])
        note(store, CHECKOUTS, birthmark, list(keys))


def replaces_another(store: str, place: Place) -> bool:
    """Whether what is stored under this checkout's folder was recorded by another repository that stood there."""
    folder_keys = set(place.levels[-1].former_keys)
    recorders = [birthmark for birthmark, keys in notes(store, CHECKOUTS).items() if folder_keys.intersection(keys)]
    return bool(recorders) and _birthmark(place) not in recorders


def _birthmark(place: Place) -> str:
    """Tells a checkout from all others, even once it has moved, by a file that git writes when it makes it."""
    if not place.git_folder:
        return ""
    with suppress(OSError):
        stat = os.stat(os.path.join(place.git_folder, "description"))
        return f"{stat.st_ino} {stat.st_mtime_ns}"
    with suppress(OSError):  # a user's own template has no such file. Git never replaces these folders.
        return " ".join(str(os.stat(os.path.join(place.git_folder, name)).st_ino) for name in ("objects", "refs"))
    return ""


def likely_earlier_key(graph: Graph, vocabulary: Vocabulary, place: Place, *, is_known: bool) -> str | None:
    """A stored project that this repository may have been. It may be another owner's, or confidential.

    Where the repository `is_known` under its present key, only the checkout's own notes are sign enough.
    """
    own_key = vocabulary.project(place.levels[-1].key)
    candidates = noted_keys(graph.journal.store, place)
    if place.remote and not is_known:
        namesakes = [project["key"] for project in queries.projects_named(graph, project_name(own_key))]
        candidates += [*other_remotes(place), *place.levels[-1].former_keys]
        candidates += [key for key in namesakes if not folder_of(key)]
    for key in map(vocabulary.project, candidates):
        if key != own_key and queries.project(graph, key):
            settled = sum(headline.standing == "accepted" for headline in queries.headlines(graph, own_key))
            return key if settled < _DECISIONS_OF_A_NEW_START else None
    return None


def joining(graph: Graph, source: str, into: str) -> list[Operation]:
    """The operations that make two projects one. Modules go with their repository, and the stricter setting holds."""
    pairs = {source: into}
    if into == repository_of(into):
        for project in queries.stored_projects(graph):
            if repository_of(project["key"]) == source:
                pairs[project["key"]] = in_repository(project["key"], into)
    joins = []
    for key, new_key in pairs.items():
        joins.append(operations.alias("project", key, new_key))
        if is_confidential(graph, key) or is_confidential(graph, new_key):
            joins.append(operations.setting(new_key, CONFIDENTIAL, True))
    return joins


def parting(graph: Graph, vocabulary: Vocabulary, source: str) -> list[Operation]:
    """The operations that undo the join of a project and its modules. Each part of a confidential one stays so."""
    partings = []
    for key in joined_keys(vocabulary):
        if source in (key, repository_of(key)):
            partings.append(operations.alias("project", key, key))
            if is_confidential(graph, vocabulary.project(key)):
                partings += [operations.setting(part, CONFIDENTIAL, True) for part in (key, vocabulary.project(key))]
    return partings


def joined_keys(vocabulary: Vocabulary) -> list[str]:
    """The keys that were merged into another project."""
    return [key for kind, _, key in vocabulary.aliases if kind == "project" and vocabulary.project(key) != key]


def is_confidential(graph: Graph, key: str) -> bool:
    return any(is_within(key, outer) for outer in graph.meta.get("confidential", []))
