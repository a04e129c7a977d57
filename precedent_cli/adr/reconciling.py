"""Compares records read from files with the store: which decision each is, and what has to be recorded anew."""

import hashlib
import json
import os
from typing import Any, NamedTuple

from precedent_cli.adr.formats import note
from precedent_cli.adr.identifying import identify
from precedent_cli.adr.linking import link
from precedent_cli.adr.records import Record, Remark, place_of
from precedent_cli.core import names, operations, secrets
from precedent_cli.core.adr_places import home_of
from precedent_cli.core.model import Decision, Draft, Operation
from precedent_cli.identity.lineage import Member
from precedent_cli.store import queries
from precedent_cli.store.graph import Graph

_TELLING_LENGTH = 40  # a shorter text may well be that of two entries


class Reconciled(NamedTuple):
    records: dict[str, Record]  # by uid
    operations: list[Operation]  # that bring the store up to date
    purged: list[Record]
    warnings: list[Remark]


def reconcile(graph: Graph, member: Member, stored: dict[str, Decision], records: list[Record]) -> Reconciled:
    """`stored` are the project's decisions, and the records' sources are relative to it. Nothing is stored."""
    ids = [old["id"].casefold() for old in stored.values()]
    identified, warnings = identify(records, member.key, _Recogniser(graph, member.folder, stored, records), ids)
    warnings += link(identified, [(uid, old["id"], old["source"]) for uid, old in stored.items() if old["source"]])
    found = Reconciled(identified, [], [], warnings)
    purged = {stub["uid"] for stub in queries.stubs(graph) if stub.get("purged")}
    for uid, record in identified.items():
        if uid in purged:
            found.purged.append(record)
        elif draft := _changed_draft(record, stored.get(uid), identified):
            found.operations.append(operations.record(uid, member.key, draft))
    return found


class _Recogniser:
    """Finds the decision that a record already is: by the uid in its file, by its place, or as one that moved."""

    def __init__(self, graph: Graph, folder: str, stored: dict[str, Decision], records: list[Record]) -> None:
        self._graph = graph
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
            if source in sources or not os.path.lexists(os.path.join(folder, source)):
                self._moved |= dict.fromkeys(_traces(old["id"], source, old), uid)
        # A file that was read as one record, and is now read as a log, lives on as its first entry.
        for record in records:
            if record.entry and record.source in self._by_place:
                self._by_place.setdefault(record.place, self._by_place.pop(record.source))

    def __call__(self, record: Record) -> str | None:
        # A file cannot take over a decision of another project by naming it.
        if record.uid and (record.uid in self._stored or not queries.decision(self._graph, record.uid)):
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


def _changed_draft(record: Record, old: Decision | None, in_this_import: dict[str, Record]) -> Draft | None:
    """What to record, or None where the store has it already. Amendments outlast it, as the fold sees to."""
    draft = record.draft | Draft(source=record.source)
    if old:  # a link may have come from a file that is not being read now
        unseen = [uid for uid in old["supersedes"] if uid not in in_this_import]
        draft["supersedes"] = sorted({*draft["supersedes"], *unseen})
    digest = _digest(draft)
    if old and old["details"].get("digest") != digest and is_same_text(draft.get("body"), old):
        draft = _as_first_read(draft, old, record.from_prose)
        digest = _digest(draft)
    if old and (old["details"].get("digest") == digest or (not old["source"] and _says_the_same(draft, old))):
        return None
    if old and _was_amended(old, "chose"):  # the file's list must not reject what the user said was chosen
        chosen = set(map(names.key, old["chose"]))
        draft["rejected"] = [option for option in draft.get("rejected", []) if names.key(option) not in chosen]
    details = dict(old["details"]) if old else {}
    details.pop("entry", None)
    if record.is_alone and not old:
        details["alone"] = "yes"
    if record.entry:
        details["entry"] = record.entry
    draft["details"] = details | draft.get("details", {}) | {"digest": digest, "reader": str(note.READER)}
    if not draft.get("diverges_from"):
        draft["diverges_from"] = old["diverges_from"] if old else []
    return draft


def is_same_text(text: str | None, old: Decision) -> bool:
    """Whether a record's text is the one that was stored, in which secrets are masked."""
    return bool(text) and (old["body"] == text or old["body"] == secrets.mask(text or ""))


def _digest(draft: Draft) -> str:
    masked = secrets.masked_operation(dict(draft))  # a short secret could be guessed from its digest
    return hashlib.sha256(json.dumps(masked, sort_keys=True).encode()).hexdigest()[:16]


def _as_first_read(draft: Any, old: Any, fields: list[str]) -> Any:
    """Another release may read the same prose otherwise. What is stored stays, unless it rejects what was chosen."""
    is_reversed = not set(map(names.key, draft.get("chose", []))).isdisjoint(map(names.key, old["rejected"]))
    return draft | {name: old[name] for name in fields if not is_reversed}


def _says_the_same(draft: Any, old: Any) -> bool:
    """Whether a file that was written from this store still matches it."""
    for name in note.FIELDS:
        if (draft.get(name) or None) != (old[name] or None):
            return False
    return set(draft["supersedes"]) == set(old["supersedes"])


def _was_amended(old: Any, field: str) -> bool:
    return field in (old.get("edits") or {})
