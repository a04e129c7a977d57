"""What `search` and `plan` are asked, and what answers it: by words, and by meaning where that is on."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict

from precedent_cli.core import fold
from precedent_cli.core.errors import UserError
from precedent_cli.core.gate import is_stand_in
from precedent_cli.core.model import Decision
from precedent_cli.core.words import stems
from precedent_cli.judge import terms
from precedent_cli.judge.ranking import Hit, Ranking
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

READING_SECONDS = 30  # well inside the time that hosts give a tool
LEAST_SHARE = 1 / 3  # of the best score; below this a record shares only a stray word with the query
LEAST_SIMILARITY = 0.15  # a little above what unrelated texts score


class Query:
    """What the user searches for. Make it before opening a view: with meaning on, this runs the model."""

    def __init__(self, context: Context, text: str) -> None:
        self.text = text
        self.similarities: dict[str, float] | None = None
        self.notes: list[str] = []
        if setting := context.settings.get("semantic"):
            try:
                from precedent_cli.search.meaning import Index

                index = Index(context, Path(setting["folder"]))
                index.read_for(READING_SECONDS)
                self.similarities = index.similarities(text)
                if unread := len(index.unread):
                    self.notes.append(f"the model has yet to read {unread} decision(s); `semantic on` finishes that")
            except ImportError:
                self.notes.append("matched by words only: the semantic extra is missing; run `precedent semantic on`")
            except UserError as error:
                self.notes.append(f"matched by words only: {error}")


class Method(TypedDict):
    """How an answer was reached, and what it may have missed."""

    by_meaning: bool
    narrowed: bool  # so many matched that only the likeliest were ranked
    notes: list[str]


class Answers:
    """Everything on record that bears on a query, best first."""

    def __init__(self, view: View, query: Query) -> None:
        self._view = view
        self._query = query
        self._terms = terms.parse(query.text, view.vocabulary)
        self._ranking = Ranking(view, self._terms)
        if query.similarities is not None:
            self._add_meaning(query.similarities)

    def _add_meaning(self, similarities: dict[str, float]) -> None:
        """Meaning leads. A stray shared word misleads more often than not, so words count as they near the query."""
        hits = self._ranking.hits
        for hit in hits.values():
            hit.score = max(similarities.get(hit.uid, hit.score), 0) + hit.score * hit.coverage**3
        for uid, similarity in similarities.items():
            if similarity >= LEAST_SIMILARITY and uid not in hits:
                hits[uid] = Hit(uid, "")
                hits[uid].score = similarity

    def decisions(self) -> Iterator[tuple[float, Decision]]:
        for hit, record in self._ranking.records():
            # Meaning is matched across the whole store, and a record that is held back must not answer to its words.
            if fold.label(record) == "Decision" and not is_stand_in(record["project"]):
                yield hit.score, record

    def others(self, label: str, least: float) -> list[Any]:
        """Each Regret or Principle that scores at least `least`."""
        found = []
        for hit in self._ranking.best_first():
            record = self._ranking.unindexed.get(hit.uid)
            if record and fold.label(record) == label and hit.score >= least:
                found.append(record)
        return found

    def mentions(self, name: str) -> bool:
        """Whether the query shares a term with a name."""
        return any(term.is_in(" ".join(stems(name))) for term in self._terms)

    def method(self) -> Method:
        notes = list(self._query.notes)
        if skipped := self._view.graph.skipped_lines():
            notes.append(f"{skipped} journal line(s) could not be read and may bear on this; see `doctor`")
        by_meaning = self._query.similarities is not None
        return {"by_meaning": by_meaning, "narrowed": self._ranking.is_narrowed, "notes": notes}
