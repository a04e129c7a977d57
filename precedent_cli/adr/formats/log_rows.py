"""The entries of a decision log that is kept as a table or as a list."""

import re
from textwrap import dedent

from precedent_cli.adr.formats import markdown
from precedent_cli.adr.formats.fields import field_name, is_field
from precedent_cli.adr.formats.headings import role_of, words
from precedent_cli.adr.formats.inline import plain
from precedent_cli.adr.formats.labels import label_of
from precedent_cli.adr.formats.log_entries import (
    DECISION_PREFIX,
    LABELLED_LINE,
    LINK_TO_A_FILE,
    Entry,
    entry_from,
    first_sentence,
    only_points_to_a_file,
)
from precedent_cli.adr.formats.status import status_alone

_ITEM = re.compile(r"(?:[-*+]|\d{1,4}[.)]) +")
_TABLE_RULE = re.compile(r"\s*\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\s*")


def table_entries(text: str) -> list[Entry]:
    entries = []
    columns: list[str] = []
    previous = ""
    for line in text.split("\n"):
        if _TABLE_RULE.fullmatch(line):
            columns = markdown.cells(previous)
        elif "|" not in line:
            columns = []
        elif entry := _row_entry(columns, markdown.cells(line)):
            entries.append(entry)
        previous = line
    return entries


def _row_entry(columns: list[str], cells: list[str]) -> Entry | None:
    """A row rewritten as labelled paragraphs. A row that links to a record's file is an index's, and gives none."""
    by_meaning: dict[str, str] = {}
    for column, cell in zip(columns, cells, strict=False):
        if any(map(str.isalnum, cell)):
            by_meaning.setdefault(_meaning_of_column(column), cell)
    if "Decision" in by_meaning and "Choice" in by_meaning:  # then `Decision` holds the question
        by_meaning.setdefault("Title", by_meaning["Decision"])
    decision = by_meaning.pop("Choice", "") or by_meaning.get("Decision", "")
    subject = by_meaning.pop("Title", "")
    names = f"{by_meaning.get('Id', '')} {subject} {decision}"
    if not (decision or (subject and "Id" in by_meaning)) or LINK_TO_A_FILE.search(names):
        return None
    if only_points_to_a_file(by_meaning.get("Link", "")):
        return None
    entry = entry_from(by_meaning.pop("Id", ""), "")
    entry.title = first_sentence(subject or decision)
    if subject and decision and len(subject.split()) <= 3:
        entry.title = first_sentence(f"{subject}: {decision}")
    by_meaning["Decision"] = decision or subject
    for label in ("Status", "Date", "Supersedes", "Superseded by", "Context", "Decision", "Rationale", "Alternatives"):
        if label in by_meaning:
            entry.text += f"**{label}:** {by_meaning[label]}\n\n"
    return entry


def _meaning_of_column(column: str) -> str:
    name = words(plain(column))
    if name in ("", "id", "no", "n", "nr", "number", "adr", "ref", "decision id"):
        return "Id"
    if name in ("topic", "area", "subject", "question", "name"):
        return "Title"
    if name in ("link", "file", "record", "details"):
        return "Link"
    if known := field_name(name):
        return "Date" if known == "created" else known.capitalize()
    role = role_of(name) or role_of(name.partition(" ")[0])
    if name in ("rejected", "instead of") or role in ("options", "rejected"):
        return "Alternatives"
    return {"outcome": "Choice", "summary": "Decision"}.get(role or "", (role or "").capitalize())


def list_entries(text: str, *, is_dated: bool) -> list[Entry]:
    """The items that open with an id or a date, that have labelled lines, or that stand under a date."""
    items: list[list[str]] = []
    is_inside = False
    for line in text.split("\n"):
        if marker := _ITEM.match(line):
            items.append([line[marker.end() :]])
            is_inside = True
        elif is_inside and line[:1] in ("", " ", "\t"):
            items[-1].append(line)
        else:
            is_inside = False
    entries = []
    for first, *rest in items:
        below = dedent("\n".join(rest))
        details = [line for line in LABELLED_LINE.findall(below) if label_of(line) or is_field(line)]
        entry = entry_from(first, below) if details else entry_from(f"{first} {below}", "")
        is_marked = bool(entry.kind or entry.date or details or is_dated)
        is_legend = (
            is_field(first) or status_alone(first) or (label_of(first) and not DECISION_PREFIX.match(plain(first)))
        )
        if is_marked and entry.title and not is_legend and not LINK_TO_A_FILE.search(first):
            entry.text = entry.text or entry.title
            entry.title = first_sentence(entry.title)
            entries.append(entry)
    return entries
