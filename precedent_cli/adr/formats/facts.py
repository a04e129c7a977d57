"""What a record's head says, read as a draft's fields: its standing, its date, and the lesser facts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from precedent_cli.adr.formats import links
from precedent_cli.adr.formats.dates import DATE, Order, read_date
from precedent_cli.adr.formats.document import Document, Section, plain
from precedent_cli.adr.formats.fields import Header, is_field
from precedent_cli.adr.formats.headings import BODY_ROLES
from precedent_cli.adr.formats.status import STATUS_WORD, StatusReading, read_status, status_alone
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Draft
from precedent_cli.core.operations import SCOPES
from precedent_cli.core.text import quote

_NOTICE = re.compile(
    r"\W*(?:(?:note|warning|update)\W+)?this (?:adr|decision|record) (?:is|was|has been)(?: now)? \W*(\w+)",
    re.IGNORECASE,
)
_STILL_TO_COME = re.compile(
    r"\b(?:until|before|due|deadline|expir\w+|revisit|next review|review (?:by|date)|to be \w+)\b", re.IGNORECASE
)
_KEY_OF_ANOTHER_THING = re.compile(r"type|kind|tag|categor|layout|slug|label|template|implement|review|issue|ticket")
_ENDED = ("superseded", "deprecated", "rejected")
_REVERSIBLE = {"two-way-door": "cheap", "one-way-door": "no", "cheap": "cheap", "costly": "costly", "no": "no"}


@dataclass(frozen=True, slots=True)
class Standing:
    """A record's status, and its links to the records before and after it."""

    status: StatusReading
    supersedes: list[str]
    superseded_by: list[str]


def read_standing(header: Header, document: Document, in_title: str | None, folder: str) -> Standing:
    """`in_title` is a status that the title carried, and `folder` the name of the folder or group that it lies in."""
    opening = []
    for block in header.opening:
        if block.kind != "row":
            opening += block.text.split("\n")[:20]
    stated = _notices(opening) or header.all("status") or _status_elsewhere(header, in_title, [*opening[:3], folder])
    status = read_status(stated)

    said = list(opening)
    for value in stated + header.all("status"):
        said += _sentences(value)
    for section in document.main("links")[:5]:
        said += [block.text for block in section.blocks[:50]]
    forward = links.supersedes(said) + _named_in(header, "supersedes")
    backward = links.superseded_by(said) + _named_in(header, "superseded by")
    if backward and not status.stated:
        status = StatusReading("superseded")
    if status.doubt and status.name == "accepted":  # superseded only in part
        backward = []
    if not stated and not backward and (unread := _unread_status_section(document)):
        said_there = quote(f"{plain(unread.heading)}: {plain(unread.blocks[0].text)}", 80)
        doubt = f"no status was found, so it is read as accepted; if {said_there} is one, amend it"
        status = StatusReading("accepted", stated=False, doubt=doubt)
    return Standing(status, list(dict.fromkeys(forward)), list(dict.fromkeys(backward)))


def _notices(opening: list[str]) -> list[str]:
    """The status in each line such as `This ADR is deprecated`, which outranks a field that nobody updated."""
    ended = []
    for line in opening:
        notice = _NOTICE.match(line)
        if notice and status_alone(notice[1]) in _ENDED and not links.PARTLY.search(line):
            ended.append(notice[1])
    return ended


def _status_elsewhere(header: Header, in_title: str | None, badges: list[str]) -> list[str]:
    """What stands for the status in a record with no field of that name."""
    if in_title:
        return [in_title]
    found = header.all("stage")
    for key, value in header.unknown:
        if value.lower() in ("true", "yes") and status_alone(key):  # `draft: true`
            found.append(key)
        elif (status_alone(value) or links.says_superseded(value)) and not _KEY_OF_ANOTHER_THING.search(key):
            found.append(value)
    return found or [line for line in badges if status_alone(line)]


def _unread_status_section(document: Document) -> Section | None:
    """A short section with an unknown heading, just where a status usually stands."""
    for section in document.sections[2:4]:
        if section.role in BODY_ROLES:
            break
        is_unknown = not section.role and not is_field(section.heading) and len(section.heading.split()) <= 2
        if is_unknown and len(section.blocks) == 1 and section.blocks[0].kind == "paragraph":
            said = plain(section.blocks[0].text)
            names_people = "," in said or re.search("auth|contrib|owner", section.heading.lower())
            if len(said.split()) <= 4 and not names_people:
                return section
    return None


def read_created(header: Header, document: Document, order: Order | None) -> str | None:
    """The date field, else the day of creation, else any other date in the head. Raises where that is unreadable."""
    stated = header.all("date") + header.all("created")
    for value in stated:
        lines = value.split("\n")
        is_column = all(DATE.fullmatch(plain(line)) for line in lines)  # of a status history, in either order
        if date := _earliest(lines if is_column else [value], order):
            return date
    for value in map(plain, stated):
        if re.search(r"\d", value):
            raise UserError(f"the date {quote(value, 60)} cannot be read as a day", fix="write it as YYYY-MM-DD")
    for lines in _other_dated_lines(header, document):
        if date := _earliest(lines, order):
            return date
    return None


def _earliest(lines: list[str], order: Order | None) -> str | None:
    dates = [read_date(plain(line), order) for line in lines]
    return min(filter(None, dates), default=None)


def _other_dated_lines(header: Header, document: Document) -> Iterator[list[str]]:
    """The places that may date a record with no date field, best first."""
    history = []
    for section in document.main("history")[:1]:
        for block in islice(section.content(), 100):
            history += block.text.split("\n")[:50]
    yield history
    yield list(filter(_dates_the_record, "\n".join(header.all("status")).split("\n")))
    yield header.all("other date")
    yield [block.text for block in header.opening[:3] if len(block.text) <= 28 and _dates_the_record(block.text)]


def _dates_the_record(line: str) -> bool:
    """Whether a line's date is that of a status, or stands alone. Prose and deadlines speak of other days."""
    said = plain(line)
    date = DATE.search(said)
    if not date or links.says_superseded(line) or _STILL_TO_COME.search(said, 0, date.start()):
        return False
    return len(said[: date.start()].split()) <= 2 or bool(STATUS_WORD.search(said))


def read_details(header: Header) -> Draft:
    def word(name: str) -> str:
        return plain(header.first(name) or "").lower()

    deciders = map(plain, "\n".join(header.all("deciders")).split("\n"))
    try:
        review_by = read_date(word("review by"))
    except UserError:
        review_by = None  # a reminder is not worth the whole record
    scope = word("scope") if word("scope") in SCOPES else None
    confidence = word("confidence") if word("confidence") in ("low", "medium", "high") else None
    return Draft(
        topics=header.all("topics"),
        paths=header.all("paths"),
        constraints=header.all("constraints"),
        forbid=header.all("forbid"),
        review_by=review_by,
        despite=header.first("despite"),
        because=header.first("because"),
        decided_by=", ".join(dict.fromkeys(filter(None, deciders)))[:300] or None,
        scope=scope,
        confidence=confidence,
        reversible=_REVERSIBLE.get(word("reversible")),
    )


def _named_in(header: Header, field: str) -> list[str]:
    return links.references("\n".join(header.all(field)))


def _sentences(value: str) -> list[str]:
    """Each line, and the whole as one: a link is often wrapped onto the next line, or listed below."""
    lines = value.split("\n")
    return lines + [f"{line} {below}" for line, below in pairwise(lines) if re.search(r"(?:by|sedes)\W*$", line)]
