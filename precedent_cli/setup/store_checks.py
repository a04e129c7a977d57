"""`doctor`'s checks of the store and of what the hooks logged, and the form of every finding."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from precedent_cli.core.text import line
from precedent_cli.store.journal import Journal
from precedent_cli.store.sync import settings as sync_settings
from precedent_cli.system import usage
from precedent_cli.system.settings import Settings

REPAIR = "run `precedent doctor --repair`"


class Finding(NamedTuple):
    subject: str
    level: Literal["ok", "note", "problem"]
    detail: str
    fix: str = ""
    repairable: bool = False


MOST_LINES_SHOWN = 10
MOST_DAYS_UNSYNCED = 3


def syncing(settings: Settings) -> Iterator[Finding]:
    if (days := sync_settings.days_failing(settings)) >= MOST_DAYS_UNSYNCED:
        yield Finding("sync", "problem", f"every sync has failed for {days} days", "run `precedent sync` to see why")


def writable(journal: Journal) -> Iterator[Finding]:
    folder = Path(journal.folder)
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not os.access(nearest, os.W_OK):
        yield Finding("store", "problem", f"{nearest} cannot be written", "check its permissions, or leave the sandbox")


def damaged_lines(journal: Journal) -> Iterator[Finding]:
    damage = journal.damage()
    for name, number, cause in islice(damage, MOST_LINES_SHOWN):
        detail = f"line {number} of {journal.path(name)} is skipped: {line(cause, 80)}"
        yield Finding("journal", "problem", detail, "mend or delete the line; if a newer version wrote it, upgrade")
    if more := sum(1 for _ in damage):
        yield Finding("journal", "problem", f"{more} more line(s) are skipped")


def missing_targets(journal: Journal, shared: Iterable[str]) -> Iterator[Finding]:
    """`shared` are the records that live in this repository's files, not in the journal."""
    amended: set[str] = set()
    present = set(shared)
    for operation in journal.operations():
        if isinstance(operation.get("target"), str):
            (amended if operation["op"] == "amend" else present).add(operation["target"])
    if waiting := amended - present:
        detail = f"changes to {len(waiting)} record(s) are waiting for the record itself"
        yield Finding("journal", "note", detail, "run `precedent sync` on the machine that made it, then here")


def recent_faults() -> Iterator[Finding]:
    log = usage.fault_log()
    if rows := [row for row in log.last_day() if row["kind"] != usage.UNKNOWN_CALL]:
        last = line(f"{rows[-1]['kind']}: {rows[-1].get('error')} {rows[-1].get('message', '')}")
        yield Finding("log", "note", f"{len(rows)} failure(s) in the last day, most recently {last}", f"see {log.path}")
