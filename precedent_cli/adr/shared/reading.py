"""Reads those files of a shared project that changed, and links them all up again."""

import time
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from precedent_cli.adr.formats import note
from precedent_cli.adr.formats.recognition import NotARecord
from precedent_cli.adr.formats.record import read
from precedent_cli.adr.identifying import drop_unstorable, identify
from precedent_cli.adr.linking import link
from precedent_cli.adr.records import Reading, Record
from precedent_cli.adr.shared.unfinished import NOT_READ_YET
from precedent_cli.core import operations, secrets
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Operation
from precedent_cli.identity.lineage import Member
from precedent_cli.system.foreign_files import read_text


def scan(member: Member, stats: dict[str, Any], earlier: dict[str, Any], seconds: float | None) -> dict[str, Any]:
    """Reads a project's shared files into plain values, which a cache can keep and pass as `earlier` next time.

    Files that are not reached within `seconds` wait for that next time.
    """
    began, parsed, unread = time.monotonic(), {}, {}
    for source in sorted(stats):
        if earlier.get("stats", {}).get(source) == stats[source]:
            parsed[source] = earlier["parsed"][source]
        elif seconds is None or time.monotonic() - began < seconds:
            parsed[source] = _parse(Path(member.folder), source)
        else:
            unread[source] = NOT_READ_YET
    found_records = []
    broken = {}
    for source, found in parsed.items():
        if isinstance(found, str):
            broken[source] = found
        elif isinstance(found, dict):
            found_records.append(_record(found))
    records, _ = identify(found_records, member.key, lambda record: record.uid, ())
    link(records)
    return {
        "project": member.key,
        "stats": {source: stats[source] for source in parsed},
        "parsed": parsed,
        "unread": unread | broken,
        "unread_uids": {_uid_in(Path(member.folder), source): source for source in broken},
        "operations": [_as_operation(uid, member.key, record) for uid, record in records.items()],
    }


def _parse(folder: Path, source: str) -> dict[str, Any] | str | None:
    """The record, or why the file cannot be read, or None where it is no record."""
    try:
        reading = Reading([read(source, read_text(folder / source, folder)).record])
    except NotARecord:
        return None
    except UserError as error:
        return str(error)
    drop_unstorable(reading)
    if reading.skipped:
        return reading.skipped[0].reason
    fields = asdict(reading.records[0])
    return fields | {"draft": secrets.masked_operation(fields["draft"])}


def _uid_in(folder: Path, source: str) -> str | None:
    """The decision that a file names in its note, though the file cannot be read as a record."""
    try:
        uid = note.split(read_text(folder / source, folder))[0].get("uid")
    except UserError:
        return None
    return uid if isinstance(uid, str) else None


def _record(fields: dict[str, Any]) -> Record:
    record = Record(**fields)
    record.draft = record.draft.copy()  # linking changes it, and the cache must keep what the file alone says
    return record


def _as_operation(uid: str, project: str, record: Record) -> Operation:
    """A file's record as an operation. Its clock is its date, which orders it in the brief and among regrets."""
    try:
        day = datetime.fromisoformat((record.draft.get("created") or "")[:10]).replace(tzinfo=UTC)
        clock = max(int(day.timestamp() * 1000), 0)
    except ValueError:
        clock = 0
    return operations.record(uid, project, record.draft) | {"source": record.source, "clock": clock}
