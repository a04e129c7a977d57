"""Everything on record that bears on a query, best first. `search` and `plan` each take what they need from it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from precedent_cli.core import fold
from precedent_cli.core.index_text import index_text
from precedent_cli.core.model import Decision
from precedent_cli.core.words import words
from precedent_cli.search import scoring, terms
from precedent_cli.search.pool import Pool, outside_the_index

if TYPE_CHECKING:
    from precedent_cli.project.view import View
    from precedent_cli.search.query import Query
    from precedent_cli.search.results import Method


LEAST_POOL = 300
POOL_PER_RESULT = 30
# Of the best score. Below this a record shares only a stray word with the query.
LEAST_SHARE = 1 / 3


class Ranking:
    def __init__(self, view: View, query: Query, limit: int) -> None:
        self._view = view
        self._query = query
        self._terms = terms.parse(query.text, view.vocabulary)
        pool = Pool(view.graph, self._terms, view.depths, max(LEAST_POOL, limit * POOL_PER_RESULT))
        self._narrowed = pool.narrowed
        self._unindexed = outside_the_index(view)
        pages = dict(pool.pages)
        for uid, entry in self._unindexed.items():
            pages[uid] = scoring.Page(*index_text(entry))
        matches = scoring.by_words(self._terms, pages, pool.total + len(self._unindexed), pool.estimates)
        if query.similarities is None:
            self._scores = {uid: match.score for uid, match in matches.items()}
        else:
            self._scores = scoring.with_meaning(matches, query.similarities)
        own: set[str] = set()  # of equal matches, this project's come first
        for depth in range(len(view.lineage)):
            own.update(headline.uid for headline in view.headlines(depth))
        self._order = sorted(self._scores, key=lambda uid: (-self._scores[uid], uid not in own, uid))

    def decisions(self) -> Iterator[tuple[float, Decision]]:
        """Each is loaded when it is reached."""
        for uid in self._order:
            decision = self._view.decision(uid)
            if decision and decision["status"] != "retracted":
                yield self._scores[uid], decision

    def mentions(self, name: str) -> bool:
        """Whether the query shares a term with a name."""
        page = scoring.Page(" ".join(words(name)), "")
        return any(term.count(page.heading) for term in self._terms)

    def regrets(self, least: float) -> list[Any]:
        return self._of_kind("Regret", least)

    def principles(self, least: float) -> list[Any]:
        return self._of_kind("Principle", least)

    def _of_kind(self, label: str, least: float) -> list[Any]:
        """The records of one kind that score at least `least`, best first."""
        found = []
        for uid in self._order:
            entry = self._unindexed.get(uid)
            if entry and fold.label(entry) == label and self._scores[uid] >= least:
                found.append(entry)
        return found

    def method(self) -> Method:
        """How the answer was reached, and what it may have missed."""
        notes = list(self._query.notes)
        if skipped := self._view.graph.skipped_lines():
            notes.append(f"{skipped} journal line(s) could not be read and may bear on this; see `doctor`")
        return {"by_meaning": self._query.similarities is not None, "narrowed": self._narrowed, "notes": notes}
