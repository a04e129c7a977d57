"""Turns what a model claims of a source into a card. Nothing in an answer is trusted."""

from collections.abc import Callable, Sequence
from typing import Any

from precedent_cli.capture.analyze import quotes
from precedent_cli.capture.analyze.sources import Source, sendable
from precedent_cli.core import names, text, words
from precedent_cli.core.model import Card

LONGEST_STATEMENT = 200
_LONGEST_QUOTE = 1_000
_LONGEST_NAME = 80
_LONGEST_PATH = 200
_SHORTEST_SIGN = 3
_MOST = {"topics": 5, "chose": 10, "rejected": 10, "cues": 20, "signs": 16, "paths": 16}


class Refused(Exception):
    """Why a card is not stored."""


def card_of(claim: dict[str, Any], source: Source) -> Card:
    """The card, with every field in bounds and every quote as the source has it. Its digest is left to the caller."""
    statement = one_line(claim, "statement")
    if not words.words(statement):
        raise Refused("it has no statement")
    if len(statement) > LONGEST_STATEMENT:
        raise Refused(f"its statement has {len(statement)} characters, and the limit is {LONGEST_STATEMENT}")
    if not isinstance(claim.get("portable", True), bool):
        raise Refused("portable is neither true nor false")
    # A line of configuration is no sentence, and a reason is best as short as the model cut it.
    finders = [quotes.exact, quotes.whole_sentences]
    evidence = _quoted(claim, "evidence", source, finders if source.kind == "configuration" else finders[::-1])
    if not evidence:
        raise Refused("its evidence is not in the source, word for word")
    chose = _items(claim, "chose", names.key)
    signs = _items(claim, "signs", lambda sign: len(sign.strip()) >= _SHORTEST_SIGN)
    paths = _items(claim, "paths", _is_inside)
    return {
        "statement": statement,
        "evidence": evidence,
        "rationale": _quoted(claim, "rationale", source, finders),
        "topics": _items(claim, "topics", names.key),
        "chose": chose,
        "rejected": _items(claim, "rejected", lambda name: names.key(name) not in ["", *map(names.key, chose)]),
        "cues": _items(claim, "cues", words.telling_stems),
        "signs": signs,
        # With no sign, any edit within the paths brings the card, so each must name a place.
        "paths": paths if signs else [path for path in paths if not path.removeprefix("**/").startswith("*")],
        "portable": claim.get("portable", True),
        "digest": "",
    }


def one_line(claim: dict[str, Any], field: str) -> str:
    """A text field as one masked line. Empty if it is missing, or is no text."""
    value = claim.get(field)
    return text.line(sendable(value[:10_000]), 10_000) if isinstance(value, str) else ""


def _quoted(
    claim: dict[str, Any], field: str, source: Source, finders: Sequence[Callable[[str, str], str | None]]
) -> str | None:
    quote = claim.get(field)
    if not isinstance(quote, str):
        return None
    turns = source.turns if field == "evidence" else source.turns + source.earlier
    for passage in [turn.text for turn in turns] or [source.sent, source.text]:
        for find in finders:
            if found := find(quote, passage):
                return text.line(sendable(found), _LONGEST_QUOTE)
    return None


def _items(claim: dict[str, Any], field: str, is_usable: Callable[[str], object]) -> list[str]:
    """The first few usable items of a list. One that is too long, or holds a secret or a line break, is left out."""
    given = claim.get(field) or []
    if not isinstance(given, list):
        raise Refused(f"{field} is not a list")
    longest = _LONGEST_PATH if field == "paths" else _LONGEST_NAME
    kept = []
    for item in given[:200]:
        if isinstance(item, str) and len(item) <= longest and item.isprintable() and sendable(item) == item:
            kept.append(item if field == "signs" else item.strip())  # `assert ` is not `assert`
    return list(filter(is_usable, dict.fromkeys(kept)))[: _MOST[field]]


def _is_inside(path: str) -> bool:
    return bool(path.strip("./")) and ".." not in path.replace("\\", "/").split("/")
