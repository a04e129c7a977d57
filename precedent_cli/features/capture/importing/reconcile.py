"""Compares records read from files with the store, and gives the operations that bring the store up to date."""

import hashlib
import json
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from precedent_cli.core import names, operations
from precedent_cli.core.model import Decision, Draft, Operation, Project
from precedent_cli.core.packed_list import PackedList
from precedent_cli.core.preview import preview
from precedent_cli.features.capture.importing import whole_stores
from precedent_cli.features.capture.importing.gaps import was_amended
from precedent_cli.project.view import View
from precedent_cli.readers.adr import note
from precedent_cli.readers.adr.walk import home_of
from precedent_cli.readers.identifying import drop_unstorable, identify
from precedent_cli.readers.linking import link
from precedent_cli.readers.records import Reading, Record, Remark, place_of
from precedent_cli.store import queries

_TELLING_LENGTH = 40  # a shorter text may well be that of two entries


@dataclass(slots=True)
class Imported:
    decision: Decision
    file: str | None  # relative to what was imported
    change: Literal["new", "updated", "unchanged"]


@dataclass(slots=True)
class Changes:
    """What an import does or would do."""

    project: Project
    operations: PackedList[Operation] = field(default_factory=PackedList)
    imported: list[Imported] = field(default_factory=list)
    from_stores: PackedList[tuple[Decision, bool]] = field(default_factory=PackedList)  # each with whether it is new
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


def reconcile(view: View, reading: Reading, base: Path) -> Changes:
    """Compare a reading, whose sources are relative to `base`, with the store. Nothing is stored."""
    drop_unstorable(reading)
    changes = Changes(view.project, skipped=list(reading.skipped), warnings=list(reading.warnings))
    stored: dict[str, Decision] = {}
    for key in view.lineage[0].keys:
        stored.update({old["uid"]: old for old in queries.decisions_of(view.graph, key)})
    records = []
    files = {}  # from each source as the project knows it to the file as the reading names it
    for record in reading.records:
        source = _from_project(view, base / record.source)
        files[source] = record.source
        records.append(replace(record, source=source, draft=record.draft.copy()))

    ids = [old["id"].casefold() for old in stored.values()]
    identified, warnings = identify(records, view.project["key"], _Recogniser(view, stored, records), ids)
    warnings += link(identified, [(uid, old["id"], old["source"]) for uid, old in stored.items() if old["source"]])
    for warning in warnings:
        changes.warnings.append(Remark(files[warning.file], warning.reason))

    purged = {stub["uid"] for stub in queries.stubs(view.graph) if stub.get("purged")}
    for uid, record in identified.items():
        if uid in purged:
            changes.skipped.append(Remark(files[record.source], "its decision was purged"))
        elif draft := _changed_draft(record, stored.get(uid), identified):
            changes.operations.append(operations.record(uid, record.project or view.project["key"], draft))
    file_of = {uid: files[record.source] for uid, record in identified.items()}
    changes.imported = _outcome(view, stored, file_of, list(changes.operations))
    changes.operations.extend(reading.operations)
    changes.from_stores.extend(whole_stores.outcomes(view, reading.operations))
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


class _Recogniser:
    """Finds the decision that a record already is: by the uid in its file, by its place, or as one that moved."""

    def __init__(self, view: View, stored: dict[str, Decision], records: list[Record]) -> None:
        self._view = view
        self._stored = stored
        self._by_place: dict[str, str] = {}
        self._moved: dict[object, str] = {}  # by each trace of a decision that is no longer where it was
        sources = {record.source for record in records}
        places = {record.place for record in records}
        for uid, old in stored.items():
            source = old["source"]
            if not source:
                continue
            place = place_of(source, old["details"].get("entry"))
            self._by_place[place] = uid
            if place in places:
                continue
            if source in sources or not os.path.lexists(os.path.join(view.folder, source)):
                self._moved |= dict.fromkeys(_traces(old["id"], source, old), uid)
        # A file that was read as one record, and is now read as a log, lives on as its first entry.
        for record in records:
            if record.entry and record.source in self._by_place:
                self._by_place.setdefault(record.place, self._by_place.pop(record.source))

    def __call__(self, record: Record) -> str | None:
        # A file cannot take over a decision of another project by naming it.
        if record.uid and (record.uid in self._stored or not queries.decision(self._view.graph, record.uid)):
            return record.uid
        if record.place in self._by_place:
            return self._by_place[record.place]
        for trace in _traces(record.id, record.source, record.draft):
            if trace in self._moved:
                return self._moved[trace]
        return None


def _traces(id_: str, source: str, words: Draft | Decision) -> list[object]:
    """What stays the same when a record is renumbered, moved to another folder, or retitled."""
    body = words.get("body") or source
    below_the_title = body.partition("\n")[2]
    traces: list[object] = [body, (id_, words["title"]), (id_, home_of(source))]
    if len(below_the_title) > _TELLING_LENGTH:
        traces.append((source, below_the_title))
    return traces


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
    if old and was_amended(old, "chose"):  # the file's list must not reject what the user said was chosen
        chosen = set(map(names.key, old["chose"]))
        draft["rejected"] = [option for option in draft.get("rejected", []) if names.key(option) not in chosen]
    details = dict(old["details"]) if old else {}
    details.pop("entry", None)
    if record.entry:
        details["entry"] = record.entry
    draft["details"] = details | draft.get("details", {}) | {"digest": digest}
    draft["diverges_from"] = draft.get("diverges_from") or (old["diverges_from"] if old else [])
    return draft


def _says_the_same(draft: Any, old: Any) -> bool:
    """Whether a file that was written from this store still matches it."""
    same_links = set(draft["supersedes"]) == set(old["supersedes"])
    return same_links and all((draft.get(name) or None) == (old[name] or None) for name in note.FIELDS)
