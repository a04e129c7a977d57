"""Fills a graph from the journal. A hook that finds the graph current never loads this."""

from __future__ import annotations

import os

import graphdblite

from precedent_cli.store.journal import Journal, Rewritten
from precedent_cli.store.nodes import Nodes, create_schema, properties
from precedent_cli.store.projection import Projection, TextToErase
from precedent_cli.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from precedent_cli.core.model import Node, Operation

__all__ = ["TextToErase", "catch_up", "discard", "erase_derived", "rebuild", "scratch_copy", "unread_bytes"]

BATCH = 1000
# These change how other entries are filed, so a rebuild takes them first and writes each decision once.
_FIRST = ("purge", "alias", "regret")


def unread_bytes(journal: Journal, marks: Node) -> int:
    sizes = {name: int(signature.partition(" ")[0]) for name, signature in journal.survey().items()}
    return sum(abs(size - marks.get(name, {}).get("offset", 0)) for name, size in sizes.items())


def catch_up(database: graphdblite.Database, journal: Journal, meta: Node, grown: str | None = None) -> Node:
    """Applies the lines past the stored marks, and stores the new marks in the same transaction."""
    survey, fresh = journal.survey(), not meta
    marks = {name: dict(mark) for name, mark in meta.get("marks", {}).items()}
    if marks.keys() - survey.keys():
        raise Rewritten
    meta = properties(meta) | {"uid": "journal", "marks": marks}
    with database.begin_write() as transaction:
        if fresh:
            create_schema(transaction)
        projection = Projection(Nodes(transaction, empty=fresh), meta)
        if fresh:
            for kind in _FIRST:
                _apply(projection, _of_kind(journal, kind))
        for name, signature in survey.items():
            mark = marks.setdefault(name, {"signature": "", "offset": 0, "checksum": 0, "skipped": 0})
            if mark["signature"] != signature:
                mark["signature"] = signature
                _apply(projection, journal.read_on(name, mark, verify=name != grown))
        projection.finish()
    return meta


def _of_kind(journal: Journal, kind: str) -> Iterable[Operation]:
    clue = kind.encode()
    return (operation for operation in journal.operations(lambda line: clue in line) if operation["op"] == kind)


def _apply(projection: Projection, operations: Iterable[Operation]) -> None:
    batch = []
    for operation in operations:
        batch.append(operation)
        if len(batch) == BATCH:
            projection.apply(batch)
            batch = []
    projection.apply(batch)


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
    """On SQLite's usual pages a node of over 1 KB spills into a page of its own, which doubles the file."""
    import sqlite3

    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    connection = sqlite3.connect(path)
    try:
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA page_size = 8192; VACUUM")
    finally:
        connection.close()


def discard(path: str) -> None:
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


def erase_derived(folder: str) -> None:
    files.remove_folder(folder)
    try:
        files.make_private_folder(folder)
    except OSError:  # a read-only sandbox, where the graph in use is a scratch copy
        pass


def scratch_copy(path: str, lock_path: str) -> str | None:
    """A temporary folder holding a copy of the graph, which cannot be opened read-only. None if nothing is writable."""
    import shutil
    import tempfile

    try:
        folder = tempfile.mkdtemp(prefix="precedent-")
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
