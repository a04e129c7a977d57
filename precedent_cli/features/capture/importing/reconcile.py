"""Compares records read from files with the store, and gives the operations that bring the store up to date."""

import hashlib
import json
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from precedent_cli.core import operations
from precedent_cli.core.model import Decision, Draft, Operation
from precedent_cli.core.preview import preview
from precedent_cli.project.view import View
from precedent_cli.readers.adr import note
from precedent_cli.readers.adr.walk import home_of
from precedent_cli.readers.identifying import drop_unstorable, identify
from precedent_cli.readers.linking import link
from precedent_cli.readers.records import Reading, Record, Remark
from precedent_cli.store import queries


@dataclass(slots=True)
class Imported:
    decision: Decision
    file: str | None  # relative to what was imported
    change: str  # new, updated or unchanged


@dataclass(slots=True)
class Changes:
    operations: list[Operation] = field(default_factory=list)
    imported: list[Imported] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


def reconcile(view: View, reading: Reading, base: Path) -> Changes:
    """`base` is the folder that the reading's sources are relative to. Nothing is stored."""
    drop_unstorable(reading)
    changes = Changes(skipped=list(reading.skipped), warnings=list(reading.warnings))
    stored = {found["uid"]: found for key in view.lineage[0].keys for found in queries.decisions_of(view.graph, key)}
    files = {_from_project(view, base / record.source): record.source for record in reading.records}
    records = [
        replace(record, source=_from_project(view, base / record.source), draft=record.draft.copy())
        for record in reading.records
    ]
    ids = [old["id"].casefold() for old in stored.values()]
    identified, warnings = identify(records, view.project["key"], _Recogniser(view, stored, set(files)), ids)
    warnings += link(identified, [(uid, old["id"], old["source"]) for uid, old in stored.items() if old["source"]])
    changes.warnings += [Remark(files[warning.file], warning.reason) for warning in warnings]

    purged = {stub["uid"] for stub in queries.stubs(view.graph) if stub.get("purged")}
    for uid, record in identified.items():
        if uid in purged:
            changes.skipped.append(Remark(files[record.source], "its decision was purged"))
        elif draft := _changed_draft(record, stored.get(uid), identified):
            changes.operations.append(operations.record(uid, record.project or view.project["key"], draft))
    changes.operations += reading.operations

    touched = dict.fromkeys(operation["target"] for operation in changes.operations if "target" in operation)
    before = {uid: old for uid in touched if (old := stored.get(uid) or _stored_elsewhere(view, uid, identified))}
    after = preview(stored | before, changes.operations, view.vocabulary, view.regrets())
    for uid in filter(after.__contains__, identified | touched):
        change = "unchanged" if uid not in touched else "updated" if uid in before else "new"
        file = files[identified[uid].source] if uid in identified else after[uid]["source"]
        changes.imported.append(Imported(after[uid], file, change))
    return changes


class _Recogniser:
    """Finds the decision that a record already is: by the uid in its file, by its file, or as a file that moved."""

    def __init__(self, view: View, stored: dict[str, Decision], sources: set[str]) -> None:
        self._view = view
        self._stored = stored
        self._by_source = {old["source"]: uid for uid, old in stored.items() if old["source"]}
        self._gone: dict[object, str] = {}
        for source, uid in self._by_source.items():
            if source not in sources and not os.path.lexists(os.path.join(view.folder, source)):
                self._gone |= dict.fromkeys(self._traces(stored[uid]["id"], source, stored[uid]), uid)

    def __call__(self, record: Record) -> str | None:
        # A file cannot take over a decision of another project by naming it.
        if record.uid and (record.uid in self._stored or not queries.decision(self._view.graph, record.uid)):
            return record.uid
        moved = (self._gone.get(trace) for trace in self._traces(record.id, record.source, record.draft))
        return self._by_source.get(record.source) or next(filter(None, moved), None)

    @staticmethod
    def _traces(id_: str, source: str, words: Draft | Decision) -> list[object]:
        """What stays the same when a file is renumbered, moved to another folder, or retitled."""
        return [words.get("body") or source, (id_, words["title"]), (id_, home_of(source))]


def _stored_elsewhere(view: View, uid: str, identified: dict[str, Record]) -> Decision | None:
    return None if uid in identified else queries.decision(view.graph, uid)


def _from_project(view: View, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, view.folder)).as_posix()
    except ValueError:  # another drive
        return file.as_posix()


def _changed_draft(record: Record, old: Decision | None, in_this_import: dict[str, Record]) -> Draft | None:
    """What to record, or None where the store has it already. Amendments outlast it, as the fold sees to."""
    draft = record.draft | Draft(source=record.source)
    if old:  # a link may have come from a file that is not being read now
        unseen = [uid for uid in old["supersedes"] if uid not in in_this_import]
        draft["supersedes"] = sorted({*draft["supersedes"], *unseen})
    digest = hashlib.sha256(json.dumps(draft, sort_keys=True).encode()).hexdigest()[:16]
    if old and (old["details"].get("digest") == digest or (not old["source"] and _says_the_same(draft, old))):
        return None
    draft["details"] = (old["details"] if old else {}) | draft.get("details", {}) | {"digest": digest}
    draft["diverges_from"] = draft.get("diverges_from") or (old["diverges_from"] if old else [])
    return draft


def _says_the_same(draft: Any, old: Any) -> bool:
    """Whether a file that was written from this store still matches it."""
    same_links = set(draft["supersedes"]) == set(old["supersedes"])
    return same_links and all((draft.get(name) or None) == (old[name] or None) for name in note.FIELDS)
