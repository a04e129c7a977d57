"""The stored decisions worth scoring for a query, from the graph's full-text index.

The engine loads every node that a full-text query matches, whatever its LIMIT. So in a large store a sample first
tells how common each term is, and the query is narrowed to the combinations that few decisions hold.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import TYPE_CHECKING, Any

from precedent_cli.core.index_text import SAMPLE_STEP, SAMPLE_WORD
from precedent_cli.search.scoring import Page
from precedent_cli.store import queries

if TYPE_CHECKING:
    from precedent_cli.project.view import View
    from precedent_cli.search.terms import Term
    from precedent_cli.store.graph import Graph


SMALL_STORE = 2000
MOST_COMBINED = 6

_COLUMNS = "RETURN node.uid AS uid, node.heading AS heading, node.words AS words"


class Clause:
    """A full-text query, and what the sample says of it."""

    def __init__(self, query: str, conditions: set[str], sampled: set[int], share: float) -> None:
        self.query = query
        self.conditions = conditions  # the simple queries that it joins
        self.sampled = sampled  # the sampled decisions that it matches, by number
        self.share = share  # the part of the store that it is expected to match

    def __and__(self, other: Clause) -> Clause:
        conditions, sampled = self.conditions | other.conditions, self.sampled & other.sampled
        return Clause(f"{self.query} AND {other.query}", conditions, sampled, self.share * other.share)


class Pool:
    """The decisions that a search ranks.

    `pages` holds every match, or where `narrowed`, up to about `size` of the likeliest and all of `projects`.
    """

    def __init__(self, graph: Graph, terms: list[Term], projects: Iterable[str], size: int) -> None:
        self._graph = graph
        self.total = queries.decision_count(graph)
        self.narrowed = False
        self.estimates = [0] * len(terms)  # how many decisions hold each term, where the pages cannot tell
        self.pages: dict[str, Page] = {}
        asked = [term.expression() for term in terms]
        if terms and self.total > max(SMALL_STORE, size):
            asked = self._narrow(terms, asked, size)
        if asked:
            self.pages |= self._matching(" OR ".join(asked))
        if self.narrowed:
            for project in projects:
                self.pages |= self._pages("MATCH (node:Decision {project: $q})", project)

    def _narrow(self, terms: list[Term], queries_by_term: list[str], size: int) -> list[str]:
        """Queries that between them match about `size` decisions. They stay as they are if that is all they match."""
        sample = self._matching(f'"{SAMPLE_WORD}" AND ({" OR ".join(queries_by_term)})')
        if len(sample) * SAMPLE_STEP <= 2 * size:
            return queries_by_term
        self.narrowed = True
        self.pages = sample
        pages = list(sample.values())
        anywhere = []
        in_heading = []
        for term, query in zip(terms, queries_by_term, strict=True):
            found = {at for at, page in enumerate(pages) if term.count(page.whole)}
            anywhere.append(self._clause(query, {query}, found))
            found = {at for at in found if term.count(pages[at].heading)}
            in_heading.append(self._clause(f"heading:{query}", {query, f"heading:{query}"}, found))
        candidates = [*anywhere, *in_heading, *_combined(anywhere), *_combined(in_heading)]
        chosen = _narrowest(candidates, room=size / SAMPLE_STEP)
        for at, clause in enumerate(anywhere):
            if clause not in chosen:
                self.estimates[at] = len(clause.sampled) * SAMPLE_STEP
        return [f"({clause.query})" for clause in chosen]

    def _clause(self, query: str, conditions: set[str], sampled: set[int]) -> Clause:
        return Clause(query, conditions, sampled, min((len(sampled) + 0.5) * SAMPLE_STEP / self.total, 1))

    def _matching(self, query: str) -> dict[str, Page]:
        return self._pages("CALL fts.search('Decision', '*', $q) YIELD node", query)

    def _pages(self, source: str, parameter: str) -> dict[str, Page]:
        rows = self._graph.query(f"{source} {_COLUMNS}", {"q": parameter})
        return {row["uid"]: Page(row["heading"] or "", row["words"] or "") for row in rows}


def _combined(clauses: list[Clause]) -> list[Clause]:
    """Two and three of the rarest terms together."""
    matching = [clause for clause in clauses if clause.sampled]
    rarest = sorted(matching, key=lambda clause: clause.share)[:MOST_COMBINED]
    combined = []
    for first, second in combinations(rarest, 2):
        combined.append(first & second)
    for first, second, third in combinations(rarest, 3):
        combined.append(first & second & third)
    return combined


def _narrowest(clauses: list[Clause], room: float) -> list[Clause]:
    """Narrowest first, while they match no more than `room` of the sample; then less those that another covers."""
    chosen: list[Clause] = []
    matched: set[int] = set()
    for clause in sorted(clauses, key=lambda clause: clause.share):
        if len(matched | clause.sampled) <= room:
            chosen.append(clause)
            matched |= clause.sampled
    needed = []
    for clause in chosen:
        if not any(other.conditions < clause.conditions for other in chosen):
            needed.append(clause)
    return needed


def outside_the_index(view: View) -> dict[str, Any]:
    """The repository's own ADRs, regrets and principles. The fold gives each of them a decision's fields."""
    others: list[Any] = [*view.regrets(), *view.principles()]
    return {entry["uid"]: entry for entry in others} | view.shared
