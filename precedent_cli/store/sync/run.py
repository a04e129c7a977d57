"""Brings a store and its git remote to the same set of operations."""

import json
import os
import random
import time
from dataclasses import asdict, dataclass

from precedent_cli.core.errors import UserError
from precedent_cli.store import writer
from precedent_cli.store.graph import open_graph
from precedent_cli.store.journal import Journal
from precedent_cli.store.sync.git import Clone, GitFailed
from precedent_cli.store.sync.join import Join, all_lines, lines_of
from precedent_cli.system import files, locations

MOST_RACES = 12
# The clone is never packed. After this many syncs that moved something, it is fetched anew.
MOST_EXCHANGES = 50


@dataclass
class CloneState:
    """What a sync that ended well leaves in the clone, for the next one."""

    remote: str
    tip: str | None  # the remote's newest commit
    survey: dict[str, str] | None  # the journal's, when it held the same as that commit
    purged: int  # how many tombstones there were when the clone was made
    exchanges: int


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
        self._state_file = os.path.join(self._clone.folder, "synced.json")
        self._earlier: CloneState | None = None
        self._tombstones_seen: int | None = None
        self._has_seen_purged_text = False

    def run(self) -> None:
        """Exchanges operations. The store is locked only while lines are added to it, never across the network."""
        cache = locations.cache_folder(self._journal.store)
        files.make_private_folder(cache)
        with files.Lock(os.path.join(cache, "sync.lock"), seconds=120):
            state = None
            try:
                self._earlier = self._claim_clone()
                state = self._converge()
            finally:
                self._release_clone(state)

    def _claim_clone(self) -> CloneState | None:
        """What the last sync left. A clone is trusted only if that sync ended well, so a killed one leaves no harm."""
        try:
            with open(self._state_file, encoding="utf-8") as file:
                state = CloneState(**json.load(file))
            os.remove(self._state_file)
            if state.remote == self._clone.remote:
                return state
        except (OSError, TypeError, ValueError):
            pass
        files.remove_folder(self._clone.folder)
        return None

    def _release_clone(self, state: CloneState | None) -> None:
        if state and state.tip and state.exchanges < MOST_EXCHANGES and os.path.isdir(self._clone.folder):
            files.replace(self._state_file, json.dumps(asdict(state)).encode(), durable=False)
        else:
            files.remove_folder(self._clone.folder)

    def _converge(self) -> CloneState | None:
        """Exchanges until no other machine comes between. Returns None where the clone must go."""
        tip = self._clone.fetch()
        if self._earlier:
            self._tombstones_seen = self._earlier.purged
        if self._earlier and self._earlier.tip == tip and self._earlier.survey == self._journal.survey():
            return self._earlier
        for race in range(1, MOST_RACES + 1):
            try:
                return self._exchange(tip)
            except GitFailed:
                time.sleep(random.uniform(0, 0.1 * race))  # so that two losers do not meet again
                newer_tip = self._clone.fetch()
                if newer_tip == tip:
                    raise
                tip = newer_tip
        raise UserError("other machines kept pushing first")

    def _exchange(self, tip: str | None) -> CloneState | None:
        """Sends what the commit `tip` lacks, and takes in what the journal lacks."""
        survey = self._journal.survey()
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
        self._note_purges(join)
        if not self._dry_run:
            try:
                if changed := _changed_files(their_files, join, f"journal/{own_file}".encode()):
                    tip = self._clone.push(tip, changed)
            finally:  # after the push, because a purge that comes in erases the clone with the other caches
                survey = self._take_in(join, survey, own_file)
        if self._has_seen_purged_text:
            return None
        exchanges = self._earlier.exchanges + 1 if self._earlier else 1
        return CloneState(self._clone.remote, tip, None if self._dry_run else survey, len(join.purged), exchanges)

    def _note_purges(self, join: Join) -> None:
        """Notes whether git's objects may hold purged text, as they may after any purge that the clone has outlived."""
        purged_since_the_clone = self._tombstones_seen is not None and self._tombstones_seen != len(join.purged)
        self._tombstones_seen = len(join.purged)
        if join.erased_there or purged_since_the_clone:
            self._has_seen_purged_text = True

    def _take_in(self, join: Join, survey: dict[str, str], own_file: str) -> dict[str, str]:
        """Stores the incoming lines, and erases what is left of purged entries.

        Returns the survey that the journal has now, unless someone else has written to it since `survey`.
        """
        if not join.incoming and not join.purged:
            return survey
        with open_graph(self._journal, writing=True) as graph:
            is_undisturbed = self._journal.survey() == survey
            if join.incoming:
                writer.append_lines(graph, (line + b"\n" for line in join.incoming), erases=bool(join.erased_here))
            if graph.meta.get("unscrubbed"):
                writer.scrub(graph)
            if is_undisturbed and join.incoming:
                return survey | {own_file: self._journal.survey().get(own_file, "")}
            return survey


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
