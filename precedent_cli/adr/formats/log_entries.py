"""The entries of a decision log: the number, date and title of each, and those that are rows or list items."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from textwrap import dedent

from precedent_cli.adr.formats import markdown
from precedent_cli.adr.formats.dates import DATE
from precedent_cli.adr.formats.document import plain, shortened
from precedent_cli.adr.formats.fields import field_name, is_field
from precedent_cli.adr.formats.headings import role_of, words
from precedent_cli.adr.formats.labels import label_of
from precedent_cli.adr.formats.status import status_alone
from precedent_cli.core.adr_places import is_serial

MAX_TITLE = 120  # of an entry that has only its deciding sentence for a title

ENTRY_ID = re.compile(
    r"[^\w\[]{0,4}\[?(?:(?P<kind>(?i:m?adr|decision|dec)|[A-Z][A-Za-z]{0,3}(?=-)|[A-Z]{0,3}D[A-Z]{0,2})[-_ #]{0,2}"
    r"(?P<number>\d{1,5}(?:[.-]\d{1,3})*[a-z]?)(?!\w)|#?(?P<bare>\d{1,4})(?=[.:)]\s| [-–—] |$|(?<=0\d\d) ))"
)
_SEPARATORS = " \t:.)]|·–—-："
DECISION_PREFIX = re.compile(r"(?:decision|adr) ?[:–—-] *|decision (?=\d{4}-)", re.IGNORECASE)
_RECORD_FILE = r"(?![a-z]+:)[^()\s#]+\.(?:md|mdx|rst|adoc)\b"
LINK_TO_A_FILE = re.compile(rf"\]\(<?{_RECORD_FILE}")
LABELLED_LINE = re.compile(r"^[ >]*(?:[-*+] +)?([*_]{0,2}[^\W\d].{0,80})", re.MULTILINE)

_ITEM = re.compile(r"(?:[-*+]|\d{1,4}[.)]) +")
_TABLE_RULE = re.compile(r"\s*\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\s*")


@dataclass(slots=True)
class Entry:
    """One decision of a log."""

    title: str  # inline Markdown, without the number or date
    text: str  # Markdown, as far as the next entry
    kind: str = ""  # the `ADR` of `ADR-7`; empty for a bare number
    number: str = ""
    date: str = ""  # as written in its heading, or in that of its group
    group: str = ""  # the heading above it, such as `Superseded`
    is_row: bool = False  # a row or an item, which may only be an index's line about a record


def id_of(entry: Entry, title: str) -> str:
    """`ADR-0007` as for a file, a log's own kind of id such as `D-007`, or else the start of the title."""
    if entry.kind in ("", "ADR", "MADR", "DECISION") and entry.number.isdigit():
        return f"ADR-{int(entry.number):04}"
    if entry.number:
        return f"{entry.kind}-{entry.number}"
    return "-".join(re.findall(r"\w+", title.lower())[:5])[:60] or "ADR"


def status_of_group(heading: str) -> str:
    """The status that a heading such as `Superseded decisions` or `Open questions` gives the entries under it."""
    name = words(heading)
    if re.search(r"\b(?:future|backlog|to do|todo|to decide|to be decided|unresolved)\b", name):
        return "proposed"
    first = name.partition(" ")[0]
    is_about_entries = re.fullmatch(
        r"\w+(?: (?:and|or) \w+| \w+ed)?(?: (?:decision|adr|question|idea|item|record)s)?", name
    )
    return first if is_about_entries and first != "new" else ""


def only_points_to_a_file(text: str) -> bool:
    return len(text.strip()) < 400 and any(
        is_serial(PurePosixPath(target).stem) for target in re.findall(rf"\]\(<?({_RECORD_FILE})", text)
    )


def entry_from(heading: str, text: str) -> Entry:
    """An entry with the number and the date taken out of its heading."""
    entry = Entry(plain(heading), text)
    _take_date(entry)
    if found := ENTRY_ID.match(entry.title):
        entry.kind, entry.number = (found["kind"] or "").upper(), found["number"] or found["bare"]
        entry.title = entry.title[found.end() :].lstrip(_SEPARATORS.replace(".", "")).removeprefix(". ").strip()
        entry.title = re.sub(r"^\([^()]*\): ", "", entry.title)
        _take_date(entry)
    if prefix := DECISION_PREFIX.match(entry.title):
        entry.title = entry.title[prefix.end() :]
        _take_date(entry)
    return entry


def _take_date(entry: Entry) -> None:
    date = DATE.search(entry.title)
    if not date or entry.date:
        return
    before, after = entry.title[: date.start()], entry.title[date.end() :]
    if not before.strip("[( "):
        entry.date, entry.title = date[0], after.lstrip(_SEPARATORS)
    elif not after.strip(")] ") and before.rstrip()[-1] in "([–—-·|,":
        entry.date, entry.title = date[0], before.rstrip("([–—-·|, ")


def first_sentence(text: str) -> str:
    sentence = re.split(r"(?<=\w\w)\. (?=[A-Z])|,? because ", plain(text), maxsplit=1)[0]
    return shortened(sentence.rstrip("."), MAX_TITLE)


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
