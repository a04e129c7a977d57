"""Brings a store and its git remote to the same set of operations."""

from __future__ import annotations

import os
import time

from precedent_cli.core import quickjson
from precedent_cli.core.errors import UserError
from precedent_cli.store import writer
from precedent_cli.store.graph import open_graph
from precedent_cli.store.sync.git import Clone, GitFailed
from precedent_cli.store.sync.join import Join, all_lines, lines_of
from precedent_cli.system import files, locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Node
    from precedent_cli.store.journal import Journal

MOST_RACES = 12
# The clone is never packed. After this many syncs that moved something, it is fetched anew.
MOST_EXCHANGES = 50


class Sync:
    """One sync. Its counts are of operations, and on a dry run they are the plan."""

    def __init__(self, journal: Journal, remote: str, *, may_ask: bool = False, dry_run: bool = False) -> None:
        self.received = self.sent = self.erased_here = self.erased_there = 0
        self._journal = journal
        self._dry_run = dry_run
        self._cache = locations.cache_folder(journal.store)
        self._clone = Clone(locations.sync_clone(journal.store), remote, may_ask=may_ask)
        self._state_file = os.path.join(self._clone.folder, "synced.json")

    def run(self) -> None:
        """The store is locked only while lines are added to it, never across the network."""
        files.make_private_folder(self._cache)
        with files.Lock(os.path.join(self._cache, "sync.lock"), seconds=120):
            state: Node | None = None
            try:
                state = self._converge(self._claim_clone())
            finally:
                self._release_clone(state)

    def _claim_clone(self) -> Node:
        """What the last sync left. A clone is trusted only if that sync ended well, so a killed one leaves no harm."""
        try:
            with open(self._state_file, encoding="utf-8") as file:
                state: Node = dict(quickjson.loads(file.read()))
            os.remove(self._state_file)
        except (OSError, TypeError, ValueError):
            state = {}
        if state.get("remote") == self._clone.remote:
            return state
        files.remove_folder(self._clone.folder)
        return {}

    def _release_clone(self, state: Node | None) -> None:
        if state and state["exchanges"] < MOST_EXCHANGES and os.path.isdir(self._clone.folder):
            files.replace(self._state_file, quickjson.dumps(state).encode(), durable=False)
        else:
            files.remove_folder(self._clone.folder)

    def _converge(self, state: Node) -> Node | None:
        """Returns what the next sync may rely on, or None where the clone must go."""
        tip = self._clone.fetch()
        if state and (state["tip"], state["survey"]) == (tip, self._journal.survey()):
            return state
        for race in range(MOST_RACES):
            try:
                return self._exchange(tip, state)
            except GitFailed:
                time.sleep(os.urandom(1)[0] / 255 * 0.1 * (race + 1))  # so that two losers do not meet again
                lost_to, tip = tip, self._clone.fetch()
                if tip == lost_to:
                    raise
        raise UserError("other machines kept pushing first")

    def _exchange(self, tip: str | None, state: Node) -> Node | None:
        survey = self._journal.survey()
        theirs = {path: lines_of(content) for path, content in self._clone.journals(tip).items()} if tip else {}
        join = Join(all_lines(self._journal), (line for lines in theirs.values() for line in lines))
        own_file = f"{writer.writer_id(self._journal.store)}.jsonl"
        self.received += len(join.incoming)
        self.erased_here += len(join.erased_here)
        self.sent, self.erased_there = len(join.outgoing), len(join.erased_there)
        state.setdefault("purged", None if join.erased_there else len(join.purged))
        if not self._dry_run:
            try:
                if changed := _changed_files(theirs, join, f"journal/{own_file}".encode()):
                    tip = self._clone.push(tip, changed)
            finally:  # after the push, because a purge that comes in erases the clone with the other caches
                survey = self._take_in(join, survey, own_file)
        if join.erased_there or state["purged"] != len(join.purged):  # git's objects may hold the purged text
            return None
        synced = {"remote": self._clone.remote, "tip": tip, "survey": None if self._dry_run else survey}
        return state | synced | {"exchanges": state.get("exchanges", 0) + 1}

    def _take_in(self, join: Join, survey: dict[str, str], own_file: str) -> dict[str, str]:
        """Returns the survey that the journal has now, unless someone else has written to it since `survey`."""
        if not (join.incoming or join.erased_here):
            return survey
        with open_graph(self._journal, writing=True) as graph:
            undisturbed = self._journal.survey() == survey
            if join.incoming:
                writer.append_lines(graph, (line + b"\n" for line in join.incoming), erases=bool(join.erased_here))
            if graph.meta.get("unscrubbed"):
                writer.scrub(graph)
            return survey | {own_file: self._journal.survey().get(own_file, "")} if undisturbed else survey


def _changed_files(theirs: dict[bytes, list[bytes]], join: Join, own_path: bytes) -> dict[bytes, bytes]:
    """The remote's files less what was purged, and this machine's with what the remote lacks."""
    changed = {
        path: [line for line in lines if line not in join.erased_there]
        for path, lines in theirs.items()
        if not join.erased_there.isdisjoint(lines)
    }
    if join.outgoing:
        changed[own_path] = changed.get(own_path, theirs.get(own_path, [])) + join.outgoing
    return {path: b"".join(line + b"\n" for line in lines) for path, lines in changed.items()}
