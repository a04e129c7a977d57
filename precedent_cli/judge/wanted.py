"""A name to look for in prose, both through the full-text index and sentence by sentence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from precedent_cli.core import vocabulary
from precedent_cli.core.words import words

MOST_SENTENCE_CHARACTERS = 300

_ASCII = bytes(range(128))
_PUNCTUATION = "\u2022\u2018\u2019\u201c\u201d\u2013\u2014\u2026\u2192\u00a0"  # bullets, quotes, dashes and the like


class Wanted:
    """What to look for in a text.

    It matches any of `phrases` word for word, or `loose_words` in any form and order: all, or `least` of them.
    """

    def __init__(self, phrases: Sequence[str], loose_words: Sequence[str] = (), least: int = 0) -> None:
        self.phrases = list(dict.fromkeys(filter(None, phrases)))
        self.stems = set(map(_root, loose_words))
        self._least = least or len(self.stems)
        self._starts = [_start_of_every_form(word) for word in loose_words]
        self._clues = [max(phrase.split(), key=len) for phrase in self.phrases] + self._starts

    def expression(self) -> str:
        """The query for the full-text index. The words hold only letters and digits."""
        alternatives = [f'"{phrase}"' for phrase in self.phrases]
        terms = [f'"{start}"*' for start in self._starts]
        if self._least < len(self.stems):  # the index is asked for any two, and the sentence is checked for the rest
            for at, term in enumerate(terms):
                alternatives += [f"({term} AND {other})" for other in terms[:at]]
        elif terms:
            alternatives.append("(" + " AND ".join(terms) + ")")
        return "(" + " OR ".join(alternatives) + ")"

    def sentence_in(self, text: str) -> str:
        """The first sentence of a text that holds the name, or nothing."""
        if not self._may_be_in(text):
            return ""
        for sentence in _sentences(text):
            if self._may_be_in(sentence) and self._is_in(words(sentence)):
                return self._shortened(sentence)
        return ""

    def _may_be_in(self, text: str) -> bool:
        """A quick test that spares cutting most texts into words."""
        lowered = text.casefold()
        if any(clue in lowered for clue in self._clues):
            return True
        # `words` drops accents, and spells out the signs in C++ and C#.
        if any(clue.endswith(("plusplus", "sharp")) for clue in self._clues):
            pieces = [piece for piece in text.split() if "+" in piece or "#" in piece or not piece.isascii()]
        elif text.encode(errors="replace").translate(None, _ASCII).decode().strip(_PUNCTUATION):
            pieces = [piece for piece in text.split() if not piece.isascii()]
        else:
            return False
        respelt = " ".join(words(" ".join(pieces)))
        return any(clue in respelt for clue in self._clues)

    def _is_in(self, said: list[str]) -> bool:
        spaced = f" {' '.join(said)} "
        if any(f" {phrase} " in spaced for phrase in self.phrases):
            return True
        return bool(self.stems) and len(self.stems.intersection(map(_root, said))) >= self._least

    def _shortened(self, sentence: str) -> str:
        """A long sentence, cut to the part around the name."""
        if len(sentence) <= MOST_SENTENCE_CHARACTERS:
            return sentence
        at = max(sentence.casefold().find(clue) for clue in self._clues)
        start = sentence.rfind(" ", 0, max(at - MOST_SENTENCE_CHARACTERS // 2, 0)) + 1
        end = start + MOST_SENTENCE_CHARACTERS
        return "…" * (start > 0) + sentence[start:end] + "…" * (end < len(sentence))


def _root(word: str) -> str:
    """A word without up to two endings, so that `numbered` meets `numbers`."""
    return vocabulary.stem(vocabulary.stem(word))


def _start_of_every_form(word: str) -> str:
    """The start that all forms of a word share.

    The index holds whole words, so it is asked for those that start like this.
    """
    start = _root(word)
    while not word.startswith(start):
        start = start[:-1]
    return start or word


def _sentences(text: str) -> Iterator[str]:
    """Splits at full stops, blank lines, headings, list items and table rows. A wrapped line is no break."""
    blocks: list[list[str]] = [[]]
    for row in text.splitlines():
        row = row.strip()
        if not row or row.startswith(("#", "- ", "* ", "|")):
            blocks.append([])
        blocks[-1].append(row.lstrip("#-*|> "))
    for block in blocks:
        yield from " ".join(block).strip().replace(". ", ".\n").splitlines()
