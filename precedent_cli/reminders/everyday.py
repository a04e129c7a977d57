"""How much a word tells, by the lists in `data/everyday_words.txt`."""

import os
from functools import cache

from precedent_cli.core import questions, vocabulary
from precedent_cli.core.words import words
from precedent_cli.reminders.stems import stem

EVERYDAY_WEIGHT = 0.5  # any other word weighs 1


def rows_of(file_name: str) -> list[str]:
    """The lines of a data file, without its comments."""
    with open(os.path.join(os.path.dirname(questions.TABLE), file_name), encoding="utf-8") as file:
        return [row for row in file.read().splitlines() if row and not row.startswith("#")]


@cache
def _listed(kind: str) -> frozenset[str]:
    found = []
    for row in rows_of("everyday_words.txt"):
        if row.startswith(f"{kind}: "):
            found += row.split()[1:]
    return frozenset(found)


@cache
def _listed_stems(kind: str) -> frozenset[str]:
    return frozenset(map(stem, _listed(kind)))


@cache
def opposites() -> list[tuple[list[str], list[str]]]:
    """Pairs of what a title may say, and what a prompt says to ask for the reverse."""
    pairs = []
    for row in rows_of("everyday_words.txt"):
        if row.startswith("opposite: "):
            left, _, right = row.removeprefix("opposite: ").partition(">")
            pairs.append((left.rstrip("<").split(), right.split()))
            if left.endswith("<"):
                pairs.append((right.split(), left.rstrip("<").split()))
    return pairs


def all_stems(phrase: str) -> list[str]:
    return [stem(word) for word in words(phrase)]


def telling_stems(text: str) -> list[str]:
    """The stems of the words that say something, each once."""
    found = dict.fromkeys(stem(word) for word in words(text) if len(word) > 1 and not word.isdigit())
    return [each for each in found if each not in _listed_stems("empty")]


def weights(text: str) -> dict[str, float]:
    found = {}
    for each in telling_stems(text):
        found[each] = EVERYDAY_WEIGHT if is_everyday(each) else 1.0
    return found


def is_everyday(word_stem: str) -> bool:
    return word_stem in _listed_stems("everyday")


def common_stems() -> frozenset[str]:
    return _listed_stems("empty") | _listed_stems("everyday")


def is_a_format(name: str) -> bool:
    """Whether it is a format or a protocol, with at most everyday words around it: "JSON", "plain CSV files"."""
    others = [word for word in words(name) if word not in _listed("format")]
    if len(others) == len(words(name)):
        return False
    return all(map(is_everyday, telling_stems(" ".join(others))))


def says_nothing(stems: list[str]) -> bool:
    return _listed_stems("empty").issuperset(stems)


def is_routine(stems: list[str]) -> bool:
    """Whether it is asked for all day, like a test."""
    return _listed_stems("routine").issuperset(stems)


def is_common(spelling: str) -> bool:
    """Whether people who talk about code use these words without meaning an option."""
    word = spelling.lower().strip()
    if " " in word:
        return says_nothing(all_stems(word))
    if len(word) == 1 or word.isdigit() or _is_listed(word):
        return True
    is_known = bool(vocabulary.options_named(word))
    if is_known and not vocabulary.is_plain_word(word):
        return False
    is_a_topic = not is_known and bool(vocabulary.questions_of(word))
    return is_a_topic or any(_is_listed(word.removesuffix(ending)) for ending in ("s", "es", "ed", "ing"))


def _is_listed(word: str) -> bool:
    return word in _listed("empty") or word in _listed("everyday")
