"""The graph file: opened under a lock, caught up with the journal, and made anew when it cannot be trusted."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from precedent_cli.core.errors import Busy
from precedent_cli.core.gate import Gate
from precedent_cli.store.closing import Closing
from precedent_cli.store.journal import Journal, Rewritten
from precedent_cli.system import files, locations

if TYPE_CHECKING:
    from graphdblite import Database

    from precedent_cli.core.model import Node


FORMAT = 11
LOCK_NAME = "graph.lock"
HOOK_WAIT_SECONDS = 0.4
HOOK_CATCH_UP_BYTES = 150_000


class NeedsRebuild(Busy):
    """The graph is too far behind for a caller that cannot wait. A command run in the background can mend it."""

    def __init__(self) -> None:
        super().__init__("the index is being rebuilt", fix="try again in a moment")


class CacheReadOnly(Busy):
    """The graph is too far behind for a caller that cannot wait, and nothing that catches it up can be kept."""

    def __init__(self, cache: str) -> None:
        fix = "make it writable, or set XDG_CACHE_HOME"
        super().__init__(f"the index is out of date and its folder {cache} cannot be written", fix=fix)


def open_graph(
    journal: Journal, *, writing: bool = False, patient: bool = True, closing: Closing | None = None
) -> Graph:
    """The journal's graph, caught up. Use it in a `with`.

    A writer holds the lock alone, and readers share it. A caller that is not `patient` gets Busy in place of a long
    wait or a long rebuild. `closing` says when the graph is closed, by default when the `with` ends.
    """
    closing = closing or Closing()
    graph = Graph(journal, writing=writing, patient=patient, closing=closing)
    closing.before_opening(graph)
    try:
        graph.open()
    except BaseException:
        graph.close()
        raise
    return graph


def file_name() -> str:
    """Keys come from the tables of names, questions and options, so other tables mean another graph."""
    from precedent_cli.core.vocabulary import fingerprint

    return f"graph-{FORMAT}-{fingerprint():08x}.db"


def is_engine_fault(error: BaseException) -> bool:
    """Whether the engine itself failed. A damaged page raises its base error, or makes it panic."""
    import graphdblite

    return isinstance(error, graphdblite.GraphDBError) or type(error).__name__ == "PanicException"


def discard(cache: str) -> None:
    """Removes the graph, so that the next command builds it anew. This process must not have it open."""
    from precedent_cli.store import building

    if os.path.isdir(cache):
        with files.Lock(os.path.join(cache, LOCK_NAME)):
            building.discard(os.path.join(locations.derived_folder(cache), file_name()))


class Graph:
    """A store's graph and the lock on it. `open_graph` makes one."""

    def __init__(self, journal: Journal, *, writing: bool, patient: bool, closing: Closing) -> None:
        self.journal = journal
        self.meta: Node = {}  # the Meta node: how far each journal file was read, the clock, the aliases
        self.path: str | None = None  # None while the graph is empty or in memory
        self.gate = Gate()  # what `queries` passes other projects through; a view sets it for its reader
        self.is_open = False
        self.cache_is_read_only = False
        self._cache = locations.cache_folder(journal.store)
        self._derived = locations.derived_folder(self._cache)
        self._writing = writing
        self._patient = patient
        self._closing = closing
        self._users = 0
        self._database: Database | None = None
        self._lock: files.Lock | None = None
        self._lock_is_shared = False
        self._scratch_folder: str | None = None
        self._is_stale = False

    def __enter__(self) -> Graph:
        self._users += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users:
            self._closing.when_idle(self)

    @property
    def in_use(self) -> bool:
        """Whether one of its `with` blocks is running."""
        return self._users > 0

    @property
    def is_temporary(self) -> bool:
        """Whether this is a copy that closing deletes."""
        return self._scratch_folder is not None

    def log_bytes(self) -> int:
        """The size of SQLite's log, which closing would fold into the file."""
        try:
            return os.path.getsize(f"{self.path}-wal")
        except OSError:
            return 0

    def query(self, cypher: str, parameters: dict[str, Any] | None = None) -> list[dict[str, Any]]:
        """The rows of a read-only query. A graph that turns out to be damaged is rebuilt, and asked again."""
        if self._is_stale:
            self._is_stale = False
            self._refresh()
        try:
            return self._ask(cypher, parameters)
        except BaseException as error:
            is_bad_search_text = "fts5:" in str(error)
            if is_bad_search_text or not is_engine_fault(error):
                raise
        self.rebuild()
        return self._ask(cypher, parameters)  # a query that is at fault itself fails again

    def survey(self) -> dict[str, str]:
        """The journal's survey as of what the graph holds."""
        return {name: mark["signature"] for name, mark in self.meta.get("marks", {}).items()}

    def skipped_lines(self) -> int:
        """How many journal lines could not be applied. One that is still being copied counts."""
        return sum(mark["skipped"] + mark["unfinished"] for mark in self.meta.get("marks", {}).values())

    def catch_up(self, grown: str | None = None) -> None:
        """Takes in new journal lines. `grown` names a file that the caller only appended to. Never fails a write."""
        try:
            self._refresh(grown)
        except (Busy, OSError):
            self._is_stale = True

    def rebuild(self, *, erase: bool = False) -> None:
        """Builds the graph anew. `erase` also removes every other derived file, since each may hold purged words."""
        from precedent_cli.store import building

        self._hold_lock(shared=False)
        if erase:
            from precedent_cli.store.erasing import erase_derived

            erase_derived(self.journal.store, self._scratch_folder)
        try:
            self._refuse_long_work(already_read={})
        except Busy:
            if self.path:  # so that the command in the background does not take it for sound
                building.discard(self.path)
            raise
        self._database, self.meta, self.path = building.rebuild(self.journal, self.path)

    def open(self) -> None:
        """Takes the lock and catches up. A reader of a store with no journal touches nothing."""
        self.is_open = True
        if not self._writing and not self.journal.survey():
            return
        self._find_writable_place()
        self._connect()
        if self._is_current():
            return
        self._refresh()
        if self._lock and self.path and not self._writing:
            self._hold_lock(shared=True)
            self._connect()
            self._is_stale = self._database is None

    def close(self) -> None:
        """Closes the file and lets go of the lock. Closing again does nothing."""
        self.is_open = False
        self._close_database()
        if self._lock:
            self._lock.release()
            self._lock = None
        if self._scratch_folder:
            files.remove_folder(self._scratch_folder)

    def _ask(self, cypher: str, parameters: dict[str, Any] | None) -> list[dict[str, Any]]:
        if self._database is None:
            return []
        return self._database.query(cypher, parameters)

    def _find_writable_place(self) -> None:
        """Sets `path`: in the cache, else in a temporary copy, else None. The engine cannot open a read-only file."""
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

            self.cache_is_read_only = True
            self._scratch_folder = building.scratch_copy(
                self.journal.store, self.path, os.path.join(self._cache, LOCK_NAME)
            )
            self.path = self._scratch_folder and os.path.join(self._scratch_folder, name)

    def _hold_lock(self, *, shared: bool) -> None:
        """Takes the lock in this mode. It closes the database first: a file replaced while open is corrupted."""
        self._close_database()
        if self.cache_is_read_only or not self.path:
            return
        if self._lock:
            if self._lock_is_shared == shared:
                return
            self._lock.release()
            self._lock = None
        seconds = None if self._patient else HOOK_WAIT_SECONDS
        self._lock = files.Lock(os.path.join(self._cache, LOCK_NAME), shared=shared, seconds=seconds)
        self._lock_is_shared = shared

    def _connect(self) -> None:
        """Opens the file. Leaves no database where it is missing, damaged or not one of ours."""
        self.meta = {}
        if self.path and os.path.exists(self.path):
            self._drop_database_if_it_fails(self._read_meta)

    def _read_meta(self) -> None:
        import graphdblite

        self._database = graphdblite.Database(str(self.path))
        rows = self._database.query("MATCH (n:Meta {uid: 'journal'}) RETURN n")
        if not rows:
            raise Rewritten
        self.meta = rows[0]["n"]

    def _drop_database_if_it_fails(self, work: Callable[[], None]) -> None:
        """Runs `work`. A failure that a rebuild would mend is not raised."""
        try:
            work()
        except BaseException as error:
            self._close_database()
            rebuild_mends_it = isinstance(error, Rewritten | ValueError | LookupError) or is_engine_fault(error)
            if not rebuild_mends_it:
                raise

    def _is_current(self) -> bool:
        return self._database is not None and self.survey() == self.journal.survey()

    def _refuse_long_work(self, already_read: Node) -> None:
        """Raises Busy for a caller that cannot wait, if much of the journal lies past these marks."""
        from precedent_cli.store import building

        if self._patient or building.unread_bytes(self.journal, already_read) <= HOOK_CATCH_UP_BYTES:
            return
        if self.cache_is_read_only:
            raise CacheReadOnly(self._cache)
        raise NeedsRebuild

    def _refresh(self, grown: str | None = None) -> None:
        """Catches up where it can, and rebuilds where it must."""
        from precedent_cli.store import building

        if self._is_current():
            return
        self._refuse_long_work(already_read=self.meta.get("marks", {}))
        if self._lock and self._lock_is_shared:
            self._hold_lock(shared=False)
            self._connect()
        database = self._database
        try:
            if database:
                self._drop_database_if_it_fails(
                    lambda: self.meta.update(building.catch_up(database, self.journal, self.meta, grown))
                )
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
