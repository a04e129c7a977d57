"""How well a decision's words answer a query (BM25F), and how that joins with its likeness in meaning."""

from __future__ import annotations

from math import log
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from precedent_cli.search.terms import Term


HEADING_WEIGHT = 3
LEAST_SIMILARITY = 0.15  # a little above what unrelated texts score

# BM25's customary k1 and b.
_SATURATION = 1.2
_LENGTH_EFFECT = 0.75


class Page:
    """A decision's indexed text, padded so that every word has a space on each side."""

    __slots__ = ("heading", "whole")

    def __init__(self, heading: str, words: str) -> None:
        self.heading = f" {heading} "
        self.whole = f" {heading}  {words} "


class Match:
    """How well a decision's words fit a query.

    Both run from 0 to 1. `coverage` is the part of the query that is there at all, rare terms counting more.
    """

    __slots__ = ("coverage", "score")

    def __init__(self) -> None:
        self.score = self.coverage = 0.0


def by_words(terms: list[Term], pages: dict[str, Page], total: int, estimates: list[int]) -> dict[str, Match]:
    """The pages that hold any term. `estimates` counts each term's decisions where `pages` does not hold them all."""
    if not pages:
        return {}
    usual_length = sum(len(page.whole) for page in pages.values()) / len(pages)
    counts = []
    weights = []
    for term, estimate in zip(terms, estimates, strict=True):
        counts.append(_counts(term, pages))
        weights.append(_rarity(max(len(counts[-1]), estimate), total))
    matches: dict[str, Match] = {}
    for term, found, weight in zip(terms, counts, weights, strict=True):
        share = weight / sum(weights)
        for uid, count in found.items():
            if uid not in matches:
                matches[uid] = Match()
            page = pages[uid]
            frequency = count / (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(page.whole) / usual_length)
            if term.count(page.heading):
                frequency += HEADING_WEIGHT
            matches[uid].score += share * frequency / (frequency + _SATURATION)
            matches[uid].coverage += share
    return matches


def _counts(term: Term, pages: dict[str, Page]) -> dict[str, int]:
    """How often the term occurs in each page that holds it."""
    counts = {}
    for uid, page in pages.items():
        if count := term.count(page.whole):
            counts[uid] = count
    return counts


def with_meaning(matches: dict[str, Match], similarities: dict[str, float]) -> dict[str, float]:
    """Each decision's score, from its words and its meaning together.

    Meaning leads. A stray shared word misleads more often than not, so words count as they near the whole query.
    """
    scores = {uid: similarity for uid, similarity in similarities.items() if similarity >= LEAST_SIMILARITY}
    for uid, match in matches.items():
        scores[uid] = max(similarities.get(uid, match.score), 0) + match.score * match.coverage**3
    return scores


def _rarity(holders: int, total: int) -> float:
    return log(1 + (max(total - holders, 0) + 0.5) / (holders + 0.5))
