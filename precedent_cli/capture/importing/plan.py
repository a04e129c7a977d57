"""The way in to importing: `read_path` reads files, `plan_import` says what would change, `apply_import` stores it.

Reading is the slow step and holds no lock. Nothing here prints.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from precedent_cli.adr import reconciling
from precedent_cli.adr.formats.dates import Order
from precedent_cli.adr.identifying import drop_unstorable
from precedent_cli.adr.records import Reading, Remark
from precedent_cli.adr.walk import Progress, read_adrs
from precedent_cli.capture.importing.stores import claimed_by_stores, read_stores
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Operation, Project
from precedent_cli.core.preview import preview
from precedent_cli.core.text import line
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries


@dataclass(frozen=True, slots=True)
class Found:
    """All that was read at one path."""

    folder: Path  # what the records' sources are relative to
    reading: Reading
    has_adrs: bool


@dataclass(slots=True)
class Imported:
    decision: Decision
    file: str | None  # relative to what was imported
    change: Literal["new", "updated", "unchanged"]


@dataclass(slots=True)
class Changes:
    """What an import does or would do."""

    project: Project
    operations: list[Operation] = field(default_factory=list)
    imported: list[Imported] = field(default_factory=list)
    from_stores: list[tuple[Decision, bool]] = field(default_factory=list)  # each with whether it is new
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


def read_path(context: Context, path: Path, order: Order | None = None, progress: Progress = iter) -> Found:
    """Reads the ADRs and the other tools' stores in a file, a folder or a repository."""
    claimed = claimed_by_stores(path)
    reading = read_stores(path, context.journal, order)
    adrs = read_adrs(path, claimed, order, progress)
    is_unreadable_file = path.is_file() and not adrs.records and bool(adrs.warnings)
    if is_unreadable_file:
        raise UserError(f"{line(path.name)} was not imported: {adrs.skipped[0].reason}")
    reading.extend(adrs)
    folder = path if path.is_dir() else path.parent
    return Found(folder, reading, has_adrs=bool(adrs.records))


def plan_import(context: Context, found: Found) -> Changes:
    """Works out what importing into the context's project would change, and stores nothing."""
    with context.reading() as view:
        return reconcile(view, found.reading, found.folder)


def apply_import(context: Context, found: Found) -> Changes:
    """Stores what is new or changed. It plans afresh under the lock, so two imports at once add nothing twice."""
    if not found.reading.records and not found.reading.operations:
        return plan_import(context, found)  # opening for writing would create a store
    with context.writing() as view:
        changes = reconcile(view, found.reading, found.folder)
        if changes.operations:
            view.append_all(changes.operations)
        return changes


def reconcile(view: View, reading: Reading, base: Path) -> Changes:
    """Compares a reading, whose sources are relative to `base`, with the store. Nothing is stored."""
    drop_unstorable(reading)
    changes = Changes(view.project, skipped=list(reading.skipped), warnings=list(reading.warnings))
    stored = view.lineage[0].stored_decisions(view.graph)
    records = []
    files = {}  # from each source as the project knows it to the file as the reading names it
    for record in reading.records:
        source = _from_project(view, base / record.source)
        files[source] = record.source
        records.append(replace(record, source=source, draft=record.draft.copy()))

    found = reconciling.reconcile(view.graph, view.lineage[0], stored, records)
    changes.warnings += [Remark(files[warning.file], warning.reason) for warning in found.warnings]
    changes.skipped += [Remark(files[record.source], "its decision was purged") for record in found.purged]
    file_of = {uid: files[record.source] for uid, record in found.records.items()}
    changes.imported = _outcome(view, stored, file_of, found.operations)
    changes.operations = found.operations + reading.operations
    changes.from_stores.extend(_outcome_of_stores(view, reading.operations))
    return changes


def _outcome(
    view: View, stored: dict[str, Decision], file_of: dict[str, str], planned: list[Operation]
) -> list[Imported]:
    """Each decision that was read, as it will be once the planned operations are stored."""
    touched = {operation["target"] for operation in planned}
    after = preview(stored, planned, view.vocabulary, view.regrets())
    imported = []
    for uid, file in file_of.items():
        if uid not in after:
            continue
        found = Imported(after[uid], file, "unchanged")
        if uid in touched:
            found.change = "updated" if uid in stored else "new"
        imported.append(found)
    return imported


def _outcome_of_stores(view: View, operations: list[Operation]) -> Iterator[tuple[Decision, bool]]:
    """Each decision that the operations touch, as it would then be, and whether it is new. Nothing is stored."""
    on_decisions = [operation for operation in operations if operation["op"] in ("record", "amend", "purge")]
    targets = dict.fromkeys(operation["target"] for operation in on_decisions)
    before = {}
    for uid in targets:
        if stored := queries.decision(view.graph, uid):
            before[uid] = stored
    after = preview(before, on_decisions, view.vocabulary, view.regrets())
    for uid in targets:
        if uid in after:
            yield after[uid], uid not in before


def _from_project(view: View, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, view.folder)).as_posix()
    except ValueError:  # another drive
        return file.as_posix()
