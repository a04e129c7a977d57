"""Bounded local logs: how precedent was used, and why a hook kept quiet. Neither holds a decision's words."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from typing import Any

from precedent_cli.system import files, locations

MOST_BYTES = 2_000_000


class Log:
    """JSON lines in two files: when the newer is full it replaces the older."""

    def __init__(self, path: str) -> None:
        self.path = path

    def note(self, kind: str, **fields: object) -> None:
        """Adds a row. It never fails: a read-only sandbox or a full disk must not cost an answer."""
        row = json.dumps({"at": round(time.time(), 3), "kind": kind, **fields}) + "\n"
        try:
            files.make_private_folder(os.path.dirname(self.path))
            with open(self.path, "ab") as file:
                file.write(row.encode())
                full = file.tell() > MOST_BYTES
            if full:
                os.replace(self.path, f"{self.path}.old")
        except OSError:
            pass

    def rows(self) -> Iterator[dict[str, Any]]:
        """The rows, oldest first."""
        for path in filter(os.path.exists, (f"{self.path}.old", self.path)):
            with open(path, encoding="utf-8", errors="replace") as file:
                for text in file:
                    try:
                        row = json.loads(text)
                    except ValueError:
                        continue
                    if isinstance(row, dict) and "at" in row and "kind" in row:
                        yield row


def topic_checksum(topic: str) -> str:
    """Stands for a topic in the log. `report` can name it only while the store or the table of questions has it."""
    from precedent_cli.core import questions

    return locations.digest(questions.topic_key(topic))


def usage_log(store: str) -> Log:
    return Log(os.path.join(locations.cache_folder(store), "usage.log"))


def fault_log() -> Log:
    return Log(os.path.join(locations.cache_root(), "faults.log"))


def note_fault(where: str, error: BaseException) -> None:
    """Logs the place of a failure. The message is kept only where it cannot hold stored text."""
    import traceback

    from precedent_cli.core.errors import UserError

    frames = []
    for frame in traceback.extract_tb(error.__traceback__):
        frames.append(f"{os.path.basename(frame.filename)}:{frame.lineno} {frame.name}")
    message = str(error)[:300] if isinstance(error, OSError | UserError | ImportError) else ""
    fault_log().note(where, error=type(error).__name__, message=message, frames=frames[-8:])
