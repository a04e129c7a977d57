"""The engine's full-text index, which is SQLite's FTS5 with its BM25."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from precedent_cli.store.graph import Graph

_SEARCH = (
    "CALL fts.search('Decision', '*', $q) YIELD node, score RETURN node.uid AS uid, node.project AS project, score"
)


class Match(NamedTuple):
    uid: str
    project: str
    score: float


def in_the_graph(graph: Graph, expression: str) -> list[Match]:
    """The stored decisions that match, of the projects that may be named. The engine loads each one."""
    matches = _matches(graph.query, expression)
    named = set(graph.gate.named({match.project for match in matches}))
    return [match for match in matches if match.project in named]


def in_texts(texts: Mapping[str, tuple[str, str]], expressions: list[str]) -> list[list[Match]]:
    """The matches of each expression among records that the graph does not index, given by uid as `index_text`."""
    if not texts:
        return [[] for _ in expressions]
    import graphdblite

    nodes = [{"uid": uid, "project": "", "heading": heading, "words": words} for uid, (heading, words) in texts.items()]
    database = graphdblite.Database.open_memory()
    with database.begin_write() as transaction:
        transaction.batch_create_nodes("Decision", nodes)
        transaction.create_fulltext_index_word_multi("Decision", ["heading", "words"])
    return [_matches(database.query, expression) for expression in expressions]


def _matches(query: Callable[[str, dict[str, Any]], list[dict[str, Any]]], expression: str) -> list[Match]:
    return [Match(row["uid"], row["project"], abs(row["score"])) for row in query(_SEARCH, {"q": expression})]
