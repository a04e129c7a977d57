"""Stemming for an index that holds whole words."""

from __future__ import annotations

import snowballstemmer

# Below this length a prefix matches too many strangers (`red*` for redis), so the endings are listed instead.
_SHORTEST_PREFIX = 5
_ENDINGS = ("", "e", "s", "es", "ed", "ing", "ings", "y", "ies", "ied", "ying", "ly", "ely", "ful", "ness", "ment")

_stems: dict[str, str] = {}


def stem(word: str) -> str:
    if word not in _stems:
        _stems[word] = snowballstemmer.stemmer(_language(word)).stemWord(word)
    return _stems[word]


def prefix(word: str) -> str:
    """What every form of the word starts with: `polic` for policy and policies, `stor` for store and storing."""
    shared = stem(word)
    while not word.startswith(shared):
        shared = shared[:-1]
    shared = shared or word
    return shared[:-1] if len(shared) > 2 and shared[-1] in "eiy" else shared


def patterns(word: str) -> list[str]:
    """Full-text patterns that between them find the word's forms."""
    start = prefix(word)
    if len(start) >= _SHORTEST_PREFIX or not word.isascii():
        return [f'"{start}"*']
    forms = {word}
    for base in (start, start + start[-1], stem(word)):
        forms.update(base + ending for ending in _ENDINGS)
    return [f'"{form}"' for form in sorted(forms) if stem(form) == stem(word)]


def _language(word: str) -> str:
    if "\u0400" <= word < "\u0500":
        return "russian"
    return "greek" if "\u0370" <= word < "\u0400" else "english"
