"""Writes to the graph inside one transaction. Every node is found by its label and its indexed `uid`."""

from __future__ import annotations

from precedent_cli.store.tallies import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from graphdblite import WriteTransaction

    from precedent_cli.core.model import Node

MOST_EDGES_AT_ONCE = 1000  # the engine takes several KB for each

INDEXES = {
    "Decision": ("uid", "handle", "project"),
    # Matching by label alone reads the whole store, so these few are listed through an index.
    **dict.fromkeys(("Regret", "Principle", "Stub"), ("uid", "label")),
    "Project": ("uid", "label", "name", "any_case_key"),
    **dict.fromkeys(("Profile", "Topic", "Option", "Tag", "Tally", "Meta"), ("uid",)),
}


def create_schema(transaction: WriteTransaction) -> None:
    for label, properties in INDEXES.items():
        for name in properties:
            transaction.create_index(label, name)
    transaction.create_fulltext_index_word_multi("Decision", ["heading", "words", "context"])


def properties(node: Node) -> Node:
    return {name: value for name, value in node.items() if not name.startswith("__")}


class Nodes:
    """New nodes and edges wait for `flush`: batches are several times faster than single statements."""

    def __init__(self, transaction: WriteTransaction, *, empty: bool) -> None:
        self._transaction = transaction
        self._empty = empty  # a graph that began empty holds only the nodes in `_ids`
        self._ids: dict[str, dict[str, int]] = {label: {} for label in INDEXES}
        self._new: dict[str, dict[str, Node]] = {}
        self._edges: dict[tuple[str, str, str, str, str], None] = {}
        self.tallies: dict[str, Tally] = {}

    def get(self, label: str, uid: str) -> Node | None:
        if uid in self._new.get(label, ()):
            return self._new[label][uid]
        if self._empty and uid not in self._ids[label]:
            return None
        rows = self._transaction.query(f"MATCH (n:{label} {{uid: $uid}}) RETURN n", {"uid": uid})
        if not rows:
            return None
        self._ids[label][uid] = rows[0]["n"]["__id"]
        return properties(rows[0]["n"])

    def regrets(self) -> list[Node]:
        return [properties(row["n"]) for row in self._transaction.query("MATCH (n:Regret {label: 'Regret'}) RETURN n")]

    def exists(self, label: str, uid: str) -> bool:
        return uid in self._ids[label] or self.get(label, uid) is not None

    def put(self, label: str, node: Node) -> None:
        uid, node = node["uid"], {name: value for name, value in node.items() if value}
        if uid in self._ids[label] or (uid not in self._new.get(label, ()) and self.exists(label, uid)):
            self._transaction.execute(f"MATCH (n:{label} {{uid: $uid}}) SET n = $node", {"uid": uid, "node": node})
        else:
            self._new.setdefault(label, {})[uid] = node

    def delete(self, label: str, uid: str) -> None:
        self._ids[label].pop(uid, None)
        self._transaction.execute(f"MATCH (n:{label} {{uid: $uid}}) DETACH DELETE n", {"uid": uid})

    def unlink(self, label: str, uid: str) -> None:
        self._transaction.execute(f"MATCH (n:{label} {{uid: $uid}})-[edge]->() DELETE edge", {"uid": uid})

    def link(self, label: str, uid: str, relation: str, to_label: str, to_uid: str) -> None:
        self._edges[label, uid, relation, to_label, to_uid] = None

    def tally(self, kind: str, subject: str) -> Tally:
        uid = f"{kind}:{subject}"
        if uid not in self.tallies:
            self.tallies[uid] = Tally((self.get("Tally", uid) or {}).get("rows", {}))
        return self.tallies[uid]

    def flush(self) -> None:
        for label, nodes in self._new.items():
            ids = self._transaction.batch_create_nodes(label, list(nodes.values()))
            self._ids[label].update(zip(nodes, ids, strict=True))
        self._new = {}
        pairs: dict[str, list[tuple[int, int]]] = {}
        for label, uid, relation, to_label, to_uid in self._edges:
            if self.exists(to_label, to_uid):
                pairs.setdefault(relation, []).append((self._ids[label][uid], self._ids[to_label][to_uid]))
        self._edges = {}
        for relation, edges in pairs.items():
            for at in range(0, len(edges), MOST_EDGES_AT_ONCE):
                self._transaction.batch_create_edges(relation, list(edges[at : at + MOST_EDGES_AT_ONCE]))
