"""A query as terms: each is one thing asked for, in all the ways that it may be written."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from precedent_cli.core import names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.spellings import spellings
from precedent_cli.core.words import SMALL_WORDS, is_unspaced, stems, words

MOST_TERMS = 200

# Grammar, and the verbs that any task starts with. They count only in a query that has nothing else.
_ASKING = "add am before don get instead ll make may maybe need new no not out re use used using ve want"
_FILLER = SMALL_WORDS.union(_ASKING.split())


class Term:
    """Any of some phrases, each in any of its forms."""

    def __init__(self, written: Iterable[str]) -> None:
        self.phrases = sorted({phrase if is_unspaced(phrase) else " ".join(stems(phrase)) for phrase in written} - {""})

    def expression(self) -> str:
        """The term in the index's query language. Stems hold only letters and digits, so quotes cannot be closed."""
        quoted = [f'"{phrase}"*' if is_unspaced(phrase) else f'"{phrase}"' for phrase in self.phrases]
        return f"({' OR '.join(quoted)})"

    def is_in(self, stemmed: str) -> bool:
        """Whether a text, as its stems with spaces between, holds the term."""
        padded = f" {stemmed} "
        return any((f" {phrase}" if is_unspaced(phrase) else f" {phrase} ") in padded for phrase in self.phrases)


def parse(query: str, vocabulary: Vocabulary) -> list[Term]:
    tokens = [token.lstrip("\"'`([{<").rstrip("\"'`)]}>.,;:!?") for token in query.split()]
    terms = [*_word_terms(words(query), vocabulary), *_name_terms(tokens, vocabulary)]
    distinct = {tuple(term.phrases): term for term in terms if term.phrases}
    return list(distinct.values())[:MOST_TERMS]


def whole_name(name: str, vocabulary: Vocabulary) -> Term:
    """A name word for word, run together, or in another of its spellings."""
    return Term([" ".join(words(name)), "".join(words(name)), *spellings(name, vocabulary)])


def _word_terms(found: list[str], vocabulary: Vocabulary) -> Iterator[Term]:
    kept = []
    for before, word in pairwise(["", *found]):
        # The last character of an unspaced run is already in the pair before it.
        is_repeat = is_unspaced(word) and before[1:] == word
        if not is_repeat:
            kept.append(word)
    telling = [word for word in kept if word not in _FILLER]
    for word in list(dict.fromkeys(telling or kept))[:MOST_TERMS]:
        if ">" in names.key(word):  # a client package is not its technology, but bears on it
            yield Term([word])
        yield Term([word, *spellings(word, vocabulary)])


def _name_terms(tokens: list[str], vocabulary: Vocabulary) -> Iterator[Term]:
    """Names that are more than a word: `@scope/pkg` and `.net` as typed, `sql server` if the table has it."""
    for token in tokens:
        parts = words(token)
        is_grammar = _FILLER.issuperset(parts[1:] or parts)  # such as "don't"
        if token.isalnum() or is_grammar or any(map(is_unspaced, parts)):
            continue
        if len(parts) > 1 or (token.startswith(".") and spellings(token, vocabulary)):
            yield whole_name(token, vocabulary)
    for one, other in pairwise(tokens):
        if other[:1].isalpha() and one and (others := spellings(f"{one} {other}", vocabulary)):
            yield Term(others)
