"""Joins what a project's ADR files say with the store's copies of the same decisions."""

from collections.abc import Collection
from typing import Any

from precedent_cli.adr import git_files
from precedent_cli.adr.survey import Survey
from precedent_cli.core import fold, names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Node, Operation, Status
from precedent_cli.core.positions import positions
from precedent_cli.core.preview import applied, preview
from precedent_cli.core.stances import standing
from precedent_cli.identity.lineage import Member
from precedent_cli.store import queries
from precedent_cli.store.graph import Graph
from precedent_cli.system import locations

_OUTLINE = ("op", "target", "project", "clock", "source", "status", "supersedes", "diverges_from", "details", "card")


def is_settled(decision: Any) -> bool:
    """Whether a person stands behind it, so that it belongs in a file. A dropped draft never was a decision."""
    status = decision["status"]
    dropped_draft = status == "rejected" and "status" in decision.get("edits", {})
    dropped_entry = status != "accepted" and decision["observed_via"] and not decision["rationale"]
    return status not in ("proposed", "observed", "retracted") and not dropped_draft and not dropped_entry


def previewed(graph: Graph, vocabulary: Vocabulary, member: Member, operations: list[Operation]) -> dict[str, Decision]:
    """The decisions that another import would touch, with those that they supersede or once did."""
    entries: dict[str, Node] = {}
    for operation in operations:
        uid = operation["target"]
        entry = queries.node(graph, "Decision", uid) or queries.node(graph, "Stub", uid) or {}
        if entry:
            entries[uid] = entry
        for older_uid in (*operation.get("supersedes", []), *entry.get("supersedes", [])):
            older = queries.node(graph, "Decision", older_uid)
            if older and older["project"] in member.keys:
                entries[older_uid] = older
    found = preview(entries, operations, vocabulary, queries.regrets_in_force(graph))
    return {uid: each for uid, each in found.items() if each["project"] in member.keys}


class SharedJoin:
    """A shared project's decisions, from its files and the store together. The files win."""

    def __init__(self, graph: Graph, survey: Survey, read: dict[str, Any], outer_uids: Collection[str]) -> None:
        self._survey = survey
        self._outer_uids = outer_uids
        self._read = read
        self._graph = graph
        self._member = survey.member
        self._stored = survey.member.stored_decisions(graph)
        self._by_source = {old["source"]: uid for uid, old in self._stored.items()}
        self._uids = {operation["target"]: self._uid(operation) for operation in read["operations"]}
        self._in_files = set(self._uids.values())

    def result(self, vocabulary: Vocabulary, earlier: dict[str, Decision]) -> dict[str, Any]:
        """`earlier` is the `derived` of the last result. Folding is slow, so it is done only for what has changed."""
        entries, records = self._from_files(self._read["operations"])
        without_a_file = self._absent()
        entries |= {old["uid"]: _set_aside(old) for old in without_a_file}
        regrets = queries.regrets_in_force(self._graph)
        surroundings = locations.digest(ascii((self._member.key, vocabulary.aliases, regrets)))
        # What a record does to others shows without its words, which are many.
        outlines = {uid: {name: record.get(name) for name in _OUTLINE} for uid, record in records.items()}
        derived: dict[str, Decision] = {}  # by all that each was derived from
        decisions: dict[str, Decision] = {}
        for uid, linked in applied(entries, outlines.values()).items():
            record = records.get(uid)
            version = (outlines[uid], self._read["stats"][record["source"]]) if record else linked
            inputs = ascii((surroundings, version, linked["stamp"], linked["backlinks"]))
            if inputs not in earlier and record:
                linked["recorded"] = ""
                fold.apply(linked, record | {"id": linked["stamp"].partition(".")[2]})
            decisions[uid] = derived[inputs] = earlier.get(inputs) or fold.derive(linked, vocabulary, regrets)
        restated = {}
        for uid, old in self._stored.items():
            if uid in decisions and (status := _new_status(old, decisions[uid])):
                restated[uid] = status
        absent = {old["uid"]: decisions.pop(old["uid"]) | {"supersedes": old["supersedes"]} for old in without_a_file}
        return {
            "derived": derived,
            "decisions": decisions,
            "absent": absent,
            "restated": restated,
            "has_stored_copies": bool(self._stored),
        }

    def _from_files(self, operations: list[Operation]) -> tuple[dict[str, Any], dict[str, Operation]]:
        """An entry and a record for each file. The store's copy adds only what no file may hold."""
        waiting = {stub["uid"]: stub for stub in queries.stubs(self._graph)}
        entries, records = {}, {}
        for operation in operations:
            uid = self._uids[operation["target"]]
            old: Any = self._stored.get(uid) or waiting.get(uid) or {}
            entries[uid] = {"uid": uid} | {name: old[name] for name in ("stamp", "backlinks") if name in old}
            supersedes = [self._uids[other] for other in operation.get("supersedes", [])]
            supersedes += [other for other in old.get("supersedes", []) if other not in self._in_files]
            record = operation | {"target": uid, "supersedes": supersedes}
            record |= {"diverges_from": old.get("diverges_from"), "details": old.get("details")}
            record["card"] = old.get("stated_card")
            if "stamp" in old:
                record["clock"] = int(old["stamp"].partition(".")[0]) + 1
            records[uid] = record
        return entries, records

    def _uid(self, operation: Operation) -> str:
        uid: str = operation["target"]
        if uid in self._stored:
            return uid
        if operation["source"] in self._by_source:
            return self._by_source[operation["source"]]
        # A file cannot hide a decision of another project by naming it.
        if uid in self._outer_uids or queries.decision(self._graph, uid):
            return f"{uid.partition('~')[0]}~{locations.digest(self._member.key + uid)}"
        return uid

    def _absent(self) -> list[Decision]:
        """The stored decisions that have no file in this checkout. Where a file cannot be read, its copy stands in."""
        read, survey = self._read, self._survey
        if read["stats"] != survey.files or survey.unlisted:
            return []
        absent = []
        for uid, old in self._stored.items():
            has_a_file = uid in self._in_files or uid in read["unread_uids"] or old["source"] in read["stats"]
            if is_settled(old) and not has_a_file:
                absent.append(old)
        never_shared = git_files.private(self._member.folder, absent)  # these bind all the same, for this user
        return [old for old in absent if old["uid"] not in never_shared]


def _set_aside(old: Decision) -> dict[str, Any]:
    """The decision as a proposal, which binds nobody and supersedes nothing."""
    entry: dict[str, Any] = {**old, "supersedes": [], "details": old["details"] | {"absent": "yes"}}
    if old["status"] != "deprecated":
        entry["stated_status"] = "proposed"
    return entry


def _new_status(old: Decision, now: Decision) -> Status | None:
    """The status that other projects should now see, if it has changed.

    Only a status crosses to other projects, never a teammate's words.
    """
    if old["status"] in ("superseded", "deprecated"):
        is_back = standing(now) == "accepted" and not _chooses_otherwise(old, now)
        return "accepted" if is_back else None
    if old["status"] not in ("accepted", "rejected"):
        return None
    if now["status"] == old["status"]:
        return "superseded" if _chooses_otherwise(old, now) else None
    if now["status"] in ("superseded", "proposed", "retracted"):
        return now["status"]
    return "deprecated"


def _chooses_otherwise(old: Decision, now: Decision) -> bool:
    before = {names.family(choice.option_key) for choice in positions(old, "chose")}
    after = {names.family(choice.option_key) for choice in positions(now, "chose")}
    return bool(before and after) and before.isdisjoint(after)
