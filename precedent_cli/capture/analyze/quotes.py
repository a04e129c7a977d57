"""Finds a model's quote in its source, and gives back what really stands there."""

from bisect import bisect_right
from itertools import accumulate

from precedent_cli.core.words import sentences

_FEWEST_LETTERS = 10  # anything shorter is found everywhere, unless it is a whole sentence
_MOST_ADDED = 300


def exact(quote: str, text: str) -> str | None:
    """The quote on one line, if the text holds it, white space aside."""
    is_there = "".join(quote.split()) in "".join(text.split())
    return " ".join(quote.split()) if is_there and len(letters(quote)) >= _FEWEST_LETTERS else None


def whole_sentences(quote: str, text: str) -> str | None:
    """The sentences that hold the quote.

    Models tidy punctuation, case and Markdown, so only letters and digits are compared. They also clip, so the match
    is widened: "use Redis" must not be cut from "I would never use Redis".
    """
    wanted = letters(quote)
    candidates = sentences(text)
    spelt = [letters(sentence) for sentence in candidates]
    if len(wanted) < _FEWEST_LETTERS:
        return candidates[spelt.index(wanted)] if wanted and wanted in spelt else None
    start = "".join(spelt).find(wanted)
    if start < 0:
        return None
    ends = list(accumulate(map(len, spelt)))
    first, last = bisect_right(ends, start), bisect_right(ends, start + len(wanted) - 1)
    found = " ".join(" ".join(candidates[first : last + 1]).split())
    return found if len(found) <= len(quote) + _MOST_ADDED else None


def letters(words: str) -> str:
    """What is left of a text without its case, punctuation and markup."""
    return "".join(filter(str.isalnum, words.casefold()))
