"""The stems by which a record is found in the full-text index."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from precedent_cli.core import names
from precedent_cli.core.positions import positions
from precedent_cli.core.words import is_unspaced, stem, stems, words

# About one decision in SAMPLE_STEP carries this word, so that a search can ask cheaply how common its words are.
SAMPLE_WORD = "0sample0"
SAMPLE_STEP = 61
HEADING_WEIGHT = 3  # the engine weighs no field above another, so the heading is repeated


def index_text(decision: Mapping[str, Any]) -> tuple[str, str]:
    """What a decision is about, which weighs more in a search, and everything else that it says."""
    heading = [decision["title"], *decision["topics"], *decision["chose"]]
    rest = [decision[field] for field in ("statement", "rationale", "despite", "because", "body")]
    rest += [*decision["rejected"], *decision["considered"], *decision["constraints"], *decision["paths"]]
    rest += [*decision["instead"], *decision["cues"], *decision["forbid"]]
    for alternative in decision["alternatives"]:
        rest += [alternative["reason"], alternative["constraint"]]
    if card := decision["card"]:
        heading += card["topics"]
        rest += [card["statement"], *card["chose"], *card["rejected"], *card["cues"]]
    heading_words = stems(" ".join(heading))
    other_words = stems(" ".join(filter(None, rest)))
    # Keys hold what the names may not: a client package's technology, and the target of an alias.
    keys: set[str] = set()
    for position in positions(decision):
        keys.update((position.topic_key, position.option_key))
    families = {stem(family_word(key)) for key in keys}
    other_words += sorted(families.difference(heading_words, other_words, [""]))
    if int.from_bytes(decision["uid"].encode()) % SAMPLE_STEP == 0:
        other_words.append(SAMPLE_WORD)
    return " ".join(heading_words * HEADING_WEIGHT), " ".join(other_words)


def family_word(key: str) -> str:
    """The family in a name's key, as one word of the index."""
    family = names.family(key)
    if not family.isascii() and any(map(is_unspaced, family)):
        return ""
    return "".join(words(family))
