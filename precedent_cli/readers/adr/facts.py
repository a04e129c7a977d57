"""What a record's head says, read as a draft's fields: its standing, its date, and the lesser facts."""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Draft
from precedent_cli.core.text import quote
from precedent_cli.readers.adr import links
from precedent_cli.readers.adr.dates import DATE, Order, read_date
from precedent_cli.readers.adr.document import Document
from precedent_cli.readers.adr.fields import Header
from precedent_cli.readers.adr.inline import plain
from precedent_cli.readers.adr.status import STATUS_WORD, Status, read_status, status_alone

_NOTICE = re.compile(
    r"\W*(?:(?:note|warning|update)\W+)?this (?:adr|decision|record) (?:is|was|has been)(?: now)? \W*(\w+)",
    re.IGNORECASE,
)
_STILL_TO_COME = re.compile(
    r"\b(?:until|before|due|deadline|expir\w+|revisit|next review|review (?:by|date)|to be \w+)\b", re.IGNORECASE
)
_SCOPES = {"architecture", "business", "process", "tooling", "product"}
_REVERSIBLE = {"two-way-door": "cheap", "one-way-door": "no", "cheap": "cheap", "costly": "costly", "no": "no"}


@dataclass(frozen=True, slots=True)
class Standing:
    status: Status
    supersedes: list[str]
    superseded_by: list[str]


def read_standing(header: Header, document: Document, in_title: str | None, folder: str) -> Standing:
    opening = [line for block in header.opening for line in block.text.split("\n")[:20] if block.kind != "row"]
    notices = [found[1] for line in opening if (found := _NOTICE.match(line)) and not links.PARTLY.search(line)]
    ended = [word for word in notices if status_alone(word) in ("superseded", "deprecated", "rejected")]
    badges = [line for line in [*opening[:3], folder] if status_alone(line)]
    status = read_status(ended or header.all("status") or ([in_title] if in_title else badges))

    said = opening + [line for value in header.all("status") for line in _sentences(value)]
    said += [block.text for section in document.main("links")[:5] for block in section.blocks[:50]]
    forward = links.supersedes(said) + _named_in(header, "supersedes")
    backward = links.superseded_by(said) + _named_in(header, "superseded by")
    if backward and not status.stated:
        status = Status("superseded")
    if status.doubt and status.name == "accepted":  # superseded only in part
        backward = []
    return Standing(status, list(dict.fromkeys(forward)), list(dict.fromkeys(backward)))


def read_created(header: Header, document: Document, order: Order | None) -> str | None:
    """The date field, else the day of creation, else any other date in the head. Raises where that is unreadable."""
    stated = [plain(value) for value in header.all("date") + header.all("created")]
    for value in stated:
        if date := read_date(value, order):
            return date
    if unread := next((value for value in stated if re.search(r"\d", value)), None):
        raise UserError(f"the date {quote(unread, 60)} cannot be read as a day", fix="write it as YYYY-MM-DD")
    history = [block.text for section in document.main("history")[:1] for block in islice(section.content(), 100)]
    status = [line for value in header.all("status") for line in value.split("\n") if _dates_the_record(line)]
    bare = [block.text for block in header.opening[:3] if len(block.text) <= 24 and _dates_the_record(block.text)]
    for lines in ([line for text in history for line in text.split("\n")[:50]], status, header.all("other date"), bare):
        if dates := [date for line in lines if (date := read_date(plain(line), order))]:
            return min(dates)
    return None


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

    deciders = [plain(line) for value in header.all("deciders") for line in value.split("\n")]
    return Draft(
        topics=header.all("topics"),
        paths=header.all("paths"),
        constraints=header.all("constraints"),
        forbid=header.all("forbid"),
        review_by=read_date(word("review by"), None),
        despite=header.first("despite"),
        because=header.first("because"),
        decided_by=", ".join(dict.fromkeys(filter(None, deciders)))[:300] or None,
        scope=word("scope") if word("scope") in _SCOPES else None,
        confidence=word("confidence") if word("confidence") in ("low", "medium", "high") else None,
        reversible=_REVERSIBLE.get(word("reversible")),
    )


def _named_in(header: Header, field: str) -> list[str]:
    return [name for value in header.all(field) for name in links.references(value)]


def _sentences(value: str) -> list[str]:
    """Each line, and the whole as one: a link is often wrapped onto the next line, or listed below."""
    lines = value.split("\n")
    return lines + [f"{line} {below}" for line, below in pairwise(lines) if re.search(r"(?:by|sedes)\W*$", line)]
