"""What a model is given at one time, and the shape in which it must answer."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from precedent_cli.capture.analyze.sources import Source, sendable
from precedent_cli.core import text, words
from precedent_cli.project.view import View

# With the instructions, this stays under the 30,000 characters of a command's output that Claude Code shows.
AGENT_BUDGET = 18_000
OVERHEAD = 7_000  # about what the instructions and the background add

_KNOWN_CHARACTERS, _ELSEWHERE_CHARACTERS = 2_500, 2_000
_STANDING = {"accepted": "in force", "proposed": "draft", "rejected": "turned down", "retracted": "turned down"}
_INSTRUCTIONS_FOR = {"record": "records", "conversation": "conversations", "memory note": "conversations"}
_OUR_TAG = re.compile(r"<(?=/?(?:source|project|known|elsewhere)\b)", re.IGNORECASE)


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
    elsewhere: str  # rules found in the same owner's other repositories, so that one rule keeps one wording

    def instructions(self) -> str:
        """How to write a card, what to look for in the kinds of source at hand, and the background to them."""
        parts = dict.fromkeys(_INSTRUCTIONS_FOR.get(source.kind, "repository") for source in self.sources)
        folder = Path(__file__).with_name("instructions")
        blocks = [(folder / f"{name}.md").read_text(encoding="utf-8") for name in ("cards", *parts)]
        for tag, content in ("project", self.about), ("known", self.known), ("elsewhere", self.elsewhere):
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
    spoken = set(words.words(" ".join(source.sent for source in sources))) - words.SMALL_WORDS
    known = elsewhere = ""
    if not all(source.record for source in sources):
        known = _most_relevant(_known(view), spoken, _KNOWN_CHARACTERS)
    if any(source.kind not in _INSTRUCTIONS_FOR for source in sources):
        elsewhere = _most_relevant(_elsewhere(view), spoken, _ELSEWHERE_CHARACTERS)
    return Packet(view.project["name"], sources, about, known, elsewhere)


def _known(view: View) -> Iterator[str]:
    for decision in reversed(view.decisions(inherited=True)):
        if standing := _STANDING.get(decision["status"]):
            rule = decision["card"]["statement"] if decision["card"] else decision["title"]
            yield f"{text.label(decision['id'], 100)} ({standing}): {text.quote(rule, 200)}"


def _elsewhere(view: View) -> Iterator[str]:
    """Only what a model has drafted from a repository before, so none of the user's own words goes anywhere new."""
    owner = view.owners.of(view.project["key"])
    for decision in view.all_decisions():
        card, project = decision["card"], decision["project"]
        is_from_a_digest = decision["source"] and "quote" in decision["details"]
        if card and card["portable"] and is_from_a_digest and decision["status"] in ("accepted", "proposed"):
            is_open = view.owners.of(project) == owner and not view.gate.hides(project)
            if is_open and project not in view.depths:
                yield f"{text.quote(decision['title'], 80)}: {text.quote(card['statement'])}"


def _most_relevant(rows: Iterable[str], spoken: set[str], budget: int) -> str:
    """As many rows as fit. Those that recur, and those that share most words with the sources, come first."""
    counts = Counter(rows)

    def relevance(row: str) -> float:
        own = set(words.words(row))
        return counts[row] * len(own & spoken) / (len(own) + 1)

    kept = []
    for row in sorted(counts, key=relevance, reverse=True):
        budget -= len(row) + 1
        if budget < 0:
            break
        kept.append(row)
    return "\n".join(kept)
