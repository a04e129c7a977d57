"""Folds operations into the graph. Catching up and rebuilding are this one path; a rebuild just starts from nothing."""

from __future__ import annotations

from precedent_cli.core import fold, names, operations
from precedent_cli.core.aliases import NAME_KINDS, Vocabulary
from precedent_cli.core.index_text import context_text, index_text
from precedent_cli.core.positions import Position
from precedent_cli.core.verdicts import stances
from precedent_cli.store import tallies
from precedent_cli.store.name_nodes import Hubs
from precedent_cli.store.tallies import FIELD, MEMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from precedent_cli.core.model import Node, Operation
    from precedent_cli.store.nodes import Nodes


class TextToErase(Exception):
    """A purged entry is in the graph. Deleting it would leave its words in free pages, so the graph is made anew."""


class Projection:
    def __init__(self, nodes: Nodes, meta: Node) -> None:
        self._nodes = nodes
        self._meta = meta
        self._vocabulary = Vocabulary(meta.get("aliases"))
        self._hubs = Hubs(nodes, self._vocabulary)
        self._regrets = {regret["uid"]: fold.complete(regret) for regret in nodes.regrets()}
        self._open: dict[str, tuple[Node, Node]] = {}  # uid -> (as stored, as it now is)

    def apply(self, batch: list[Operation]) -> None:
        for operation in batch:
            self._meta["clock"] = max(self._meta.get("clock", 0), operation["clock"])
            if operation["op"] == "alias":
                self._rename(operation)
            elif operation["op"] in ("tag", "setting"):
                self._hubs.describe_project(operation)
            else:
                self._fold(operation)
        self._follow_links()
        self._follow_regrets()
        for stored, entry in self._open.values():
            self._write(stored, entry)
        self._open = {}
        self._nodes.flush()

    def finish(self) -> None:
        self._hubs.settle()
        self._meta["aliases"] = self._vocabulary.rows()
        self._nodes.put("Meta", self._meta)
        self._nodes.flush()

    def _entry(self, uid: str) -> Node:
        if uid not in self._open:
            found = (self._nodes.get(label, uid) for label in (*fold.LABELS.values(), fold.STUB))
            stored = next(filter(None, found), {})
            self._open[uid] = (stored, stored | {"uid": uid})
        return self._open[uid][1]

    def _fold(self, operation: Operation) -> None:
        entry = self._entry(operation["target"])
        if operation["op"] == "purge" and ("recorded" in entry or "edits" in entry):
            raise TextToErase
        if operation["op"] != "purge" and entry.get("purged"):
            self._meta["unscrubbed"] = True
        fold.apply(entry, operation)

    def _rename(self, operation: Operation) -> None:
        """Opens all that a new alias may file elsewhere: what is under its source, or under any earlier target."""
        kind = operation["kind"]
        earlier = self._vocabulary.targets(kind)
        source = self._vocabulary.learn(operation, operations.stamp(operation))
        if source is None:
            return
        if kind == "project":
            for project in {source, operation["to"], *earlier}:
                self._hubs.touch_project(project)
                self._hubs.touch_project(self._vocabulary.project(project))
                for uid in self._nodes.tally("cards", project).rows():
                    self._entry(uid)
        elif kind in NAME_KINDS:
            # An alias that holds on one topic follows that topic to its new name.
            renamed = [self._vocabulary.key(kind, operation["to"])] if kind == "topic" else []
            for family in {names.family(key) for key in (source, *earlier, *renamed)}:
                if kind == "tag":
                    for projects in self._nodes.tally("members", family).rows().values():
                        for project in projects.split(MEMBER):
                            self._hubs.touch_project(project)
                else:
                    for stance in tallies.stances(self._nodes.tally(kind, family).rows()):
                        self._entry(stance.uid)

    def _follow_links(self) -> None:
        for uid, (stored, entry) in list(self._open.items()):
            before, now = fold.links(stored), fold.links(entry)
            for relation, other in before ^ now:
                target = self._entry(other)
                kept = [link for link in target.get("backlinks", []) if link != [relation, uid]]
                target["backlinks"] = sorted([*kept, [relation, uid]] if (relation, other) in now else kept)
            if fold.label(stored) != fold.label(entry):  # edges that waited for this node can now be drawn
                for _, source in entry.get("backlinks", []):
                    self._entry(source)

    def _follow_regrets(self) -> None:
        families: set[str] = set()
        for uid, (stored, entry) in self._open.items():
            if "Regret" in (fold.label(stored), fold.label(entry)):
                self._regrets.pop(uid, None)
                if fold.label(entry) == "Regret":
                    self._regrets[uid] = fold.derive(entry, self._vocabulary, [])
                before, now = stored.get("positions", []), self._regrets.get(uid, {}).get("positions", [])
                if (before, stored.get("stamp")) != (now, entry.get("stamp")):
                    for position in map(Position, (*before, *now)):
                        if position.role == "regrets":
                            families.add(names.family(position.option_key))
        for family in families:
            for stance in tallies.stances(self._nodes.tally("option", family).rows()):
                if stance.role == "chose" and stance.standing in stances.IN_FORCE:
                    self._entry(stance.uid)

    def _write(self, stored: Node, entry: Node) -> None:
        uid, label = entry["uid"], fold.label(entry)
        if stored:
            self._count(fold.complete(stored), present=False)
            if fold.label(stored) == label:
                self._nodes.unlink(label, uid)
            else:
                self._nodes.delete(fold.label(stored), uid)
        if label == fold.STUB:
            if any(value for name, value in entry.items() if name not in ("uid", "label")):
                self._nodes.put(label, entry | {"label": label})
            elif stored:
                self._nodes.delete(label, uid)
            return
        node = fold.derive(entry, self._vocabulary, self._regrets.values())
        node["handle"] = node["id"].casefold()
        if label == "Decision":
            node["heading"], node["words"] = index_text(node)
            node["context"] = context_text(node)
        self._nodes.put(label, node)
        self._count(node, present=True)
        self._hubs.link(label, node)
        for relation, other in fold.links(node):
            self._nodes.link(label, uid, relation, "Decision", other)

    def _count(self, node: Any, *, present: bool) -> None:
        """Adds an entry to the tallies, or takes it out."""
        label, tally = fold.label(node), self._nodes.tally
        if label not in ("Decision", "Regret"):
            return
        for stance in stances.decision_stances(node) if label == "Decision" else stances.regret_stances(node):
            heading, member = tallies.stance_row(stance)
            for kind, key in stance.filed_under().items():
                if key:
                    tally(kind, names.family(key)).count(heading, member, present)
            if (stance.standing, stance.role) == ("accepted", "chose") and stance.topic_key and stance.option_key:
                pick = FIELD.join((stance.topic_key, stance.topic, stance.option_key, stance.option))
                tally("picks", stance.project).count(pick, stance.uid, present)
        if label == "Decision":
            self._meta["decisions"] = self._meta.get("decisions", 0) + (1 if present else -1)
            tally("cards", node["project"]).count(node["uid"], FIELD.join(stances.card_fields(node)), present)
            self._hubs.touch_project(node["project"])
