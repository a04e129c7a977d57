"""What a record says about itself: in front matter, `Key: value` lines, a table, or sections of their own."""

import re
from collections.abc import Iterator
from itertools import takewhile

from precedent_cli.readers.adr.document import Block, Document, Section
from precedent_cli.readers.adr.headings import BODY_ROLES, words
from precedent_cli.readers.adr.inline import MAX_CHARACTERS
from precedent_cli.readers.front_matter import Fields, as_texts

_SPELLINGS = {
    "title": "title, decision title, adr title, titel, título, titre",
    "status": "status, state, adr status, decision status, current status, estado, statut, ステータス, 状态, статус",
    "date": "date, decision date, date of decision, date decided, decided, decided on, decided at, datum, fecha, data,"
    " 日付, 日期, дата",
    "created": "created, created at, created on, creation date, date created, date proposed, proposed on, proposed",
    "other date": "accepted, accepted on, date accepted, accepted date, approved, approved on, approval date,"
    " published, effective date, revdate, updated, updated at, last updated, last update, last modified, date updated",
    "supersedes": "supersedes, supercedes, replaces, obsoletes",
    "superseded by": "superseded by, superceded by, replaced by, obsoleted by, superseded, deprecated by",
    "deciders": "deciders, decider, decision makers, decision maker, decided by",
    "topics": "topic, topics",
    "paths": "paths, affects, affected paths, applies to paths, globs",
    "constraints": "constraints",
    "forbid": "forbid",
    "review by": "review by",
    "confidence": "confidence",
    "reversible": "reversible, reversibility",
    "scope": "scope",
    "despite": "despite",
    "because": "because",
}
_NAMES = {
    spelling.strip().replace(" ", ""): name for name, known in _SPELLINGS.items() for spelling in known.split(",")
}
# Elsewhere these words open prose.
_ONLY_IN_FRONT_MATTER = {"topics", "paths", "constraints", "forbid", "review by", "scope", "despite", "because"}
_SECTION_FIELDS = {"title", "status", "date", "created", "supersedes", "superseded by", "deciders"}
_HEAD_SECTIONS = 4
_MAX_LINES = 200

_FIELD = re.compile(r"[^\w\[]{0,8}([^\W\d][\w ()-]{0,30}?)[*_` ]{0,4}[:：](?:[*_]{1,3}(?= |$)|\*\*(?=[^*]*$))?(.*)")
_BOLD_FIELD = re.compile(r"(?:\*\*|__)([\w -]{2,30})(?:\*\*|__)[ –—-]*(.*)")
_NEXT_FIELD = re.compile(r"(?: [|·•] |<br ?/?>| (?=\*\*))(?=[* ]{0,3}[^\W\d][\w -]{0,30}\**:)")


class Header:
    """The values of each field, as inline Markdown, with those of the front matter first."""

    def __init__(self, front: Fields, document: Document) -> None:
        self.values: dict[str, list[str]] = {}
        head = _head(document)
        self.opening = [block for section in head for block in section.blocks][:_MAX_LINES]
        in_text = [pair for section in head for pair in _pairs(section.blocks)] + list(_from_sections(document))
        for key, value in _from_front_matter(front):
            self._add(_name(key), value)
        for key, value in in_text:
            if _name(key) not in _ONLY_IN_FRONT_MATTER:
                self._add(_name(key), value)
        if not self.values.keys() & {"status", "date"}:
            for key, value in _pairs(_foot(document)):
                self._add(_name(key) if _name(key) in ("status", "date") else None, value)

    def _add(self, name: str | None, value: str) -> None:
        if name and value.strip():
            self.values.setdefault(name, []).append(value.strip()[:MAX_CHARACTERS])

    def all(self, name: str) -> list[str]:
        return self.values.get(name, [])[:_MAX_LINES]

    def first(self, name: str) -> str | None:
        return next(iter(self.all(name)), None)


def is_field(line: str) -> bool:
    """Whether a line, or a heading, is one of the fields that a record's head holds."""
    return _name(line) is not None or any(_name(key) for key, _ in _in_line(line))


def _name(key: str) -> str | None:
    return _NAMES.get(words(key).replace(" ", ""))


def _from_front_matter(front: Fields) -> Iterator[tuple[str, str]]:
    for key, value in front.items():
        if isinstance(value, dict):  # such as `scope: {paths: [...]}` or `adr: {status: ...}`
            if key in ("scope", "adr", "metadata", "params", "extra", "links"):
                yield from _from_front_matter(value)
            continue
        for item in value if isinstance(value, list) else [value]:
            is_path = isinstance(item, dict) and item.get("type", "path") == "path"
            yield from ((key, text) for text in as_texts(item.get("pattern", item.get("path")) if is_path else item))


def _head(document: Document) -> list[Section]:
    """The sections before the record's substance begins, and those that hold only facts about it."""
    opening = list(takewhile(lambda section: section.role not in BODY_ROLES, document.sections[:_HEAD_SECTIONS]))
    later = document.sections[len(opening) :]
    return (
        opening + [s for s in later if s.role in ("status", "details") and s.level <= document.depth][:_HEAD_SECTIONS]
    )


def _foot(document: Document) -> list[Block]:
    """Some sign off with the status and the date. The end of a list of options speaks of the last option."""
    last = document.sections[-1]
    is_about_the_record = last.level <= document.depth and last.role not in ("options", "rejected", "comparison")
    return [block for block in last.blocks[-3:] if not block.level] if is_about_the_record else []


def _from_sections(document: Document) -> Iterator[tuple[str, str]]:
    """`## Status` with its value below, or `## Status: Accepted`; but not one that belongs to an option."""
    in_head = True
    in_the_decision = {id(child) for section in document.main("decision", "outcome") for child in section.children}
    for section in document.sections:
        in_head = in_head and section.role not in BODY_ROLES
        if not in_head and section.level > document.depth and id(section) not in in_the_decision:
            continue
        yield from (pair for pair in _in_line(section.heading) if _name(pair[0]) in _SECTION_FIELDS)
        name = "status" if section.role == "status" else _name(section.heading)
        if name in _SECTION_FIELDS and not (section.level == 1 and section.children):
            yield name, "\n".join(_lines(section.blocks))


def _lines(blocks: list[Block]) -> list[str]:
    return [" ".join(block.cells) or block.text for block in blocks[:_MAX_LINES]]


def _pairs(blocks: list[Block]) -> Iterator[tuple[str, str]]:
    blocks = blocks[:_MAX_LINES]
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind == "row":
            yield from _in_row(block.cells, following.cells if following else [])
            continue
        lines = block.text.split("\n")[:_MAX_LINES]
        for line, below in zip(lines, [*lines[1:], following.text if following else ""], strict=True):
            for key, value in _in_line(line):
                yield key, value if value.strip() or _in_line(below) else below


def _in_row(cells: list[str], below: list[str]) -> Iterator[tuple[str, str]]:
    """Names stand either left of their values or, where the second cell is a name too, above them."""
    named = [position for position, cell in enumerate(cells) if _name(cell) in (*_SECTION_FIELDS, "other date")]
    is_heading_row = any(position % 2 and not _is_status_word(cells[position]) for position in named) or (
        len(cells) > 2 and len(cells) % 2 and bool(cells[-1])
    )
    if is_heading_row and len(below) == len(cells):
        yield from zip(cells, below, strict=True)
    else:
        yield from zip(cells[::2], cells[1::2], strict=False)


def _is_status_word(cell: str) -> bool:
    """These name a date (`Accepted: 2021-04-09`) and are also what a status is."""
    return words(cell) in ("accepted", "approved", "proposed", "published", "decided", "superseded", "superseded by")


def _in_line(line: str) -> list[tuple[str, str]]:
    parts = _NEXT_FIELD.split(line[:MAX_CHARACTERS])
    return [(found[1], found[2]) for part in parts if (found := _FIELD.match(part) or _BOLD_FIELD.match(part))]
