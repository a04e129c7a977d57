"""One entry of a decision log: its number, date and title, however the log is laid out."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from precedent_cli.adr.formats.dates import DATE
from precedent_cli.adr.formats.headings import words
from precedent_cli.adr.formats.inline import plain, shortened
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
