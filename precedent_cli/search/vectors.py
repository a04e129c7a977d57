"""A file of the vectors of many records. It is a cache: one that is missing, damaged or another model's is empty."""

import io
import json
import os
import zipfile
from typing import Any

import numpy as np

from precedent_cli.search.encoder import Encoder, Vectors, unit
from precedent_cli.search.passages import passages
from precedent_cli.system import files, locations

FORMAT = 1


class VectorFile:
    """A record's first row stands for all of it. A long one has a further row for each passage."""

    def __init__(self, path: str, encoder: Encoder) -> None:
        self.marks: dict[str, Any] = {}  # how far into each journal file `unread` accounts for
        self.unread: set[str] = set()
        self.changed = False
        self._path = path
        self._encoder = encoder
        self._identity = f"{FORMAT} {encoder.identity}"
        self._records: dict[str, tuple[str, Vectors]] = {}  # uid -> the digest of its text, and its rows
        try:
            self._load()
        except (OSError, ValueError, LookupError, EOFError, zipfile.BadZipFile):
            self._records = {}

    def uids(self) -> set[str]:
        return set(self._records)

    def has(self, uid: str, text: str) -> bool:
        return uid in self._records and self._records[uid][0] == locations.digest(text)

    def read(self, uid: str, text: str) -> None:
        """Runs the model, unless it has seen this very text. No text forgets the record.

        Threads may read different records at once.
        """
        if not text:
            self.forget(uid)
        elif not self.has(uid, text):
            rows = self._encoder.encode(passages(text))
            if len(rows) > 1:
                rows = np.vstack([unit(rows.mean(axis=0)), rows])
            self._records[uid] = (locations.digest(text), rows)
            self.changed = True
        if uid in self.unread:
            self.unread.remove(uid)
            self.changed = True

    def forget(self, uid: str) -> None:
        if self._records.pop(uid, None):
            self.changed = True

    def similarities(self, query: Vectors) -> dict[str, float]:
        """The mean of two cosines: with the whole record, and with its closest passage."""
        if not self._records:
            return {}
        cosines = self._rows() @ query
        starts = np.cumsum([0, *(len(rows) for _, rows in self._records.values())])[:-1]
        scores = (cosines[starts] + np.maximum.reduceat(cosines, starts)) / 2
        return dict(zip(self._records, scores.tolist(), strict=True))

    def save(self) -> None:
        records = [(uid, digest, len(rows)) for uid, (digest, rows) in self._records.items()]
        about = {"identity": self._identity, "marks": self.marks, "unread": sorted(self.unread), "records": records}
        data = io.BytesIO()
        np.savez(data, about=np.frombuffer(json.dumps(about).encode(), np.uint8), rows=self._rows())
        try:
            files.make_private_folder(os.path.dirname(self._path))
            files.replace(self._path, data.getvalue(), durable=False)
        except OSError:  # a read-only sandbox: the next search does the same work again
            return
        self.changed = False

    def _rows(self) -> Vectors:
        none = np.empty((0, self._encoder.size), np.float32)
        return np.concatenate([none, *(rows for _, rows in self._records.values())])

    def _load(self) -> None:
        with np.load(self._path, allow_pickle=False) as stored:
            about = json.loads(stored["about"].tobytes())
            if about["identity"] != self._identity:
                return
            rows, at = stored["rows"], 0
        for uid, digest, count in about["records"]:
            self._records[uid] = (digest, rows[at : at + count])
            at += count
        self.marks, self.unread = about["marks"], set(about["unread"])
