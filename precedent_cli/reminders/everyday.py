"""How much a word tells, by the lists in `data/everyday_words.txt`."""

import functools
import os

from precedent_cli.core.words import stem
from precedent_cli.system import installation


def rows_of(file_name: str) -> list[str]:
    """The rows of a file in `data`, without its comments."""
    with open(os.path.join(installation.PACKAGE, "data", file_name), encoding="utf-8") as file:
        return [row for row in file.read().splitlines() if row and not row.startswith("#")]


@functools.cache
def listed(kind: str) -> frozenset[str]:
    """The stems of the words that are `empty`, `everyday`, `format` or `routine`."""
    found: list[str] = []
    for row in rows_of("everyday_words.txt"):
        if row.startswith(f"{kind}:"):
            found += map(stem, row.split()[1:])
    return frozenset(found)


def weight(word_stem: str) -> float:
    if word_stem in listed("empty"):
        return 0
    return 0.5 if word_stem in listed("everyday") or word_stem in listed("format") else 1
