"""Reads the files that differ from their imported decisions, as `import` would."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from precedent_cli.adr.formats.walk import read_adrs
from precedent_cli.adr.identifying import drop_unstorable, identify
from precedent_cli.adr.imported.revising import Recogniser, changed_draft, is_same_text, link_targets
from precedent_cli.adr.linking import link
from precedent_cli.adr.records import Reading, Record, Remark
from precedent_cli.adr.shared.unfinished import NOT_READ_YET
from precedent_cli.core import operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Operation
from precedent_cli.identity.lineage import Member
from precedent_cli.store.graph import Graph
from precedent_cli.system.foreign_files import read_text


class Pending(TypedDict):
    operations: list[Operation]  # what `import` would append
    unread: dict[str, str]
    as_imported: list[str]  # the files whose text is still that of their stored decisions
    is_complete: bool


def pending_changes(
    graph: Graph, member: Member, places: list[str], as_imported: list[str], seconds: float | None
) -> Pending:
    """How the imported files differ from the store. Those not reached within `seconds` are named in `unread`.

    The files in `as_imported` are known not to differ, and are not opened.
    """
    stored = member.stored_decisions(graph)
    reader = _ChangedFiles(Path(member.folder), list(stored.values()), as_imported, seconds)
    reading = reader.read(places)
    drop_unstorable(reading)
    records = _without_index_entries(reading.records, list(stored.values()))

    recogniser = Recogniser(graph, member.folder, stored, records)
    ids = [old["id"].casefold() for old in stored.values()]
    identified, _ = identify(records, member.key, recogniser, ids)
    link(identified, link_targets(stored))
    changes = []
    for uid, record in identified.items():
        old = stored.get(uid)
        if record.entry and old and is_same_text(record.draft.get("body"), old):
            continue
        if draft := changed_draft(record, old, identified):
            changes.append(operations.record(uid, member.key, draft))

    warned_of = {remark.file for remark in reading.warnings}
    unread = {}
    for remark in reading.skipped:
        if remark.file in warned_of:
            unread[remark.file] = remark.reason
    unread |= dict.fromkeys(reader.left_over, NOT_READ_YET)
    return {
        "operations": changes,
        "unread": unread,
        "as_imported": reader.as_imported,
        "is_complete": not reader.left_over,
    }


class _ChangedFiles:
    """Reads ADRs, but passes over each file whose text is still the body of its stored decision."""

    def __init__(self, project: Path, stored: list[Decision], as_imported: list[str], seconds: float | None) -> None:
        self._project = project
        self._stored = {old["source"]: old for old in stored}
        self.as_imported = list(as_imported)
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self.left_over: list[str] = []

    def read(self, places: list[str]) -> Reading:
        """Reads these files and folders. The paths in the result are relative to the project."""
        whole = Reading()
        folders = [place for place in places if place.endswith("/")]
        passed_over = [self._project / source for source in self.as_imported]
        for place in places:
            path = self._project / place
            is_in_another = any(place.startswith(folder) and place != folder for folder in folders)
            if is_in_another or not path.exists():
                continue
            prefix = place[: place.rfind("/") + 1]
            found = read_adrs(path, passed_over, progress=self._changed)
            for record in found.records:
                whole.records.append(replace(record, source=prefix + record.source))
            for remark in found.skipped:
                whole.skipped.append(Remark(prefix + remark.file, remark.reason))
            for remark in found.warnings:
                whole.warnings.append(Remark(prefix + remark.file, remark.reason))
        return whole

    def _changed(self, files: list[Path]) -> Iterator[Path]:
        for file in files:
            source = file.relative_to(self._project).as_posix()
            if self._is_as_imported(file, source):
                self.as_imported.append(source)
            elif self._deadline and time.monotonic() > self._deadline:
                self.left_over.append(source)
            else:
                yield file

    def _is_as_imported(self, file: Path, source: str) -> bool:
        try:
            return source in self._stored and is_same_text(read_text(file, self._project).strip(), self._stored[source])
        except UserError:
            return False  # the reader says why


def _without_index_entries(records: list[Record], stored: list[Decision]) -> list[Record]:
    """Keeps a log's entries only if the log was imported. A readme may sum up the files that were passed over."""
    logs, titles_of_files = set(), set()
    for old in stored:
        if old["details"].get("entry"):
            logs.add(old["source"])
        else:
            titles_of_files.add(old["title"].casefold())
    kept = []
    for record in records:
        if not record.entry or (record.source in logs and record.draft["title"].casefold() not in titles_of_files):
            kept.append(record)
    return kept
