"""A card is what a model made of one record, once, so that plain code can deliver its rule from then on."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from precedent_cli.core.model import Card, Inferred

LISTS = ("topics", "chose", "rejected", "cues", "signs", "paths")
_TEXTS_READ = ("title", "statement", "rationale", "body")


def text_digest(record: Mapping[str, Any]) -> str:
    """Stands for a record's text. A card holds the digest of what was read, and lapses when that changes."""
    text = " ".join(record.get(field) or "" for field in _TEXTS_READ)
    return f"{zlib.crc32(' '.join(text.split()).encode(errors='replace')):08x}"


def current(stated: Mapping[str, Any] | None, record: Mapping[str, Any]) -> Card | None:
    """The card last stored for a record, with every field, unless the text has changed since."""
    if not stated or stated.get("digest") != text_digest(record):
        return None
    card: Any = {"evidence": "", "rationale": None, "portable": True, **stated}
    for name in LISTS:
        card[name] = card.get(name) or []
    return card  # type: ignore[no-any-return]


def as_inferred(card: Card, title: str) -> Inferred:
    """What a card says that its decision chose and rejected."""
    return {
        "topics": card["topics"],
        "chose": card["chose"],
        "rejected": card["rejected"],
        "topics_of": {},
        "sentences": dict.fromkeys([*card["chose"], *card["rejected"]], card["evidence"]),
        "statement": card["statement"],
        "deciding": f"{title}\n{card['statement']}\n{card['evidence']}",
    }


def is_portable(record: Mapping[str, Any]) -> bool:
    """Whether a record may be of use outside its own product. One with no card is."""
    return not record.get("card") or bool(record["card"]["portable"])
