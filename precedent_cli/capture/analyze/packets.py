"""What a model is given at one time, and the shape in which it must answer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from precedent_cli.capture.analyze.sources import Source, sendable
from precedent_cli.core import text, words
from precedent_cli.core.model import Decision
from precedent_cli.project.view import View

# With the instructions, this stays under the 30,000 characters of a command's output that Claude Code shows.
AGENT_BUDGET = 19_000
OVERHEAD = 7_000  # about what the instructions and the background add

_KNOWN_CHARACTERS = 3_000
_STANDING = {"accepted": "in force", "proposed": "draft", "rejected": "turned down", "retracted": "turned down"}
_INSTRUCTIONS_FOR = {"record": "records", "conversation": "conversations", "memory note": "conversations"}
_OUR_TAG = re.compile(r"<(?=/?(?:source|project|known)\b)", re.IGNORECASE)


def object_schema(**properties: dict[str, Any]) -> dict[str, Any]:
    """The JSON schema of an object. Codex sends the schema in strict mode, where every property is required."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_CARD = object_schema(
    **dict.fromkeys(("id", "evidence", "rationale", "statement", "title"), _TEXT),
    **dict.fromkeys(("topics", "chose", "rejected", "cues", "signs", "paths"), _TEXTS),
    portable={"type": "boolean"},
    replaces=_TEXT,
)
SCHEMA = object_schema(cards={"type": "array", "items": _CARD}, done=_TEXTS, touched=_TEXTS)


@dataclass(frozen=True, slots=True)
class Packet:
    project: str  # its name
    sources: list[Source]
    about: str  # the project as it is today
    known: str  # what is on record, so that it is not drafted again

    def instructions(self) -> str:
        """How to write a card, what to look for in the kinds of source at hand, and the background to them."""
        parts = dict.fromkeys(_INSTRUCTIONS_FOR.get(source.kind, "repository") for source in self.sources)
        folder = Path(__file__).with_name("instructions")
        blocks = [(folder / f"{name}.md").read_text(encoding="utf-8") for name in ("cards", *parts)]
        for tag, content in ("project", self.about), ("known", self.known):
            if content:
                blocks.append(f"<{tag}>\n{_as_data(sendable(content))}\n</{tag}>\n")
        return "\n".join(blocks)

    def prompt(self) -> str:
        """The model's whole input. It is the same for every reader."""
        blocks = [self.instructions()]
        for source in self.sources:
            facts = {"id": source.id, "kind": source.kind, "from": source.source, "note": sendable(source.note)}
            if source.kind == "commit":
                del facts["from"]  # the id says as much
            attributes = " ".join(f"{name}={text.quote(value)}" for name, value in facts.items() if value)
            blocks.append(f"<source {_as_data(attributes)}>\n{_as_data(source.sent)}\n</source>")
        return "\n".join(blocks)


def _as_data(content: str) -> str:
    """Nobody's words may close their own block and open another."""
    return _OUR_TAG.sub("‹", content)


def batches(sources: Iterable[Source], budget: int) -> Iterator[list[Source]]:
    """The sources in order, as many at a time as fit in `budget` characters, and at least one."""
    batch: list[Source] = []
    size = 0
    for source in sources:
        if batch and size + source.size > budget:
            yield batch
            batch, size = [], 0
        batch.append(source)
        size += source.size
    if batch:
        yield batch


def pack(view: View, sources: list[Source], about: str = "") -> Packet:
    only_records = all(source.record for source in sources)
    return Packet(view.project["name"], sources, about, "" if only_records else _known(view, sources))


def _known(view: View, sources: list[Source]) -> str:
    """One line a decision. Where not all fit, those that share most words with the sources come first."""
    spoken = set(words.words(" ".join(source.sent for source in sources))) - words.SMALL_WORDS

    def relevance(decision: Decision) -> tuple[float, str]:
        own = set(words.words(_rule(decision)))
        return len(own & spoken) / (len(own) + 1), decision["stamp"]

    listed = [decision for decision in view.decisions(inherited=True) if decision["status"] in _STANDING]
    index = ""
    for decision in sorted(listed, key=relevance, reverse=True):
        row = f"{text.label(decision['id'], 100)} ({_STANDING[decision['status']]}): {text.quote(_rule(decision))}\n"
        if len(index) + len(row) > _KNOWN_CHARACTERS:
            break
        index += row
    return index.strip()


def _rule(decision: Decision) -> str:
    return text.line(decision["card"]["statement"] if decision["card"] else decision["title"])
