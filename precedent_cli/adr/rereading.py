"""Reads those of a project's ADR files that changed, and turns all their records into operations."""

import time
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from precedent_cli.adr.formats import note
from precedent_cli.adr.identifying import drop_unstorable, identify
from precedent_cli.adr.linking import link
from precedent_cli.adr.reconciling import is_same_text, reconcile
from precedent_cli.adr.records import Record
from precedent_cli.adr.survey import NOT_READ_YET, Survey
from precedent_cli.core import operations, secrets
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Operation
from precedent_cli.store.graph import Graph
from precedent_cli.system.foreign_files import read_text

Parsed = list[dict[str, Any]] | str
"""The fields of each record in a file, or why it cannot be read."""


def reread(graph: Graph, survey: Survey, earlier: dict[str, Any], seconds: float | None) -> dict[str, Any]:
    """Gives plain values, which a cache can keep and pass as `earlier` next time.

    Files that are not reached within `seconds` wait for that next time.
    """
    folder, stats = Path(survey.member.folder), survey.files
    stored = survey.member.stored_decisions(graph) if survey.imported else {}
    by_source = {old["source"]: old for old in stored.values()}
    parsed: dict[str, Parsed] = {}
    for source, signature in stats.items():
        if earlier["stats"].get(source) == signature:
            parsed[source] = earlier["parsed"][source]
        elif source in by_source and is_same_text(_text(folder, source).strip(), by_source[source]):
            parsed[source] = []
    if changed := sorted(stats.keys() - parsed.keys()):
        parsed |= _parse(survey, changed, seconds)

    records, broken = [], {}
    for source, found in sorted(parsed.items()):
        if isinstance(found, str):
            broken[source] = found
        else:  # linking changes a draft, and the cache must keep what the file alone says
            records += [Record(**fields | {"draft": fields["draft"].copy()}) for fields in found]
    return {
        "stats": {source: stats[source] for source in parsed},
        "parsed": parsed,
        "unread": dict.fromkeys(stats.keys() - parsed.keys(), NOT_READ_YET) | broken,
        "unread_uids": {_uid_in(_text(folder, source)): source for source in broken},
        "operations": _not_imported(graph, survey, records, stored) if survey.imported else _shared(survey, records),
    }


def _parse(survey: Survey, sources: list[str], seconds: float | None) -> dict[str, Parsed]:
    from precedent_cli.adr import walk  # slow to load, and files that are as imported need no reader

    folder, began = Path(survey.member.folder), time.monotonic()
    parsed: dict[str, Parsed] = {}
    for source in sources:
        if seconds is not None and time.monotonic() - began > seconds:
            break
        if survey.imported:
            place = max(filter(source.startswith, survey.imported), key=len)
            reading = walk.read_as_imported(folder / source, folder / place)
        else:
            reading = walk.read_as_shared(source, folder)
        drop_unstorable(reading)
        records = []
        for record in reading.records:
            records.append(asdict(record) | {"source": source, "draft": secrets.masked_operation(dict(record.draft))})
        is_broken = not records and reading.skipped and reading.warnings
        parsed[source] = reading.skipped[0].reason if is_broken else records
    return parsed


def _text(folder: Path, source: str) -> str:
    try:
        return read_text(folder / source, folder)
    except UserError:
        return ""  # the reader says why


def _uid_in(text: str) -> str | None:
    """The decision that a file names in its note, though the file cannot be read as a record."""
    uid = note.split(text)[0].get("uid")
    return uid if isinstance(uid, str) else None


def _shared(survey: Survey, records: list[Record]) -> list[Operation]:
    """An operation for each record. Its clock is its date, which orders it in the brief and among regrets."""
    identified, _ = identify(records, survey.member.key, lambda record: record.uid, ())
    link(identified)
    found = []
    for uid, record in identified.items():
        try:
            day = datetime.fromisoformat((record.draft.get("created") or "")[:10]).replace(tzinfo=UTC)
            clock = max(int(day.timestamp() * 1000), 0)
        except ValueError:
            clock = 0
        found.append(
            operations.record(uid, survey.member.key, record.draft) | {"source": record.source, "clock": clock}
        )
    return found


def _not_imported(graph: Graph, survey: Survey, records: list[Record], stored: dict[str, Decision]) -> list[Operation]:
    """What `import` would append. A log's entries count only if it was imported: a readme may sum up other files."""
    logs = {old["source"] for old in stored.values() if old["details"].get("entry")}
    titles_of_files = {old["title"].casefold() for old in stored.values() if not old["details"].get("entry")}
    kept = []
    for record in records:
        if not record.entry or (record.source in logs and record.draft["title"].casefold() not in titles_of_files):
            kept.append(record)
    changes = []
    for operation in reconcile(graph, survey.member, stored, kept).operations:
        old = stored.get(operation["target"])
        if not (old and old["details"].get("entry") and is_same_text(operation.get("body"), old)):
            changes.append(operation)
    return changes
