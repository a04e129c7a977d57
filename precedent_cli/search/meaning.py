"""Search by meaning: compares a query's vector with those of every record.

The model never runs while a view is open, since writers would wait for it.
"""

import io
import json
import os
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from precedent_cli.judge.ranking import outside_the_index
from precedent_cli.project.context import Context
from precedent_cli.search import encoder, models
from precedent_cli.search.encoder import Vectors
from precedent_cli.search.passages import passages, prose
from precedent_cli.store import queries
from precedent_cli.system import files, locations

THREADS = min(os.cpu_count() or 1, 4)  # the agent needs cores too


class Index:
    """The vectors of each text that the model has read, by the text's digest.

    A text's first row stands for all of it, and a long one has a further row for each passage. Their file is a cache:
    one that is missing, damaged or another model's is empty. A purge deletes it.
    """

    def __init__(self, context: Context, folder: Path) -> None:
        self._context = context
        self._encoder = encoder.load(folder)
        self._path = str(models.vectors_folder(context) / "store.npz")
        with context.reading() as view:
            self._purged = context.journal.purged()
            records = {each["uid"]: each for each in queries.stored_decisions(view.graph)} | outside_the_index(view)
        texts = {uid: text for uid, record in records.items() if (text := prose(record))}
        self._digests = {uid: locations.digest(text) for uid, text in texts.items()}
        self._rows = self._load()
        self.unread = [text for uid, text in texts.items() if self._digests[uid] not in self._rows]

    def read_for(self, seconds: float) -> None:
        """Runs the model on what is unread, and saves that. An interrupted run keeps what earlier calls read."""
        if not self.unread:
            return
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(THREADS) as threads:
            while self.unread and time.monotonic() < deadline:
                group, self.unread = self.unread[-8 * THREADS :], self.unread[: -8 * THREADS]
                self._rows.update(zip(map(locations.digest, group), threads.map(self._read, group), strict=True))
        self._save()

    def similarities(self, text: str) -> dict[str, float]:
        """By uid, the mean of two cosines: with the whole record, and with its closest passage."""
        [query] = self._encoder.encode([text])
        found = {}
        for uid, digest in self._digests.items():
            if digest in self._rows:
                cosines = (self._rows[digest] @ query).tolist()
                found[uid] = (cosines[0] + max(cosines)) / 2
        return found

    def _read(self, text: str) -> Vectors:
        rows = self._encoder.encode(passages(text))
        return np.vstack([encoder.unit(rows.mean(axis=0)), rows]) if len(rows) > 1 else rows

    def _load(self) -> dict[str, Vectors]:
        try:
            with np.load(self._path, allow_pickle=False) as stored:
                about, rows = json.loads(stored["about"].tobytes()), stored["rows"]
            if about["model"] == self._encoder.identity:
                return {digest: rows[start:end] for digest, (start, end) in about["spans"].items()}
        except (OSError, ValueError, LookupError, EOFError, zipfile.BadZipFile):
            pass
        return {}

    def _save(self) -> None:
        """Saves under the store's lock, and not if a purge came meanwhile, so that nothing purged comes back."""
        spans, start = {}, 0
        for digest, rows in self._rows.items():
            spans[digest] = start, start + len(rows)
            start += len(rows)
        about, data = json.dumps({"model": self._encoder.identity, "spans": spans}).encode(), io.BytesIO()
        np.savez(data, about=np.frombuffer(about, np.uint8), rows=np.concatenate(list(self._rows.values())))
        with self._context.reading():
            try:
                if self._context.journal.purged() == self._purged:
                    files.make_private_folder(os.path.dirname(self._path))
                    files.replace(self._path, data.getvalue(), durable=False)
            except OSError:  # a read-only sandbox: the next search does the same work again
                pass
