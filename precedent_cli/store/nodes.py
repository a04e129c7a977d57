"""Writes to the graph inside one transaction. Every node is found by its label and its indexed `uid`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core.model import Node
from precedent_cli.store.tallies import Tally

if TYPE_CHECKING:
    from graphdblite import WriteTransaction


# For each edge that it draws or deletes, the engine holds copies of the nodes at its ends. So edges are drawn a few at
# a time, and a large node is stripped to its uid until its own edges are done.
MOST_EDGES_AT_ONCE = 1000
LARGE_NODE_CHARACTERS = 20_000

INDEXES = {
    "Decision": ("uid", "handle", "project"),
    # Matching by label alone reads the whole store, so these few are listed through an index on `label`.
    "Regret": ("uid", "label"),
    "Principle": ("uid", "label"),
    "Stub": ("uid", "label"),
    "Project": ("uid", "label", "name", "any_case_key"),
    "Profile": ("uid",),
    "Topic": ("uid",),
    "Option": ("uid",),
    "Tag": ("uid",),
    "Tally": ("uid",),
    "Meta": ("uid",),
}
_MAY_BE_LARGE_AND_LINKED = ("Decision", "Regret", "Principle", "Project")


def create_schema(transaction: WriteTransaction) -> None:
    """Makes the indexes of an empty graph."""
    for label, properties in INDEXES.items():
        for name in properties:
            transaction.create_index(label, name)
    transaction.create_fulltext_index_word_multi("Decision", ["heading", "words"])


def properties(node: Node) -> Node:
    """A node that a query returned, without the engine's own fields."""
    return {name: value for name, value in node.items() if not name.startswith("__")}


class Nodes:
    """Reads and writes the graph's nodes.

    New nodes and edges wait for `flush`: batches are several times faster than single statements.
    """

    def __init__(self, transaction: WriteTransaction, *, empty: bool) -> None:
        self.tallies: dict[str, Tally] = {}  # those that were opened, by uid
        self._transaction = transaction
        self._began_empty = empty  # then the graph holds only the nodes in `_ids`
        self._ids: dict[str, dict[str, int]] = {label: {} for label in INDEXES}  # label -> uid -> the engine's id
        self._new: dict[str, dict[str, Node]] = {}
        self._edges: dict[tuple[str, str, str, str, str], None] = {}
        self._large: set[tuple[str, str]] = set()  # the label and uid of each node that is large in the graph
        self._stripped: dict[tuple[str, str], Node] = {}  # large nodes whose properties wait for `flush`

    def get(self, label: str, uid: str) -> Node | None:
        """A node as it was last put."""
        if waiting := self._stripped.get((label, uid)) or self._new.get(label, {}).get(uid):
            return waiting
        if self._began_empty and uid not in self._ids[label]:
            return None
        rows = self._transaction.query(f"MATCH (n:{label} {{uid: $uid}}) RETURN n", {"uid": uid})
        if not rows:
            return None
        node = rows[0]["n"]
        self._ids[label][uid] = node["__id"]
        if _is_large(label, node):
            self._large.add((label, uid))
        return properties(node)

    def regrets(self) -> list[Node]:
        rows = self._transaction.query("MATCH (n:Regret {label: 'Regret'}) RETURN n")
        return [properties(row["n"]) for row in rows]

    def exists(self, label: str, uid: str) -> bool:
        return uid in self._ids[label] or self.get(label, uid) is not None

    def put(self, label: str, node: Node) -> None:
        """Makes a node, or replaces all its properties. Empty values are left out."""
        uid = node["uid"]
        node = {name: value for name, value in node.items() if value}
        is_in_the_graph = uid not in self._new.get(label, ()) and self.exists(label, uid)
        self._stripped.pop((label, uid), None)
        self._large.discard((label, uid))
        if _is_large(label, node):
            self._stripped[label, uid] = node
            node = {"uid": uid}
        if is_in_the_graph:
            self._set(label, node)
        else:
            self._new.setdefault(label, {})[uid] = node

    def delete(self, label: str, uid: str) -> None:
        """Removes a node and all its edges."""
        self._strip_if_large(label, uid)
        self._stripped.pop((label, uid), None)
        self._ids[label].pop(uid, None)
        self._transaction.execute(f"MATCH (n:{label} {{uid: $uid}}) DETACH DELETE n", {"uid": uid})

    def unlink(self, label: str, uid: str) -> None:
        """Removes the edges that start at a node."""
        self._strip_if_large(label, uid)
        self._transaction.execute(f"MATCH (n:{label} {{uid: $uid}})-[edge]->() DELETE edge", {"uid": uid})

    def link(self, label: str, uid: str, relation: str, to_label: str, to_uid: str) -> None:
        """Draws an edge at the next `flush`, if both its ends exist by then."""
        self._edges[label, uid, relation, to_label, to_uid] = None

    def tally(self, kind: str, subject: str) -> Tally:
        """A tally to read or change. Whoever ends the transaction stores those in `tallies`."""
        uid = f"{kind}:{subject}"
        if uid not in self.tallies:
            stored = self.get("Tally", uid) or {}
            self.tallies[uid] = Tally(stored.get("rows", {}))
        return self.tallies[uid]

    def flush(self) -> None:
        """Writes the nodes and edges that wait."""
        for label, nodes in self._new.items():
            ids = self._transaction.batch_create_nodes(label, list(nodes.values()))
            self._ids[label].update(zip(nodes, ids, strict=True))
        self._new = {}
        self._draw_edges()
        for (label, uid), node in self._stripped.items():
            self._set(label, node)
            self._large.add((label, uid))
        self._stripped = {}

    def _draw_edges(self) -> None:
        by_relation: dict[str, list[tuple[int, int]]] = {}
        for label, uid, relation, to_label, to_uid in self._edges:
            if self.exists(to_label, to_uid):
                self._strip_if_large(to_label, to_uid)
                by_relation.setdefault(relation, []).append((self._ids[label][uid], self._ids[to_label][to_uid]))
        self._edges = {}
        for relation, edges in by_relation.items():
            for start in range(0, len(edges), MOST_EDGES_AT_ONCE):
                self._transaction.batch_create_edges(relation, list(edges[start : start + MOST_EDGES_AT_ONCE]))

    def _strip_if_large(self, label: str, uid: str) -> None:
        if (label, uid) in self._large and (node := self.get(label, uid)):
            self.put(label, node)

    def _set(self, label: str, node: Node) -> None:
        self._transaction.execute(f"MATCH (n:{label} {{uid: $uid}}) SET n = $node", {"uid": node["uid"], "node": node})


def _is_large(label: str, node: Node) -> bool:
    return label in _MAY_BE_LARGE_AND_LINKED and len(repr(node)) > LARGE_NODE_CHARACTERS
