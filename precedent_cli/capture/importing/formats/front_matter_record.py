"""What the records of adr-agent and passive-adr share: front matter with an id, over the usual sections."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from precedent_cli.adr import front_matter
from precedent_cli.adr.formats import markdown
from precedent_cli.adr.formats.dates import Order, read_date
from precedent_cli.adr.formats.document import Document
from precedent_cli.adr.formats.inline import plain
from precedent_cli.adr.formats.outcome import read_outcome
from precedent_cli.adr.formats.status import read_status
from precedent_cli.adr.front_matter import Fields, as_text, as_texts
from precedent_cli.adr.records import Record
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Draft, Status

_TITLE_ON_TOP = re.compile(r"\s*+# [^\n]*\n")
_SERIAL = re.compile(r"(?:adr[-_ ]?)?\d+[-_ ]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Parsed:
    record: Record
    fields: Fields  # the front matter, with its keys in lower case
    warnings: list[str]


def read(source: str, text: str, order: Order | None = None) -> Parsed:
    """Options are never taken from the prose. Raises `UserError` for a file that is no record."""
    fields, body = _fields_and_body(text.replace("\N{NO-BREAK SPACE}", " "))
    name = as_text(fields.get("id"))
    if not name:
        raise UserError("it has no complete front matter with an id")
    document = Document(markdown.parts(body))
    title = " ".join((as_text(fields.get("title")) or _heading(document) or _slug(source) or name).split())
    prose, _ = read_outcome(document, title)
    status, doubt = _status(as_texts(fields.get("status")))
    draft = Draft(
        title=title,
        statement=prose["statement"],
        rationale=prose["rationale"],
        body=body.strip() or None,
        status=status,
        decided_by=as_text(fields.get("decided_by")),
    )
    warnings = [doubt] if doubt else []
    try:
        draft["created"] = read_date(as_text(fields.get("created") or fields.get("date")) or "", order)
    except UserError as error:
        warnings.append(f"it is left undated: {error}")
    record = Record(source, name, draft, _ids(fields.get("supersedes")), _ids(fields.get("superseded_by")))
    record.from_prose = ["statement", "rationale"]
    return Parsed(record, fields, warnings)


def _fields_and_body(text: str) -> tuple[Fields, str]:
    found = _TITLE_ON_TOP.match(text)
    title = found[0] if found else ""
    fields, body = front_matter.read(text.removeprefix(title))
    return {key.lower(): value for key, value in fields.items()}, title + body


def _status(said: list[str]) -> tuple[Status, str | None]:
    if [word.lower() for word in said] == ["observed"]:
        return "observed", None
    status = read_status(said)
    return status.name, status.doubt


def _heading(document: Document) -> str | None:
    for part in document.sections:
        if part.level == 1 and not part.role:
            return plain(part.heading)
    return None


def _slug(source: str) -> str:
    stem = PurePosixPath(source).stem
    serial = _SERIAL.match(stem)
    words = re.sub(r"[-_]+", " ", stem[serial.end() if serial else 0 :]).strip()
    return words[:1].upper() + words[1:]


def _ids(value: object) -> list[str]:
    ids = []
    for part in ",".join(as_texts(value)).split(","):
        if part.strip().lower() not in ("", "-", "none", "n/a"):
            ids.append(part.strip())
    return ids
