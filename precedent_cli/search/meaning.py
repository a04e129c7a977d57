"""Search by meaning: keeps the vectors in step with the store, and compares a query with them.

The model never runs while a view is open, since writers would wait for it.
"""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

from precedent_cli.judge.ranking import outside_the_index
from precedent_cli.project.context import Context
from precedent_cli.search import encoder, models
from precedent_cli.search.passages import prose
from precedent_cli.search.vectors import VectorFile
from precedent_cli.store import queries
from precedent_cli.store.graph import Graph
from precedent_cli.store.journal import Rewritten, new_mark
from precedent_cli.system import locations

ROUND_SECONDS = 10
SEARCH_SECONDS = 30  # well inside the time that hosts give a tool
BATCH = 100  # records loaded each time that the store is opened
THREADS = min(os.cpu_count() or 1, 4)  # the agent needs cores too


def similarities(context: Context, folder: str, text: str) -> tuple[dict[str, float], int]:
    """How like the text each record is, and how many records there was no time to read."""
    index = Index(context, Path(folder))
    index.read_for(SEARCH_SECONDS)
    found = index.similarities(text)
    index.save()
    return found, index.unread()


def read_all(context: Context, folder: Path) -> Iterator[int]:
    """Yields the number of records left, now and after each round. An interrupted run keeps its finished rounds."""
    index = Index(context, folder)
    yield index.unread()
    while index.unread():
        index.read_for(ROUND_SECONDS)
        index.save()
        yield index.unread()


class Index:
    """The vectors of every record, in two files.

    One holds the stored decisions, and follows the journal. The other holds what the graph's index lacks: regrets,
    principles and this project's shared ADRs.
    """

    def __init__(self, context: Context, folder: Path) -> None:
        self._context = context
        self._encoder = encoder.load(folder)
        vectors = models.vectors_folder(context)
        self._stored = VectorFile(str(vectors / "store.npz"), self._encoder)
        with context.reading() as view:
            self._follow_journal(view.graph)
            self._unindexed_texts = {uid: prose(entry) for uid, entry in outside_the_index(view).items()}
            name = locations.digest(view.project["key"]) if view.shared else "everywhere"
        self._unindexed = VectorFile(str(vectors / f"{name}.npz"), self._encoder)
        for uid in self._unindexed.uids() - self._unindexed_texts.keys():
            self._unindexed.forget(uid)
        self._unindexed.unread = set()
        for uid, text in self._unindexed_texts.items():
            if not self._unindexed.has(uid, text):
                self._unindexed.unread.add(uid)

    def unread(self) -> int:
        return len(self._stored.unread) + len(self._unindexed.unread)

    def read_for(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        unread = self._unread_texts()
        with ThreadPoolExecutor(THREADS) as threads:
            while group := list(islice(unread, 8 * THREADS)):
                readings = [threads.submit(file.read, uid, text) for file, uid, text in group]
                for reading in readings:
                    reading.result()
                if time.monotonic() > deadline:
                    return

    def similarities(self, text: str) -> dict[str, float]:
        [query] = self._encoder.encode([text])
        return self._stored.similarities(query) | self._unindexed.similarities(query)

    def save(self) -> None:
        """Saves the vectors under the store's lock, less what changed meanwhile, so that nothing purged comes back."""
        if not (self._stored.changed or self._unindexed.changed):
            return
        with self._context.reading() as view:
            for uid in self._follow_journal(view.graph):
                self._stored.forget(uid)
            for uid in self._unindexed.uids() - outside_the_index(view).keys():
                self._unindexed.forget(uid)
            for file in (self._stored, self._unindexed):
                if file.changed:
                    file.save()

    def _unread_texts(self) -> Iterator[tuple[VectorFile, str, str]]:
        for uid in sorted(self._unindexed.unread):
            yield self._unindexed, uid, self._unindexed_texts[uid]
        waiting = sorted(self._stored.unread)
        for at in range(0, len(waiting), BATCH):
            with self._context.reading() as view:
                batch = {uid: queries.decision(view.graph, uid) for uid in waiting[at : at + BATCH]}
            for uid, decision in batch.items():
                yield self._stored, uid, prose(decision) if decision else ""

    def _follow_journal(self, graph: Graph) -> set[str]:
        """Marks as unread what the journal has touched since last time. Reading its tail spares a scan of the graph."""
        marks = graph.meta.get("marks", {})
        if marks == self._stored.marks:
            return set()
        try:
            touched = _touched(graph, self._stored.marks)
        except Rewritten:
            touched = _touched(graph, {}) | self._stored.uids()
        self._stored.marks = marks
        if touched:
            self._stored.changed = True
        self._stored.unread |= touched
        return touched


def _touched(graph: Graph, since: dict[str, Any]) -> set[str]:
    files = graph.journal.survey()
    if since.keys() - files.keys():
        raise Rewritten
    touched = set()
    for name in files:
        mark = since.get(name, new_mark()).copy()
        for operation in graph.journal.read_on(name, mark, verify=True):
            if "target" in operation:
                touched.add(operation["target"])
    return touched
