"""Bounded local logs: how precedent was used, and why a hook kept quiet. Neither holds a decision's words."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from precedent_cli.system import files, locations

MOST_BYTES = 2_000_000
UNKNOWN_CALL = "unknown call"  # a kind of row in the log of faults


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

    def last_day(self) -> list[dict[str, Any]]:
        return [row for row in self.rows() if time.time() - row["at"] < 24 * 3600]


def topic_checksum(topic: str) -> str:
    """Stands for a topic in the log. `report` can name it only while the store or the table of questions has it."""
    from precedent_cli.core import questions

    return locations.digest(questions.topic_key(topic))


def usage_log(store: str) -> Log:
    return Log(os.path.join(locations.cache_folder(store), "usage.log"))


def fault_log() -> Log:
    return Log(os.path.join(locations.cache_root(), "faults.log"))


def _hook_mark(agent: str) -> str:
    return os.path.join(locations.state_root(), "hook-runs", agent)


def note_hook_run(agent: str) -> None:
    """Keeps the time at which a host last ran a hook."""
    with suppress(OSError):
        files.make_private_folder(os.path.dirname(_hook_mark(agent)))
        with open(_hook_mark(agent), "wb"):
            os.utime(_hook_mark(agent))


def last_hook_run(agent: str) -> float:
    """0 for never."""
    return os.path.getmtime(_hook_mark(agent)) if os.path.exists(_hook_mark(agent)) else 0


def note_fault(where: str, error: BaseException) -> None:
    """Logs the place of a failure. The message is kept only where it cannot hold stored text."""
    import traceback

    from precedent_cli.core.errors import UserError

    frames = []
    for frame in traceback.extract_tb(error.__traceback__):
        frames.append(f"{os.path.basename(frame.filename)}:{frame.lineno} {frame.name}")
    message = str(error)[:300] if isinstance(error, OSError | UserError | ImportError) else ""
    fault_log().note(where, error=type(error).__name__, message=message, frames=frames[-8:])
