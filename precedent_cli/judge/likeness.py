"""Names that look alike. These are only ever suggested; `names` and the table of questions decide what matches."""

from __future__ import annotations

from precedent_cli.core import names
from precedent_cli.core.vocabulary import questions_of
from precedent_cli.core.words import root

_SHORTEST_WITH_A_TYPO = 6
_LONGEST_WITH_A_TYPO = 40


def features(key: str) -> set[str]:
    """A name's stem, question and forms with one letter dropped. Two names are alike if they share one of these."""
    return _written_features(key) | {f"question {question}" for question in questions_of(names.family(key))}


def near(name: str, in_use: dict[str, str], most: int = 5) -> list[str]:
    """The spellings in use (by key) that may be meant by `name`, likeliest first."""
    key = names.key(name)
    own_features, own_stems = _written_features(key), _stems(name)
    scored = []
    for other_key, other in in_use.items():
        score = 0.0
        if not own_features.isdisjoint(_written_features(other_key)):
            score += 2
        if any(word in other.casefold() for word in own_stems):
            other_stems = _stems(other)
            score += len(own_stems & other_stems) / len(own_stems | other_stems)
        if score and not names.closeness(key, other_key):
            scored.append((-score, other))
    return [other for _, other in sorted(scored)[:most]]


def _written_features(key: str) -> set[str]:
    family = names.family(key)
    found = {f"stem {root(family)}"}
    if _SHORTEST_WITH_A_TYPO <= len(family) <= _LONGEST_WITH_A_TYPO:
        found.add(family)
        for at in range(len(family)):
            found.add(family[:at] + family[at + 1 :])
    return found


def _stems(name: str) -> set[str]:
    spaced = name.casefold().replace("-", " ").replace("_", " ").replace("/", " ")
    return {root(word) for word in spaced.split() if len(word) > 2}
