"""Everything on record that bears on a query, best first. `search` and `plan` each take what they need from it."""

from __future__ import annotations

from precedent_cli.core import fold
from precedent_cli.core.index_text import index_text, words
from precedent_cli.features.search import scoring, terms
from precedent_cli.features.search.pool import Pool, outside_the_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from precedent_cli.core.model import Decision
    from precedent_cli.features.search.query import Query
    from precedent_cli.features.search.results import Method
    from precedent_cli.project.view import View


LEAST_POOL = 300
POOL_PER_RESULT = 30
# Of the best score. Below this a record shares only a stray word with the query.
LEAST_SHARE = 1 / 3


class Ranking:
    def __init__(self, view: View, query: Query, limit: int) -> None:
        self._view = view
        self._query = query
        self._terms = asked = terms.parse(query.text, view.vocabulary)
        pool = Pool(view.graph, asked, view.depths, max(LEAST_POOL, limit * POOL_PER_RESULT))
        self._narrowed = pool.narrowed
        self._unindexed = unindexed = outside_the_index(view)
        pages = pool.pages | {uid: scoring.Page(*index_text(entry)) for uid, entry in unindexed.items()}
        matches = scoring.by_words(asked, pages, pool.total + len(unindexed), pool.estimates)
        if query.similarities is None:
            self._scores = {uid: match.score for uid, match in matches.items()}
        else:
            self._scores = scoring.with_meaning(matches, query.similarities)
        own = {card.uid for depth in range(len(view.lineage)) for card in view.cards(depth)}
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
        return self._among("Regret", least)

    def principles(self, least: float) -> list[Any]:
        return self._among("Principle", least)

    def _among(self, label: str, least: float) -> list[Any]:
        entries = {uid: entry for uid, entry in self._unindexed.items() if fold.label(entry) == label}
        return [entries[uid] for uid in self._order if uid in entries and self._scores[uid] >= least]

    def method(self) -> Method:
        """How the answer was reached, and what it may have missed."""
        notes = list(self._query.notes)
        if skipped := self._view.graph.skipped_lines():
            notes.append(f"{skipped} journal line(s) could not be read and may bear on this; see `doctor`")
        return {"by_meaning": self._query.similarities is not None, "narrowed": self._narrowed, "notes": notes}
