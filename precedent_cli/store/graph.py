"""The graph file: opened under a lock, caught up with the journal, and made anew when it cannot be trusted."""

from __future__ import annotations

import os

from precedent_cli.core.errors import Busy
from precedent_cli.store.journal import Journal, Rewritten
from precedent_cli.system import files, locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from graphdblite import Database

    from precedent_cli.core.model import Node

FORMAT = 2
LOCK_NAME = "graph.lock"
HOOK_WAIT_SECONDS = 0.4
HOOK_CATCH_UP_BYTES = 150_000

_most_log_bytes = 0
_left_open: list[Graph] = []


def leave_closing_to_the_exit(most_log_bytes: int) -> None:
    """For a process that is about to end. Closing folds SQLite's log into the file and waits for the disk twice.

    SQLite reads a log that was left behind, so only one that has grown long is worth that wait.
    """
    global _most_log_bytes
    _most_log_bytes = most_log_bytes


def _close_what_was_left() -> None:
    while _left_open:
        _left_open.pop().close(now=True)


class NeedsRebuild(Busy):
    """The graph is too far behind for a caller that cannot wait."""

    def __init__(self) -> None:
        super().__init__("the index is being rebuilt", fix="try again in a moment")


def file_name() -> str:
    """Keys come from the tables of names, questions and options, so other tables mean another graph."""
    from precedent_cli.core.vocabulary import fingerprint

    return f"graph-{FORMAT}-{fingerprint():08x}.db"


def is_engine_fault(error: BaseException) -> bool:
    """A damaged page raises the engine's base error, or makes it panic."""
    import graphdblite

    return isinstance(error, graphdblite.GraphDBError) or type(error).__name__ == "PanicException"


def discard(cache: str) -> None:
    """Removes the graph, so that the next command builds it anew."""
    from precedent_cli.store import building

    _close_what_was_left()
    if os.path.isdir(cache):
        with files.Lock(os.path.join(cache, LOCK_NAME)):
            building.discard(os.path.join(locations.derived_folder(cache), file_name()))


class Graph:
    """Open from construction until `close`. Writers hold the lock alone; readers share it."""

    def __init__(self, journal: Journal, cache: str, *, writing: bool, patient: bool) -> None:
        self.journal = journal
        self.meta: Node = {}
        self.path: str | None = None  # None while the graph is empty or in memory
        self._cache = cache
        self._derived = locations.derived_folder(cache)
        self._writing = writing
        self._patient = patient
        self._database: Database | None = None
        self._lock: files.Lock | None = None
        self._shared = False
        self._scratch: str | None = None
        self._stale = False
        _close_what_was_left()
        try:
            if writing or journal.survey():
                self._open()
        except BaseException:
            self.close(now=True)
            raise

    def query(self, cypher: str, parameters: dict[str, Any] | None = None) -> list[dict[str, Any]]:
        if self._stale:
            self._stale = False
            self._refresh()
        try:
            return self._database.query(cypher, parameters) if self._database else []
        except BaseException as error:
            # A query that is at fault itself fails again, on a sound graph.
            if not is_engine_fault(error) or "fts5:" in str(error):
                raise
        self.rebuild()
        return self._database.query(cypher, parameters) if self._database else []

    def skipped_lines(self) -> int:
        return sum(mark["skipped"] for mark in self.meta.get("marks", {}).values())

    def catch_up(self, grown: str | None = None) -> None:
        """Takes in new journal lines. `grown` names a file that the caller only appended to. Never fails a write."""
        try:
            self._refresh(grown)
        except (Busy, OSError):
            self._stale = True

    def rebuild(self, *, erase: bool = False) -> None:
        """`erase` also removes every other derived file, since each may hold purged words."""
        from precedent_cli.store import building

        self._hold_lock(shared=False)
        if erase:
            building.erase_derived(self._derived)
            files.remove_folder(locations.sync_clone(self.journal.store))
        if not self._patient and building.unread_bytes(self.journal, {}) > HOOK_CATCH_UP_BYTES:
            if self.path:
                building.discard(self.path)
            raise NeedsRebuild
        self._database, self.meta, self.path = building.rebuild(self.journal, self.path)

    def close(self, *, now: bool = False) -> None:
        if _most_log_bytes and not now and self._lock and self._database:
            log = f"{self.path}-wal"
            if os.path.exists(log) and os.path.getsize(log) < _most_log_bytes:
                _left_open.append(self)
                return
        self._close_database()
        if self._lock:
            self._lock.release()
            self._lock = None
        if self._scratch:
            files.remove_folder(self._scratch)

    def _open(self) -> None:
        name = file_name()
        self.path = os.path.join(self._derived, name)
        try:
            if not os.access(self._derived, os.W_OK):
                files.make_private_folder(self._cache)
                files.make_private_folder(self._derived)
            # A sandbox may deny what the file's mode allows, so only opening it for writing tells.
            os.close(os.open(os.path.join(self._derived, ".writable"), os.O_WRONLY | os.O_CREAT, 0o600))
            self._hold_lock(shared=not self._writing)
        except OSError:
            from precedent_cli.store import building

            self._scratch = building.scratch_copy(self.path, os.path.join(self._cache, LOCK_NAME))
            self.path = self._scratch and os.path.join(self._scratch, name)
        self._connect()
        if self._database and self._is_current():
            return
        self._refresh()
        if self._lock and self.path and not self._writing:
            self._hold_lock(shared=True)
            self._connect()
            self._stale = self._database is None

    def _hold_lock(self, *, shared: bool) -> None:
        """Closes the database first: a file that is replaced while it is open is corrupted."""
        self._close_database()
        if self._scratch or not self.path or (self._lock and self._shared == shared):
            return
        if self._lock:
            self._lock.release()
        self._lock, self._shared = None, shared
        seconds = None if self._patient else HOOK_WAIT_SECONDS
        self._lock = files.Lock(os.path.join(self._cache, LOCK_NAME), shared=shared, seconds=seconds)

    def _connect(self) -> None:
        """Leaves no database where the file is missing, damaged or not one of ours."""
        self.meta = {}
        if self.path and os.path.exists(self.path):
            self._attempt(self._read_meta)

    def _read_meta(self) -> None:
        import graphdblite

        self._database = graphdblite.Database(str(self.path))
        rows = self._database.query("MATCH (n:Meta {uid: 'journal'}) RETURN n")
        if not rows:
            raise Rewritten
        self.meta = rows[0]["n"]

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except BaseException as error:
            self._close_database()
            if not (isinstance(error, Rewritten | ValueError | LookupError) or is_engine_fault(error)):
                raise

    def survey(self) -> dict[str, str]:
        """The journal's survey as of what the graph holds."""
        return {name: mark["signature"] for name, mark in self.meta.get("marks", {}).items()}

    def _is_current(self) -> bool:
        return self.survey() == self.journal.survey()

    def _refresh(self, grown: str | None = None) -> None:
        from precedent_cli.store import building

        if self._database and self._is_current():
            return
        if not self._patient and building.unread_bytes(self.journal, self.meta) > HOOK_CATCH_UP_BYTES:
            raise NeedsRebuild
        if self._lock and self._shared:
            self._hold_lock(shared=False)
            self._connect()
        try:
            if database := self._database:
                self._attempt(lambda: self.meta.update(building.catch_up(database, self.journal, self.meta, grown)))
            if not self._database and self.journal.survey():
                self.rebuild(erase=bool(database))  # a journal that was rewritten may have been purged elsewhere
        except building.TextToErase:
            self.rebuild(erase=True)

    def _close_database(self) -> None:
        database, self._database = self._database, None
        try:
            if database:
                database.close()
        except BaseException as error:
            if not is_engine_fault(error):
                raise
