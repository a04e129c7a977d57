"""The words of records in other languages than English, from `data/adr_words.toml`."""

import re
import tomllib
import unicodedata
from pathlib import Path

from precedent_cli.core.words import is_unspaced

_TABLE = Path(__file__).parents[2] / "data" / "adr_words.toml"
LANGUAGES: dict[str, dict[str, str]] = tomllib.loads(_TABLE.read_text(encoding="utf-8"))


def phrases(*keys: str) -> list[str]:
    """Every language's phrases under these keys, longest first, each also as typed without its accents."""
    found: set[str] = set()
    for language in LANGUAGES.values():
        for key in keys:
            if key in language:
                for phrase in language[key].split(", "):
                    found.update((phrase, _without_accents(phrase)))
    return sorted(found, key=lambda phrase: (-len(phrase), phrase))


def pattern(*keys: str) -> str:
    """A regular expression for any of those phrases. They hold only letters and spaces, so none needs escaping."""
    return "|".join(phrases(*keys))


def in_a_sentence(key: str) -> str:
    """A regular expression that finds one of the phrases as a whole word."""
    spaced, unspaced = [], []
    for phrase in phrases(key):
        if is_unspaced(phrase):  # `\b` finds no edge there
            unspaced.append(phrase)
        else:
            spaced.append(phrase)
    return "|".join([rf"\b(?:{'|'.join(spaced)})\b", *unspaced])


def month_numbers() -> dict[str, int]:
    numbers = {}
    for language in LANGUAGES.values():
        if "months" in language:
            for number, name in enumerate(language["months"].split(", "), 1):
                numbers[name] = numbers[_without_accents(name)] = number
    return numbers


def _without_accents(phrase: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", phrase))
    return bare if bare.isascii() else phrase
