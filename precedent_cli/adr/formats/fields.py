"""What a record says about itself: in front matter, `Key: value` lines, a table, or sections of their own."""

import re
from collections.abc import Iterator
from itertools import takewhile

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.document import MAX_CHARACTERS, Block, Document, Section
from precedent_cli.adr.formats.headings import BODY_ROLES, words
from precedent_cli.adr.front_matter import Fields, as_texts

_SPELLINGS = {
    "title": "title, decision title, adr title",
    "status": "status, state, adr status, decision status, current status",
    "date": "date, decision date, date of decision, date decided, decided, decided on, decided at, decided date",
    "created": "created, created at, created on, creation date, date created, date proposed, proposed on, proposed,"
    " created date, start date, timestamp",
    "other date": "accepted, accepted on, date accepted, accepted date, approved, approved on, approval date,"
    " published, effective date, revdate, updated, updated at, last updated, last update, last modified, date updated",
    "stage": "stage, lifecycle, maturity, disposition, standing",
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
# Elsewhere these words open prose.
_ONLY_IN_FRONT_MATTER = {"topics", "paths", "constraints", "forbid", "review by", "scope", "despite", "because"}
_SECTION_FIELDS = {"title", "status", "date", "created", "supersedes", "superseded by", "deciders"}
_HEAD_SECTIONS = 4
_MAX_LINES = 200

_FIELD = re.compile(r"[^\w\[]{0,8}([^\W\d][\w ()-]{0,30}?)[*_` ]{0,4}[:：](?:[*_]{1,3}(?= |$)|\*\*(?=[^*]*$))?(.*)")
_BOLD_FIELD = re.compile(r"(?:\*\*|__)([\w -]{2,30})(?:\*\*|__)[ –—-]*(.*)")
_NEXT_FIELD = re.compile(r"(?: [|·•] |<br ?/?>| (?=\*\*))(?=[* ]{0,3}[^\W\d][\w -]{0,30}\**:)")


def _fields_by_spelling() -> dict[str, str]:
    fields = {}
    for name, english in _SPELLINGS.items():
        for spelling in [*english.split(","), *languages.phrases(name.replace(" ", "_"))]:
            fields[spelling.replace(" ", "")] = name
    return fields


_FIELDS = _fields_by_spelling()


class Header:
    """The values of each field, as inline Markdown, with those of the front matter first."""

    def __init__(self, front: Fields, document: Document) -> None:
        self.values: dict[str, list[str]] = {}
        self.unknown: list[tuple[str, str]] = []  # the keys that name no field, with their values
        self.opening: list[Block] = []
        in_text: list[tuple[str, str]] = []
        for section in _head(document):
            self.opening += section.blocks[: _MAX_LINES - len(self.opening)]
            in_text += _pairs(section.blocks)
        in_text += _from_sections(document)
        for key, value in _from_front_matter(front):
            self._add(key, value)
        for key, value in in_text:
            if field_name(key) not in _ONLY_IN_FRONT_MATTER:
                self._add(key, value)
        if not self.values.keys() & {"status", "date"}:
            for key, value in _pairs(_foot(document)):
                if field_name(key) in ("status", "date"):
                    self._add(key, value)

    def _add(self, key: str, value: str) -> None:
        value = value.strip()[:MAX_CHARACTERS]
        if not value:
            return
        if name := field_name(key):
            self.values.setdefault(name, []).append(value)
        elif len(self.unknown) < _MAX_LINES:
            self.unknown.append((words(re.sub("(?<=[a-z])(?=[A-Z])", " ", key)), value))

    def all(self, name: str) -> list[str]:
        return self.values.get(name, [])[:_MAX_LINES]

    def first(self, name: str) -> str | None:
        return next(iter(self.all(name)), None)


def is_field(line: str) -> bool:
    """Whether a line, or a heading, is one of the fields that a record's head holds."""
    return field_name(line) is not None or any(field_name(key) for key, _ in _pairs_in_line(line))


def field_name(key: str) -> str | None:
    return _FIELDS.get(words(key).replace(" ", ""))


def _from_front_matter(front: Fields) -> Iterator[tuple[str, str]]:
    for key, value in front.items():
        if isinstance(value, dict):  # such as `scope: {paths: [...]}` or `adr: {status: ...}`
            if key in ("scope", "adr", "metadata", "meta", "params", "extra", "links", "decision", "dates"):
                yield from _from_front_matter(value)
            continue
        if isinstance(value, list) and not field_name(key):
            continue  # tags, authors and the like
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict) and item.get("type", "path") == "path":
                item = item.get("pattern", item.get("path"))
            for text in as_texts(item):
                yield key, text


def _head(document: Document) -> list[Section]:
    """The sections before the record's substance begins, and those that hold only facts about it."""
    opening = list(takewhile(lambda section: section.role not in BODY_ROLES, document.sections[:_HEAD_SECTIONS]))
    later = []
    for section in document.sections[len(opening) :]:
        if section.role in ("status", "details") and section.level <= document.depth:
            later.append(section)
    return opening + later[:_HEAD_SECTIONS]


def _foot(document: Document) -> list[Block]:
    """Some sign off with the status and the date. The end of a list of options speaks of the last option."""
    last = document.sections[-1]
    is_about_the_record = last.level <= document.depth and last.role not in ("options", "rejected", "comparison")
    if not is_about_the_record:
        return []
    return [block for block in last.blocks[-3:] if not block.level]


def _from_sections(document: Document) -> Iterator[tuple[str, str]]:
    """`## Status` with its value below, or `## Status: Accepted`; but not one that belongs to an option."""
    in_head = True
    in_the_decision: set[int] = set()
    for section in document.main("decision", "outcome"):
        in_the_decision.update(map(id, section.children))
    for section in document.sections:
        in_head = in_head and section.role not in BODY_ROLES
        if not in_head and section.level > document.depth and id(section) not in in_the_decision:
            continue
        for key, value in _pairs_in_line(section.heading):
            if field_name(key) in _SECTION_FIELDS:
                yield key, value
        name = "status" if section.role == "status" else field_name(section.heading)
        if name in _SECTION_FIELDS and not (section.level == 1 and section.children):
            yield name, "\n".join(_lines(section.blocks))
        elif in_head and not name and not section.role and section.level > 1 and 0 < len(section.blocks) <= 2:
            yield section.heading, section.blocks[0].text  # perhaps a field under a name that is unknown


def _lines(blocks: list[Block]) -> list[str]:
    return [" ".join(block.cells) or block.text for block in blocks[:_MAX_LINES]]


def _pairs(blocks: list[Block]) -> Iterator[tuple[str, str]]:
    """Each key and value in these blocks, whether or not the key names a field."""
    blocks = blocks[:_MAX_LINES]
    for at, block in enumerate(blocks):
        following = blocks[at + 1 :]
        if block.kind == "row":
            rows_below = takewhile(lambda other: other.kind == "row", following)
            yield from _pairs_in_row(block.cells, [row.cells for row in rows_below])
            continue
        lines = block.text.split("\n")[:_MAX_LINES]
        for line, below in zip(lines, [*lines[1:], following[0].text if following else ""], strict=True):
            for key, value in _pairs_in_line(line):
                value_is_below = not value.strip() and not _pairs_in_line(below)
                yield key, below if value_is_below else value


def _pairs_in_row(cells: list[str], rows_below: list[list[str]]) -> Iterator[tuple[str, str]]:
    """Names stand either left of their values or, in a heading row, above a column of them, as in a status history."""
    rows = list(takewhile(lambda row: len(row) == len(cells), rows_below))
    if rows and _is_heading_row(cells):
        for name, *column in zip(cells, *rows, strict=True):
            yield name, "\n".join(column)
    else:
        yield from zip(cells[::2], cells[1::2], strict=False)


def _is_heading_row(cells: list[str]) -> bool:
    for cell in cells[1::2]:  # where values would stand
        if field_name(cell) in (*_SECTION_FIELDS, "other date") and not _is_status_word(cell):
            return True
    has_a_name_without_a_value = len(cells) > 2 and len(cells) % 2 == 1 and bool(cells[-1])
    return has_a_name_without_a_value or (len(cells) > 2 and words(cells[1]) in ("author", "by", "who", "version"))


def _is_status_word(cell: str) -> bool:
    """These name a date (`Accepted: 2021-04-09`) and are also what a status is."""
    return words(cell) in ("accepted", "approved", "proposed", "published", "decided", "superseded", "superseded by")


def _pairs_in_line(line: str) -> list[tuple[str, str]]:
    pairs = []
    for part in _NEXT_FIELD.split(line[:MAX_CHARACTERS]):
        if found := _FIELD.match(part) or _BOLD_FIELD.match(part):
            pairs.append((found[1], found[2]))
    return pairs
