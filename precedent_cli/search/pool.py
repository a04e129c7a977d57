"""The stored decisions worth scoring for a query, from the graph's full-text index.

The engine loads every node that a full-text query matches, whatever its LIMIT. So in a large store a sample first
tells how common each term is, and the query is narrowed to the combinations that few decisions hold.
"""

from __future__ import annotations

from itertools import combinations

from precedent_cli.rules.index_text import SAMPLE_STEP, SAMPLE_WORD
from precedent_cli.search.scoring import Page
from precedent_cli.store import queries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from precedent_cli.search.terms import Term
    from precedent_cli.store.graph import Graph

    Clause = tuple[float, str, set[int]]  # the share of decisions expected to match, the query, the sampled matches

SMALL_STORE = 2000
MOST_COMBINED = 6

_COLUMNS = "RETURN node.uid AS uid, node.heading AS heading, node.words AS words"


class Pool:
    """`pages` holds every match, or where `narrowed`, about `size` of the likeliest and all of `projects`."""

    def __init__(self, graph: Graph, terms: list[Term], projects: Iterable[str], size: int) -> None:
        self._graph = graph
        self.total = queries.decision_count(graph)
        self.narrowed = False
        self.estimates = [0] * len(terms)  # how many decisions hold each term, where the pages cannot tell
        self.pages: dict[str, Page] = {}
        clauses = [term.expression() for term in terms]
        if terms and self.total > max(SMALL_STORE, size):
            clauses = self._narrow(terms, size)
        if clauses:
            self.pages |= self._matching(" OR ".join(clauses))
        if self.narrowed:
            for project in projects:
                self.pages |= self._pages("MATCH (node:Decision {project: $q})", project)

    def _narrow(self, terms: list[Term], size: int) -> list[str]:
        sampled = self._matching(" AND ".join([f'"{SAMPLE_WORD}"', f"({' OR '.join(t.expression() for t in terms)})"]))
        sample = list(sampled.values())
        if len(sample) * SAMPLE_STEP <= size:
            return [term.expression() for term in terms]
        self.narrowed, self.pages = True, sampled
        anywhere = [self._clause(term.expression(), term, [page.whole for page in sample]) for term in terms]
        headed = [self._clause(f"heading:{t.expression()}", t, [page.heading for page in sample]) for t in terms]
        chosen = _within(size / SAMPLE_STEP, sorted([*anywhere, *headed, *_combined(anywhere)], key=lambda c: c[:2]))
        self.estimates = [0 if query in chosen else len(found) * SAMPLE_STEP for _, query, found in anywhere]
        return chosen

    def _clause(self, query: str, term: Term, texts: list[str]) -> Clause:
        found = {at for at, text in enumerate(texts) if term.count(text)}
        return (len(found) + 0.5) * SAMPLE_STEP / self.total, query, found

    def _matching(self, query: str) -> dict[str, Page]:
        return self._pages("CALL fts.search('Decision', '*', $q) YIELD node", query)

    def _pages(self, source: str, parameter: str) -> dict[str, Page]:
        rows = self._graph.query(f"{source} {_COLUMNS}", {"q": parameter})
        return {row["uid"]: Page(row["heading"] or "", row["words"] or "") for row in rows}


def _combined(clauses: list[Clause]) -> list[Clause]:
    """Two and three of the rarest terms together."""
    rarest = sorted((clause for clause in clauses if clause[2]), key=lambda clause: clause[:2])[:MOST_COMBINED]
    combined = []
    for group in (*combinations(rarest, 2), *combinations(rarest, 3)):
        share = 1.0
        for clause in group:
            share *= min(clause[0], 1)
        query = " AND ".join(clause[1] for clause in group)
        combined.append((share, f"({query})", set.intersection(*(clause[2] for clause in group))))
    return combined


def _within(room: float, clauses: list[Clause]) -> list[str]:
    """Each clause in turn, unless together they would match too much of the sample."""
    chosen: list[str] = []
    matched: set[int] = set()
    for _, query, found in clauses:
        if len(matched | found) <= room:
            chosen.append(query)
            matched |= found
    return chosen
