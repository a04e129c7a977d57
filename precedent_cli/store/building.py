"""Fills a graph from the journal. A hook that finds the graph current never loads this."""

from __future__ import annotations

import os
from collections.abc import Iterable

import graphdblite

from precedent_cli.core.fold import STUB
from precedent_cli.core.model import Node, Operation
from precedent_cli.store.journal import Journal, Mark, Rewritten, new_mark
from precedent_cli.store.nodes import Nodes, create_schema, properties
from precedent_cli.store.projection import Projection, TextToErase
from precedent_cli.system import files

__all__ = ["TextToErase", "catch_up", "discard", "rebuild", "scratch_copy", "unread_bytes"]

# A batch is held in memory several times over, so it ends at whichever of these comes first.
BATCH_OPERATIONS = 1000
BATCH_CHARACTERS = 2_000_000
# These change how other entries are filed, so a rebuild takes them first and writes each decision once.
_KINDS_TAKEN_FIRST = ("purge", "alias", "regret")


def unread_bytes(journal: Journal, marks: dict[str, Mark]) -> int:
    """About how much of the journal lies past these marks."""
    unread = 0
    for name, signature in journal.survey().items():
        size = int(signature.partition(" ")[0])
        unread += abs(size - marks.get(name, new_mark())["offset"])
    return unread


def catch_up(database: graphdblite.Database, journal: Journal, meta: Node, grown: str | None = None) -> Node:
    """Applies the lines past the stored marks, and stores the new marks in the same transaction.

    An empty `meta` stands for an empty database. Returns the new Meta node.
    """
    survey = journal.survey()
    is_empty = not meta
    marks: dict[str, Mark] = {name: mark.copy() for name, mark in meta.get("marks", {}).items()}
    if marks.keys() - survey.keys():
        raise Rewritten
    meta = properties(meta) | {"uid": "journal", "marks": marks}
    with database.begin_write() as transaction:
        if is_empty:
            create_schema(transaction)
        nodes = Nodes(transaction, empty=is_empty)
        projection = Projection(nodes, meta)
        if is_empty:
            for kind in _KINDS_TAKEN_FIRST:
                _apply(projection, journal.operations_of_kind(kind))
        for name, signature in survey.items():
            mark = marks.setdefault(name, new_mark())
            if mark["signature"] != signature:
                mark["signature"] = signature
                _apply(projection, journal.read_on(name, mark, verify=name != grown))
        if _unread_line_was_purged(nodes, marks.values()):
            meta["unscrubbed"] = True
        projection.finish()
    return meta


def _apply(projection: Projection, operations: Iterable[Operation]) -> None:
    batch = []
    characters = 0
    for operation in operations:
        batch.append(operation)
        characters += len(repr(operation))
        if len(batch) >= BATCH_OPERATIONS or characters >= BATCH_CHARACTERS:
            projection.apply(batch)
            batch = []
            characters = 0
    projection.apply(batch)


def _unread_line_was_purged(nodes: Nodes, marks: Iterable[Mark]) -> bool:
    """Whether a torn line, or one of a newer format, holds the words of a purged entry."""
    for mark in marks:
        for uid in mark["unread_targets"]:
            stub = nodes.get(STUB, uid)
            if stub and stub.get("purged"):
                return True
    return False


def rebuild(journal: Journal, path: str | None) -> tuple[graphdblite.Database, Node, str | None]:
    """A new graph at `path`, or in memory where the disk refuses. A killed build leaves no marker node."""
    import sqlite3

    if path:
        try:
            discard(path)
            _create_with_large_pages(path)
            with graphdblite.Database(path) as database:
                meta = catch_up(database, journal, {})
            return graphdblite.Database(path), meta, path
        except (graphdblite.GraphDBError, OSError, ValueError, sqlite3.Error):
            _try_to_discard(path)
    database = graphdblite.Database.open_memory()
    return database, catch_up(database, journal, {}), None


def _create_with_large_pages(path: str) -> None:
    """Creates the graph's file with large pages.

    On SQLite's usual pages a node of over 1 KB spills into a page of its own, which doubles the file.
    """
    import sqlite3

    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    connection = sqlite3.connect(path)
    try:
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA page_size = 8192; VACUUM")
    finally:
        connection.close()


def discard(path: str) -> None:
    """Removes a graph file and its log."""
    # The log goes first: left beside a new file, it would corrupt it.
    for suffix in ("-wal", "-shm", ""):
        if os.path.isdir(path + suffix):
            os.rmdir(path + suffix)
        files.remove(path + suffix)


def _try_to_discard(path: str) -> None:
    try:
        discard(path)
    except OSError:
        pass


def scratch_copy(store: str, path: str, lock_path: str) -> str | None:
    """A temporary folder holding a copy of the graph, which cannot be opened read-only. None if nothing is writable."""
    import shutil
    import tempfile

    from precedent_cli.store.erasing import scratch_prefix

    try:
        folder = tempfile.mkdtemp(prefix=scratch_prefix(store))
    except OSError:
        return None
    copy = os.path.join(folder, os.path.basename(path))
    try:
        with files.Lock(lock_path, shared=True):
            for suffix in ("", "-wal"):
                if os.path.exists(path + suffix):
                    shutil.copyfile(path + suffix, copy + suffix)
    except OSError:
        _try_to_discard(copy)
    return folder
