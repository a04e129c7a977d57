"""The one ranking of which records bear on some words, behind `check`, `plan`, `search` and the prompt hook.

The engine scores each term by BM25. The graph's index lacks regrets, principles and a team's files, so those get an
index of their own, and each term's scores are scaled to its best match to make the two comparable.
"""

import marshal
import os
import zlib
from collections.abc import Callable, Iterator
from math import log
from typing import Any

from precedent_cli.core.index_text import SAMPLE_STEP, SAMPLE_WORD, index_text
from precedent_cli.judge.terms import Term
from precedent_cli.project.view import View
from precedent_cli.store import full_text, queries
from precedent_cli.store.full_text import Match
from precedent_cli.system import cache, locations

# The engine loads every decision that matches. A term with more than this is asked for only beside rarer ones.
MOST_MATCHES = 600
MOST_COMMON_TERMS = 3
_IN_PASSING = 0.7  # the most that a term is worth, of its best, where it is not in a record's heading


class Hit:
    """How well one record fits. `score` runs from 0 to 1, and so does `coverage`, the weight of the terms it has."""

    def __init__(self, uid: str, project: str) -> None:
        self.uid = uid
        self.project = project  # empty for what the graph does not index
        self.score = self.coverage = 0.0
        self.terms: set[Term] = set()


class Ranking:
    """`admits` picks the projects whose stored decisions count. Regrets, principles and the team's files always do."""

    def __init__(self, view: View, terms: list[Term], admits: Callable[[str], bool] = bool) -> None:
        self._view = view
        self._admits = admits
        self.unindexed = outside_the_index(view)
        self.is_narrowed = False
        self.hits: dict[str, Hit] = {}
        stored, counts = self._stored_matches(terms)
        texts = {}
        for uid, (heading, rest) in _index_texts(view, self.unindexed).items():
            whole = f"{heading} {rest}"
            if any(term.is_in(whole) for term in terms):
                texts[uid] = heading, rest
        others = full_text.in_texts(texts, [term.expression() for term in terms])
        total = queries.decision_count(view.graph) + len(self.unindexed)
        weights = [_rarity(counts[term] + len(found), total) for term, found in zip(terms, others, strict=True)]
        for term, weight, found in zip(terms, weights, others, strict=True):
            self._add(term, weight / sum(weights), stored.get(term, []), 1)
            is_in_a_heading = any(term.is_in(texts[match.uid][0]) for match in found)
            self._add(term, weight / sum(weights), found, 1 if is_in_a_heading else _IN_PASSING)

    def best_first(self) -> list[Hit]:
        """Of equal matches, this project's come first."""
        return sorted(self.hits.values(), key=lambda hit: (-hit.score, hit.project not in self._view.depths, hit.uid))

    def records(self) -> Iterator[tuple[Hit, Any]]:
        """Each hit with its decision, regret or principle, which is loaded when it is reached."""
        for hit in self.best_first():
            record = self._view.decision(hit.uid) or self.unindexed.get(hit.uid)
            if record and record["status"] != "retracted":
                yield hit, record

    def _add(self, term: Term, weight: float, matches: list[Match], most: float) -> None:
        best = max((match.score for match in matches), default=0) or 1
        for match in matches:
            if match.uid not in self.hits:
                self.hits[match.uid] = Hit(match.uid, match.project)
            hit = self.hits[match.uid]
            hit.score += weight * most * match.score / best
            hit.coverage += weight
            hit.terms.add(term)

    def _stored_matches(self, terms: list[Term]) -> tuple[dict[Term, list[Match]], dict[Term, int]]:
        """The admitted matches of each term, and about how many decisions hold it."""
        counts = {term: self._estimate(term.expression()) for term in terms}
        rare = [term for term in terms if counts[term] <= MOST_MATCHES]
        common = sorted((term for term in terms if term not in rare), key=counts.__getitem__)
        found = {}
        for term in rare:
            found[term], counts[term] = self._admitted(term.expression())
        beside = " OR ".join(term.expression() for term in rare if found[term])
        for term in common[:MOST_COMMON_TERMS]:
            found[term], _ = self._admitted(f"{term.expression()} AND ({beside})" if beside else term.expression())
        # A stray match of a rare word must not hide the records that have two of the common ones.
        both = " AND ".join(term.expression() for term in common[:2])
        if beside and len(common) > 1 and self._estimate(both) <= MOST_MATCHES:
            with_both, _ = self._admitted(both)
            for term in common[:2]:
                found[term] = list({match.uid: match for match in with_both + found[term]}.values())
        self.is_narrowed = bool(common and beside) or len(common) > MOST_COMMON_TERMS
        return found, counts

    def _estimate(self, expression: str) -> int:
        if queries.decision_count(self._view.graph) <= MOST_MATCHES:
            return 0
        return SAMPLE_STEP * len(full_text.in_the_graph(self._view.graph, f'"{SAMPLE_WORD}" AND {expression}'))

    def _admitted(self, expression: str) -> tuple[list[Match], int]:
        matches = full_text.in_the_graph(self._view.graph, expression)
        admitted = [match for match in matches if self._admits(match.project) and match.uid not in self.unindexed]
        return admitted, len(matches)


def outside_the_index(view: View) -> dict[str, Any]:
    """The repository's own ADRs, regrets and principles. The fold gives each of them a decision's fields."""
    others: list[Any] = [*view.regrets(), *view.principles()]
    return {record["uid"]: record for record in others} | view.shared


def _index_texts(view: View, records: dict[str, Any]) -> dict[str, tuple[str, str]]:
    """Each record's `index_text`. Stemming a team's files is slow, so each is kept under a checksum of its fields."""
    path = os.path.join(view.workspace.derived, f"index-texts-{locations.digest(view.folder)}")
    kept: dict[tuple[str, int], tuple[str, str]] = cache.load(path, None) or {}
    texts = {}
    for uid, record in records.items():
        key = uid, zlib.crc32(marshal.dumps(record, 2))  # later versions write equal values in several ways
        texts[key] = kept.get(key) or index_text(record)
    if view.shared and texts.keys() != kept.keys():
        cache.save(path, None, texts)
    return {uid: text for (uid, _), text in texts.items()}


def _rarity(holders: int, total: int) -> float:
    """BM25's weight of a term."""
    return log(1 + (max(total - holders, 0) + 0.5) / (holders + 0.5))
