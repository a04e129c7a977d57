"""Everything on record that bears on a query, best first. `search` and `plan` each take what they need from it."""

from __future__ import annotations

from precedent_cli import fold
from precedent_cli.errors import UserError
from precedent_cli.rules.index_text import index_text
from precedent_cli.search import scoring, terms
from precedent_cli.search.pool import Pool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from precedent_cli.context import Context
    from precedent_cli.model import Decision, Result
    from precedent_cli.view import View

LEAST_POOL = 300
POOL_PER_RESULT = 30
# Of the best score. Below this a record shares only a stray word with the query.
LEAST_SHARE = 1 / 3


class Query:
    """Make it before opening a view: with meaning on, this runs the model."""

    def __init__(self, context: Context, text: str) -> None:
        self.text = text
        self.similarities: dict[str, float] | None = None
        self.notes: list[str] = []
        if setting := context.settings.get("semantic"):
            try:
                from precedent_cli.search import meaning

                self.similarities, unread = meaning.similarities(context, setting["folder"], text)
            except ImportError:
                self.notes.append("matched by words only: the semantic extra is missing; run `precedent semantic on`")
            except UserError as error:
                self.notes.append(f"matched by words only: {error}")
            else:
                if unread:
                    self.notes.append(f"the model has yet to read {unread} decision(s); `semantic on` finishes that")


class Ranking:
    def __init__(self, view: View, query: Query, limit: int) -> None:
        self._view = view
        self._query = query
        asked = terms.parse(query.text, view.vocabulary)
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

    def regrets(self, least: float) -> list[Any]:
        return self._among("Regret", least)

    def principles(self, least: float) -> list[Any]:
        return self._among("Principle", least)

    def _among(self, label: str, least: float) -> list[Any]:
        entries = {uid: entry for uid, entry in self._unindexed.items() if fold.label(entry) == label}
        return [entries[uid] for uid in self._order if uid in entries and self._scores[uid] >= least]

    def method(self) -> Result:
        """How the answer was reached, and what it may have missed."""
        notes = list(self._query.notes)
        if skipped := self._view.graph.skipped_lines():
            notes.append(f"{skipped} journal line(s) could not be read and may bear on this; see `doctor`")
        return {"by_meaning": self._query.similarities is not None, "narrowed": self._narrowed, "notes": notes}


def outside_the_index(view: View) -> dict[str, Any]:
    """The repository's own ADRs, regrets and principles. The fold gives each of them a decision's fields."""
    others: list[Any] = [*view.regrets(), *view.principles()]
    return {entry["uid"]: entry for entry in others} | view.shared
