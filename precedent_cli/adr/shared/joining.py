"""Joins what a shared project's files say with the store's copies of the same decisions. The files win."""

from collections.abc import Collection
from typing import Any

from precedent_cli.adr.shared import git_files
from precedent_cli.core import fold, names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Operation, Status
from precedent_cli.core.positions import positions
from precedent_cli.core.preview import applied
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


class Joined:
    """A shared project's decisions, from its files and the store together.

    `read` is what `reading.scan` returned. `outer_uids` are taken by the files of the projects above this one.
    `earlier` is the `derived` of the last join. Folding is the slow step, so it is done only for what has changed.
    """

    def __init__(
        self,
        graph: Graph,
        vocabulary: Vocabulary,
        member: Member,
        read: dict[str, Any],
        outer_uids: Collection[str],
        earlier: dict[str, Decision],
    ) -> None:
        self._graph = graph
        self._member = member
        self._outer_uids = outer_uids
        self._stored = member.stored_decisions(graph)
        self.has_stored_copies = bool(self._stored)
        self._by_source = {old["source"]: uid for uid, old in self._stored.items()}
        self._uids = {operation["target"]: self._uid(operation) for operation in read["operations"]}
        self._in_files = set(self._uids.values())

        entries, records = self._from_files(read["operations"])
        absent = self._absent(read)
        entries |= {old["uid"]: _set_aside(old) for old in absent}
        regrets = queries.regrets_in_force(graph)
        surroundings = locations.digest(ascii((member.key, vocabulary.aliases, regrets)))
        # What a record does to others shows without its words, which are many.
        outlines = {uid: {name: record.get(name) for name in _OUTLINE} for uid, record in records.items()}
        self.derived: dict[str, Decision] = {}  # by all that each was derived from
        self.decisions: dict[str, Decision] = {}
        for uid, linked in applied(entries, outlines.values()).items():
            record = records.get(uid)
            version = (outlines[uid], read["stats"][record["source"]]) if record else linked
            inputs = ascii((surroundings, version, linked["stamp"], linked["backlinks"]))
            if inputs not in earlier and record:
                linked["recorded"] = ""
                fold.apply(linked, record | {"id": linked["stamp"].partition(".")[2]})
            self.decisions[uid] = self.derived[inputs] = earlier.get(inputs) or fold.derive(linked, vocabulary, regrets)
        self.absent = {old["uid"]: self.decisions.pop(old["uid"]) | {"supersedes": old["supersedes"]} for old in absent}

    def restated(self) -> dict[str, Status]:
        """The stored decisions that the files put in force or out of it, each with the status that it now has."""
        found: dict[str, Status] = {}
        for uid, old in self._stored.items():
            now = self.decisions.get(uid) or self.absent.get(uid)
            if now and (status := _new_status(old, now)):
                found[uid] = status
        return found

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

    def _absent(self, read: dict[str, Any]) -> list[Decision]:
        """The stored decisions that have no file in this checkout. Where a file cannot be read, its copy stands in."""
        absent = []
        for uid, old in self._stored.items():
            has_a_file = uid in self._in_files or uid in read["unread_uids"] or old["source"] in read["stats"]
            if read["is_whole"] and is_settled(old) and not has_a_file:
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
