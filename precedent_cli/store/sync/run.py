"""Brings a store and its git remote to the same set of operations."""

import os
import random
import time

from precedent_cli.core.errors import UserError
from precedent_cli.store import writer
from precedent_cli.store.graph import open_graph
from precedent_cli.store.journal import Journal
from precedent_cli.store.sync.git import Clone, GitFailed
from precedent_cli.store.sync.join import Join, all_lines, lines_of
from precedent_cli.system import cache, files, locations

MOST_RACES = 12


class Sync:
    """One sync. Its counts are of operations, and on a dry run they are the plan."""

    def __init__(
        self, journal: Journal, remote: str, *, may_ask: bool = False, run_hooks: bool = True, dry_run: bool = False
    ) -> None:
        self.received = 0
        self.sent = 0
        self.erased_here = 0
        self.erased_there = 0
        self._journal = journal
        self._dry_run = dry_run
        self._clone = Clone(locations.sync_clone(journal.store), remote, may_ask=may_ask, run_hooks=run_hooks)
        self._cache = locations.cache_folder(journal.store)

    def run(self) -> None:
        """Exchanges operations. The store is locked only while lines are added to it, never across the network."""
        files.make_private_folder(self._cache)
        with files.Lock(os.path.join(self._cache, "sync.lock"), seconds=120):
            try:
                self._converge()
            finally:  # so no purged text, and nothing of a failed sync, stays in git's objects
                files.remove_folder(self._clone.folder)

    def _converge(self) -> None:
        """Exchanges until no other machine comes between. Nothing is fetched where neither side has changed."""
        last_sync = os.path.join(self._cache, "synced")
        tip, survey = self._clone.tip(), self._journal.survey()
        if cache.load(last_sync, (self._clone.remote, tip, survey)):
            return
        for race in range(1, MOST_RACES + 1):
            fetched = self._clone.fetch(tip)
            try:
                tip = self._exchange(fetched)
                break
            except GitFailed:
                time.sleep(random.uniform(0, 0.1 * race))  # so that two losers do not meet again
                if (tip := self._clone.tip()) == fetched:
                    raise
        else:
            raise UserError("other machines kept pushing first")
        if not self._dry_run and not self.received:  # the journal that was surveyed then held all that `tip` does
            cache.save(last_sync, (self._clone.remote, tip, survey), True)

    def _exchange(self, tip: str | None) -> str | None:
        """Sends what the commit `tip` lacks, and takes in what the journal lacks. Returns the remote's new tip."""
        their_files: dict[bytes, list[bytes]] = {}
        their_lines: list[bytes] = []
        for path, content in self._clone.journals(tip):
            their_files[path] = lines_of(content)
            their_lines += their_files[path]
        join = Join(all_lines(self._journal), their_lines)
        own_file = writer.own_file(self._journal.store)
        self.received += len(join.incoming)
        self.erased_here += len(join.erased_here)
        self.sent = len(join.outgoing)
        self.erased_there = len(join.erased_there)
        if not self._dry_run:
            try:
                if changed := _changed_files(their_files, join, f"journal/{own_file}".encode()):
                    tip = self._clone.push(tip, changed)
            finally:  # after the push, because a purge that comes in erases the clone with the other caches
                self._take_in(join)
        return tip

    def _take_in(self, join: Join) -> None:
        """Stores the incoming lines, and erases what is left of purged entries."""
        if not join.incoming and not join.purged:
            return
        with open_graph(self._journal, writing=True) as graph:
            if join.incoming:
                writer.append_lines(graph, (line + b"\n" for line in join.incoming), erases=bool(join.erased_here))
            if graph.meta.get("unscrubbed"):
                writer.scrub(graph)


def _changed_files(their_files: dict[bytes, list[bytes]], join: Join, own_path: bytes) -> dict[bytes, bytes]:
    """The new content of the remote's files: less what was purged, and this machine's with what the remote lacks."""
    changed = {}
    for path, lines in their_files.items():
        if not join.erased_there.isdisjoint(lines):
            changed[path] = [line for line in lines if line not in join.erased_there]
    if join.outgoing:
        own_lines = changed.get(own_path, their_files.get(own_path, []))
        changed[own_path] = own_lines + join.outgoing
    return {path: b"\n".join([*lines, b""]) for path, lines in changed.items()}
