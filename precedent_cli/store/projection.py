"""Folds operations into the graph. Catching up and rebuilding are this one path; a rebuild just starts from nothing."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from precedent_cli.core import fold, names, operations, owners, stances, triggers
from precedent_cli.core.aliases import NAME_KINDS, Vocabulary
from precedent_cli.core.headlines import headline_fields
from precedent_cli.core.index_text import index_text
from precedent_cli.core.model import Node, Operation
from precedent_cli.core.positions import packed, positions
from precedent_cli.store import tallies
from precedent_cli.store.imported_places import place_to_watch
from precedent_cli.store.name_nodes import NameNodes
from precedent_cli.store.tallies import FIELD, MEMBER

if TYPE_CHECKING:
    from precedent_cli.core.stances import Stance
    from precedent_cli.store.nodes import Nodes


class TextToErase(Exception):
    """A purged entry is in the graph. Deleting it would leave its words in free pages, so the graph is made anew."""


# The standing and role of a stance that rejects its option. What a turned-down proposal chose counts as rejected.
_REJECTIONS = (("accepted", "rejected"), ("rejected", "chose"))


class Projection:
    """Applies operations a batch at a time. Each entry that a batch affects is opened, changed and written once."""

    def __init__(self, nodes: Nodes, meta: Node) -> None:
        self._nodes = nodes
        self._meta = meta
        self._vocabulary = Vocabulary(meta.get("aliases"))
        self._name_nodes = NameNodes(nodes, self._vocabulary, meta)
        self._regrets = {regret["uid"]: fold.complete(regret) for regret in nodes.regrets()}
        self._opened: dict[str, tuple[Node, Node]] = {}  # uid -> (as stored, as it now is)

    def apply(self, batch: list[Operation]) -> None:
        for operation in batch:
            self._meta["clock"] = max(self._meta.get("clock", 0), operation["clock"])
            if operation["op"] == "alias":
                self._apply_alias(operation)
            elif operation["op"] == "owner":
                owners.learn(self._meta.setdefault("owners", {}), operation)
            elif operation["op"] in ("tag", "setting"):
                self._name_nodes.describe_project(operation)
            else:
                self._apply_to_entry(operation)
        self._follow_links()
        self._follow_regrets()
        for stored, entry in self._opened.values():
            self._write(stored, entry)
        self._opened = {}
        self._nodes.flush()

    def finish(self) -> None:
        """Stores the tallies and the Meta node, after the last batch."""
        self._name_nodes.settle()
        self._meta["aliases"] = self._vocabulary.rows()
        self._meta["confidential"] = sorted(self._name_nodes.confidential)
        self._meta["forks"] = self._name_nodes.forks
        self._nodes.put("Meta", self._meta)
        self._nodes.flush()

    def _open(self, uid: str) -> Node:
        """The entry as it now is. It will be derived and written again at the end of the batch."""
        if uid not in self._opened:
            stored = self._stored_entry(uid)
            self._opened[uid] = (stored, stored | {"uid": uid})
        return self._opened[uid][1]

    def _stored_entry(self, uid: str) -> Node:
        for label in (*fold.LABELS.values(), fold.STUB):
            if node := self._nodes.get(label, uid):
                return node
        return {}

    def _apply_to_entry(self, operation: Operation) -> None:
        entry = self._open(operation["target"])
        has_words = "recorded" in entry or "edits" in entry
        if operation["op"] == "purge" and has_words:
            raise TextToErase
        if operation["op"] != "purge" and entry.get("purged"):
            self._meta["unscrubbed"] = True
        fold.apply(entry, operation)

    def _apply_alias(self, operation: Operation) -> None:
        """Opens all that a new alias may file elsewhere: what is under its source, or under any earlier target."""
        kind = operation["kind"]
        earlier_targets = self._vocabulary.targets(kind)
        source = self._vocabulary.learn(operation, operations.stamp(operation))
        if source is None:
            return
        keys = {source, *earlier_targets}
        if kind == "project":
            self._open_projects(keys | {operation["to"]})
        elif kind == "tag":
            self._touch_projects_tagged(keys)
        elif kind in NAME_KINDS:
            if kind == "topic":  # an alias that holds on one topic follows that topic to its new name
                keys.add(self._vocabulary.key(kind, operation["to"]))
            for family in set(map(names.family, keys)):
                for stance in self._filed_under(kind, family):
                    self._open(stance.uid)

    def _open_projects(self, keys: set[str]) -> None:
        for key in keys:
            self._name_nodes.touch_project(key)
            self._name_nodes.touch_project(self._vocabulary.project(key))
            for uid in self._nodes.tally("headlines", key).rows():
                self._open(uid)

    def _touch_projects_tagged(self, tag_keys: set[str]) -> None:
        for family in set(map(names.family, tag_keys)):
            for projects in self._nodes.tally("members", family).rows().values():
                for project in projects.split(MEMBER):
                    self._name_nodes.touch_project(project)

    def _filed_under(self, kind: str, family: str) -> list[Stance]:
        return tallies.stances(self._nodes.tally(kind, family).rows())

    def _follow_links(self) -> None:
        """Keeps each entry's `backlinks`, the links that point at it, in step with the opened entries' links."""
        for uid, (stored, entry) in list(self._opened.items()):
            links_now = fold.links(entry)
            for relation, other in fold.links(stored) ^ links_now:
                target = self._open(other)
                backlinks = [link for link in target.get("backlinks", []) if link != [relation, uid]]
                if (relation, other) in links_now:
                    backlinks.append([relation, uid])
                target["backlinks"] = sorted(backlinks)
            if fold.label(stored) != fold.label(entry):  # edges that waited for this node can now be drawn
                for _, source in entry.get("backlinks", []):
                    self._open(source)

    def _follow_regrets(self) -> None:
        """Opens each decision that chose an option which a changed regret names, or named."""
        families: set[str] = set()
        for uid, (stored, entry) in self._opened.items():
            if "Regret" not in (fold.label(stored), fold.label(entry)):
                continue
            before = fold.complete(stored)
            now = fold.complete({})
            self._regrets.pop(uid, None)
            if fold.label(entry) == "Regret":
                now = self._regrets[uid] = fold.derive(entry, self._vocabulary, [])
            if before["positions"] != now["positions"] or stored.get("stamp") != entry.get("stamp"):
                for said in (*positions(before, "regrets"), *positions(now, "regrets")):
                    families.add(names.family(said.option_key))
        for family in families:
            for stance in self._filed_under("option", family):
                if stance.role == "chose" and stance.standing in stances.IN_FORCE:
                    self._open(stance.uid)

    def _write(self, stored: Node, entry: Node) -> None:
        """Replaces what the graph holds of an entry: its node, its edges and its rows in the tallies."""
        uid, label = entry["uid"], fold.label(entry)
        if stored:
            self._count(fold.complete(stored), present=False)
            if fold.label(stored) == label:
                self._nodes.unlink(label, uid)
            else:
                self._nodes.delete(fold.label(stored), uid)
        if label == fold.STUB:
            self._write_stub(entry, was_stored=bool(stored))
            return
        node = fold.derive(entry, self._vocabulary, self._regrets.values())
        node["handle"] = node["id"].casefold()
        if label == "Decision":
            node["heading"], node["words"] = index_text(node)
        if _is_wide(node):
            self._nodes.put(label, node | {"positions": packed(node["positions"])})
        else:
            self._nodes.put(label, node)
        self._count(node, present=True)
        self._name_nodes.link(label, node)
        for relation, other in fold.links(node):
            self._nodes.link(label, uid, relation, "Decision", other)

    def _write_stub(self, entry: Node, *, was_stored: bool) -> None:
        has_content = any(value for name, value in entry.items() if name not in ("uid", "label"))
        if has_content:
            self._nodes.put(fold.STUB, entry | {"label": fold.STUB})
        elif was_stored:
            self._nodes.delete(fold.STUB, entry["uid"])

    def _count(self, node: Any, *, present: bool) -> None:
        """Adds an entry to the tallies, or takes it out."""
        if fold.label(node) == "Regret":
            self._count_stances(stances.regret_stances(node), is_wide=_is_wide(node), present=present)
        elif fold.label(node) == "Decision":
            said = stances.decision_stances(node)
            self._count_stances(said, is_wide=_is_wide(node), present=present)
            self._count_picks(said, node, present=present)
            headline = FIELD.join(headline_fields(node))
            self._nodes.tally("headlines", node["project"]).count(node["uid"], headline, present=present)
            self._count_upkeep(node, present=present)
            self._count_trigger(node, present=present)
            self._meta["decisions"] = self._meta.get("decisions", 0) + (1 if present else -1)
            self._name_nodes.touch_project(node["project"])

    def _count_trigger(self, decision: Any, *, present: bool) -> None:
        if not triggers.has_a_trigger(decision):
            return
        trigger = triggers.trigger_of(decision)
        self._nodes.tally("triggers", decision["project"]).count(decision["uid"], json.dumps(trigger), present=present)
        if triggers.is_lent(decision, trigger):
            self._nodes.tally("lenders", "all").count(decision["project"], decision["uid"], present=present)

    def _count_upkeep(self, decision: Any, *, present: bool) -> None:
        """Files a decision that has a date for review, or came from a file that may change."""
        project = decision["project"]
        if decision["review_by"] and decision["status"] == "accepted":
            self._nodes.tally("reviews", project).count("dated", decision["uid"], present=present)
        if place := place_to_watch(decision):
            self._nodes.tally("imports", project).count(place, decision["recorded"], present=present)

    def _count_stances(self, said: list[Stance], *, is_wide: bool, present: bool) -> None:
        if not said:
            return
        member = tallies.stance_member(said[0])  # one string for all the rows, which a rebuild holds until its end
        for stance in said:
            heading = tallies.stance_heading(stance)
            for kind, key in stance.filed_under().items():
                if not key:
                    continue
                if is_wide:
                    heading = tallies.pointer_heading(stance, kind)
                self._nodes.tally(kind, names.family(key)).count(heading, member, present=present)
            if stance.option_key and (stance.standing, stance.role) in _REJECTIONS:
                rejected = self._nodes.tally("rejected", tallies.rejected_part(stance.option_key))
                rejected.count(stance.option_key + FIELD + stance.option, stance.uid, present=present)

    def _count_picks(self, said: list[Stance], decision: Any, *, present: bool) -> None:
        """Counts what a decision lends to briefs. Those show one line for a topic, so a wide one lends one choice."""
        topics_lent = set()
        for stance in said:
            if not stances.is_lent_in_briefs(stance, decision):
                continue
            if _is_wide(decision) and stance.topic_key in topics_lent:
                continue
            topics_lent.add(stance.topic_key)
            pick = FIELD.join((stance.topic_key, stance.topic, stance.option_key, stance.option))
            self._nodes.tally("picks", stance.project).count(pick, stance.uid, present=present)


def _is_wide(node: Node) -> bool:
    return len(node["positions"]) > tallies.MOST_POSITIONS_FILED
