"""A query as terms: each is one thing asked for, in all the ways that it may be written."""

from __future__ import annotations

from itertools import pairwise

from precedent_cli import names
from precedent_cli.rules.index_text import is_unspaced, words
from precedent_cli.search import stems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from precedent_cli.search.spellings import Spellings

MOST_TERMS = 200

# Grammar, and the verbs that any task starts with. They count only in a query that has nothing else.
_FILLER_TEXT = """
a about add after all also am an and any are as at be been before being but by can could did do does don for from get
had has have he her here his how i if in instead into is it its just let ll make may maybe me my need new no not now of
on or our out please re s she should so some t than that the their them then there these they this those to up us use
used using ve want was we were what when where whether which while who why will with would you your
"""
_FILLER = frozenset(_FILLER_TEXT.split())


class Term:
    """A word in any of its forms, or any of some exact phrases."""

    def __init__(self, word: str = "", phrases: Iterable[str] = ()) -> None:
        self.word = word
        self.stem = stems.stem(word)
        self.phrases = sorted(phrase for phrase in set(phrases) if " " in phrase or stems.stem(phrase) != self.stem)
        self._start = stems.prefix(word)
        self._needles = [f" {phrase} " for phrase in self.phrases]

    def expression(self) -> str:
        """The term in the index's query language. Words hold only letters and digits, so quotes cannot be closed."""
        patterns = [f'"{phrase}"' for phrase in self.phrases]
        return f"({' OR '.join(patterns + (stems.patterns(self.word) if self.word else []))})"

    def count(self, text: str) -> int:
        """How often it occurs in indexed text that starts and ends with a space."""
        found = sum(map(text.count, self._needles)) if self._needles else 0
        if not self.word or f" {self._start}" not in text:
            return found
        tails = text.split(f" {self._start}")[1:]
        if is_unspaced(self.word):
            return found + len(tails)
        endings = [tail.partition(" ")[0] for tail in tails]
        return found + sum(endings.count(end) for end in set(endings) if stems.stem(self._start + end) == self.stem)


def parse(query: str, known: Spellings) -> list[Term]:
    tokens = [token.lstrip("\"'`([{<").rstrip("\"'`)]}>.,;:!?") for token in query.split()]
    terms = [*_word_terms(words(query), known), *_name_terms(tokens, known)]
    distinct = {(term.stem, *term.phrases): term for term in terms}
    return list(distinct.values())[:MOST_TERMS]


def _word_terms(found: list[str], known: Spellings) -> Iterator[Term]:
    # The last character of an unspaced run is already in the pair before it.
    found = [word for before, word in pairwise(["", *found]) if not (is_unspaced(word) and before[1:] == word)]
    for word in dict.fromkeys([word for word in found if word not in _FILLER] or found):
        spellings = known.of(word)
        if ">" in names.key(word):  # a client package is not its technology, but bears on it
            yield from (Term(word), Term(phrases=[word, *spellings]))
        else:
            yield Term(word, spellings)


def _name_terms(tokens: list[str], known: Spellings) -> Iterator[Term]:
    """Names that are more than a word: `@scope/pkg` and `.net` as typed, `sql server` if the table has it."""
    for token in tokens:
        parts = [] if token.isalnum() else words(token)
        if parts and not _FILLER.issuperset(parts[1:] or parts) and not any(map(is_unspaced, parts)):
            spellings = known.of(token)
            if len(parts) > 1 or (spellings and token[0] == "."):
                yield Term(phrases=[" ".join(parts), "".join(parts), *spellings])
    for one, other in pairwise(tokens):
        if other[:1].isalpha() and one and (spellings := known.of(f"{one} {other}")):
            yield Term(phrases=spellings)
