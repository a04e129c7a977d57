"""Compares records read from files with the store, and gives the operations that bring the store up to date."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from precedent_cli.adr.identifying import drop_unstorable, identify
from precedent_cli.adr.imported.revising import Recogniser, changed_draft, link_targets
from precedent_cli.adr.linking import link
from precedent_cli.adr.records import Reading, Remark
from precedent_cli.core import operations
from precedent_cli.core.model import Decision, Operation, Project
from precedent_cli.core.preview import preview
from precedent_cli.project.view import View
from precedent_cli.store import queries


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

    ids = [old["id"].casefold() for old in stored.values()]
    recogniser = Recogniser(view.graph, view.folder, stored, records)
    identified, warnings = identify(records, view.project["key"], recogniser, ids)
    warnings += link(identified, link_targets(stored))
    for warning in warnings:
        changes.warnings.append(Remark(files[warning.file], warning.reason))

    purged = {stub["uid"] for stub in queries.stubs(view.graph) if stub.get("purged")}
    for uid, record in identified.items():
        if uid in purged:
            changes.skipped.append(Remark(files[record.source], "its decision was purged"))
        elif draft := changed_draft(record, stored.get(uid), identified):
            changes.operations.append(operations.record(uid, record.project or view.project["key"], draft))
    file_of = {uid: files[record.source] for uid, record in identified.items()}
    changes.imported = _outcome(view, stored, file_of, list(changes.operations))
    changes.operations.extend(reading.operations)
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
