"""Cuts a sentence into the clauses that can decide, leaving out its reasons, conditions and asides."""

from functools import lru_cache

from precedent_cli.core import mentions
from precedent_cli.core.inference import cues
from precedent_cli.core.mentions import Word

_BETWEEN_CLAUSES = (";", "—", "but", "however")
_REASON_STARTS = (("as", "it"), ("as", "they"), ("as", "we"), ("as", "this"), ("such", "as"))
_ASIDES_THAT_DECIDE = ("not", "never", "instead", "rather", "replacing", "replaces")


class Clause:
    """`cut_at` is the word that starts what was left out after it, such as "because". `left_out` starts with it."""

    def __init__(self, words: list[Word], left_out: list[Word] | None = None) -> None:
        self.words = words
        self.left_out = left_out or []
        self.cut_at = left_out[0].lower if left_out else ""

    @property
    def is_conditional(self) -> bool:
        return self.cut_at in cues.CONDITIONS and self.cut_at != "unless"

    @property
    def is_resolute(self) -> bool:
        """True of "we use X" and of the order "use X", and not of "other teams use X"."""
        is_an_order = any(cues.cue_at(self.words, at) for at in range(min(2, len(self.words))))
        return is_an_order or any(word.lower in cues.RESOLVE for word in self.words)


@lru_cache(maxsize=64)  # several readers ask about the same few sentences of a record
def clauses(sentence: str) -> list[Clause]:
    words = _without_asides(_without_option_numbers(mentions.split(sentence)))
    if not words or words[-1].lower == "?" or words[0].lower in cues.CONDITIONS:
        return []
    found = []
    part: list[Word] = []
    for at, word in enumerate([*words, Word(";")]):
        if (word.lower in _BETWEEN_CLAUSES and not word.is_code) or _starts_second_statement(words, at):
            if clause := _main_clause(part):
                found.append(clause)
            part = []
        else:
            part.append(word)
    return found


def _starts_second_statement(words: list[Word], at: int) -> bool:
    """Whether this is the "and" of "the database is Postgres and the cache is Redis"."""
    following = [word.lower for word in words[at : at + 5]]
    if following[:2] != ["and", "the"] or {"is", "will", "shall"}.isdisjoint(following):
        return False
    before = {word.lower for word in words[:at]}
    return not before.isdisjoint(("is", "be")) and before.isdisjoint(cues.HEDGES | cues.CONDITIONS | cues.REASONS)


def _main_clause(words: list[Word]) -> Clause | None:
    if words and words[0].lower == "even":  # "even though", "even if"
        words = words[1:]
    if words and words[0].lower in cues.CONDITIONS:
        return None
    if words and words[0].lower in cues.REASONS | {"as"} and words[0].lower != "so":  # "Since it is slow, avoid X"
        commas = [at for at, word in enumerate(words) if word.lower == ","]
        words = words[commas[0] + 1 :] if commas else []
    for at in range(1, len(words)):
        word = words[at].lower
        pair = (word, words[at + 1].lower if at + 1 < len(words) else "")
        is_condition = word in cues.CONDITIONS and word != "should"
        if pair == ("so", "we"):  # "It is slow, so we avoid X"
            return _main_clause(words[at + 1 :])
        if is_condition or word in cues.REASONS or pair in _REASON_STARTS or _starts_description(words, at):
            return Clause(words[:at], left_out=words[at:])
    return Clause(words) if words else None


def _starts_description(words: list[Word], at: int) -> bool:
    """True of "the apps that use X", and not of "we decided that X is out"."""
    return words[at].lower == "that" and words[at - 1].lower not in cues.BEFORE_A_RULING


def _without_option_numbers(words: list[Word]) -> list[Word]:
    """Leaves just the name of "we will use option 2: X" and of "option 2 (X) was chosen"."""
    texts = [word.lower for word in words]
    if "option" not in texts:
        return words
    at = texts.index("option")
    if len(texts) < at + 4 or len(texts[at + 1]) > 2:
        return words
    if at > 0 and texts[at + 2] in (":", "—"):
        return words[:at] + words[at + 3 :]
    if texts[at + 2] == "(" and ")" in texts[at:]:
        closing = texts.index(")", at)
        return words[:at] + words[at + 3 : closing] + words[closing + 1 :]
    return words


def _without_asides(words: list[Word]) -> list[Word]:
    """Drops what is in brackets, unless it is a contrast or the known short name of what stands before it."""
    kept: list[Word] = []
    aside: list[Word] | None = None
    for word in words:
        if word.text == "(":
            aside = []
        elif aside is None:
            kept.append(word)
        elif word.text != ")":
            aside.append(word)
        else:
            kept += _kept_of_aside(aside)
            aside = None
    return kept


def _kept_of_aside(aside: list[Word]) -> list[Word]:
    if aside and aside[0].lower in _ASIDES_THAT_DECIDE:
        return [Word(","), *aside]
    is_short_name = len(aside) == 1 and aside[0].text.isupper() and mentions.option_at(aside, 0)
    return [Word("&"), *aside] if is_short_name else []
