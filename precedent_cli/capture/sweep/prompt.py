"""What the model is given, and the shape in which it must answer."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from precedent_cli.capture.sweep.excerpts import Excerpt
from precedent_cli.core import secrets, text
from precedent_cli.core.model import Decision
from precedent_cli.core.operations import SCOPES
from precedent_cli.core.present import title_text
from precedent_cli.hosts.transcripts.turn import Turn

INDEX_CHARS = 12_000
_STANDING = {"accepted": "in force", "proposed": "draft", "rejected": "turned down", "retracted": "turned down"}
_OUR_TAG = re.compile(r"<(?=/?(?:user|agent|known|earlier|conversation)>)", re.IGNORECASE)


def _object(**properties: dict[str, Any]) -> dict[str, Any]:
    """The JSON schema of an object. Codex sends the schema in strict mode, where every property is required."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_DECISION = _object(
    title=_TEXT,
    topic=_TEXT,
    chose=_TEXT,
    rejected=_TEXTS,
    scope={"type": "string", "enum": list(SCOPES)},
    decided_by={"type": "string", "enum": ["user", "agent"]},
    quote=_TEXT,
    reason_quote=_TEXT,
    replaces=_TEXT,
)
SCHEMA = _object(decisions={"type": "array", "items": _DECISION}, touched=_TEXTS)


def build(excerpt: Excerpt, known: Sequence[Decision]) -> str:
    """The model's whole input. It is the same for every client."""
    blocks = {
        "known": _index(known, excerpt),
        "earlier": _messages(excerpt.earlier),
        "conversation": _messages(excerpt.new),
    }
    instructions = Path(__file__).with_name("instructions.md").read_text(encoding="utf-8")
    return "\n".join([instructions, *(f"<{name}>\n{block}</{name}>\n" for name, block in blocks.items())])


def _messages(turns: Sequence[Turn]) -> str:
    return "".join(f"<{turn.speaker}>{_without_our_tags(turn.text)}</{turn.speaker}>\n" for turn in turns)


def _index(known: Sequence[Decision], excerpt: Excerpt) -> str:
    """One line a decision. Where not all fit, those that the conversation names come first, then the newest."""
    spoken = set(re.findall(r"\w+", " ".join(turn.text for turn in excerpt.new).casefold()))

    def relevance(decision: Decision) -> tuple[bool, str]:
        names = " ".join([*decision["topics"], *decision["chose"], *decision["rejected"]])
        return not spoken.isdisjoint(re.findall(r"\w+", names.casefold())), decision["stamp"]

    listed = [decision for decision in known if decision["status"] in _STANDING]
    index = ""
    for decision in sorted(listed, key=relevance, reverse=True):
        line = _index_line(decision)
        if len(index) + len(line) > INDEX_CHARS:
            break
        index += line
    return index


def _index_line(decision: Decision) -> str:
    title = title_text(_masked_line(decision["title"]), from_a_file=bool(decision["source"]))
    topics = text.some([_masked_line(topic) for topic in decision["topics"]])
    chose = text.some([_masked_line(option) for option in decision["chose"]])
    standing = _STANDING[decision["status"]]
    return _without_our_tags(
        f"id: {text.label(decision['id'], 200)} | {standing} | {title} | topic: {topics} | chose: {chose}\n"
    )


def _masked_line(words: str) -> str:
    return text.line(secrets.mask(words), 120)


def _without_our_tags(words: str) -> str:
    """Nobody's words may close their own message and open another's."""
    return _OUR_TAG.sub("‹", words)
