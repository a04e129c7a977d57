"""A query as terms: each is one thing asked for, in all the ways that it may be written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from precedent_cli.core import names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.spellings import spellings
from precedent_cli.core.words import is_unspaced, words
from precedent_cli.search import stems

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
        self._start = f" {stems.prefix(word)}"
        self._any_ending = is_unspaced(word)
        self._padded_phrases = [f" {phrase} " for phrase in self.phrases]

    def expression(self) -> str:
        """The term in the index's query language. Words hold only letters and digits, so quotes cannot be closed."""
        patterns = [f'"{phrase}"' for phrase in self.phrases]
        if self.word:
            patterns += stems.patterns(self.word)
        return f"({' OR '.join(patterns)})"

    def count(self, text: str) -> int:
        """How often it occurs in indexed text that starts and ends with a space."""
        found = 0
        for phrase in self._padded_phrases:
            found += text.count(phrase)
        if not self.word:
            return found
        at = text.find(self._start)
        while at >= 0:
            end = text.find(" ", at + 1)
            if self._any_ending or stems.stem(text[at + 1 : end]) == self.stem:
                found += 1
            at = text.find(self._start, end)
        return found


def parse(query: str, vocabulary: Vocabulary) -> list[Term]:
    tokens = [token.lstrip("\"'`([{<").rstrip("\"'`)]}>.,;:!?") for token in query.split()]
    terms = [*_word_terms(words(query), vocabulary), *_name_terms(tokens, vocabulary)]
    distinct = {(term.stem, *term.phrases): term for term in terms}
    return list(distinct.values())[:MOST_TERMS]


def _word_terms(found: list[str], vocabulary: Vocabulary) -> Iterator[Term]:
    kept = []
    for before, word in pairwise(["", *found]):
        # The last character of an unspaced run is already in the pair before it.
        is_repeat = is_unspaced(word) and before[1:] == word
        if not is_repeat:
            kept.append(word)
    telling = [word for word in kept if word not in _FILLER]
    for word in dict.fromkeys(telling or kept):
        others = spellings(word, vocabulary)
        if ">" in names.key(word):  # a client package is not its technology, but bears on it
            yield from (Term(word), Term(phrases=[word, *others]))
        else:
            yield Term(word, others)


def _name_terms(tokens: list[str], vocabulary: Vocabulary) -> Iterator[Term]:
    """Names that are more than a word: `@scope/pkg` and `.net` as typed, `sql server` if the table has it."""
    for token in tokens:
        if token.isalnum():
            continue
        parts = words(token)
        is_grammar = _FILLER.issuperset(parts[1:] or parts)  # such as "don't"
        if is_grammar or any(map(is_unspaced, parts)):
            continue
        others = spellings(token, vocabulary)
        is_known_dotted_name = others and token.startswith(".")
        if len(parts) > 1 or is_known_dotted_name:
            yield Term(phrases=[" ".join(parts), "".join(parts), *others])
    for one, other in pairwise(tokens):
        if other[:1].isalpha() and one and (others := spellings(f"{one} {other}", vocabulary)):
            yield Term(phrases=others)
