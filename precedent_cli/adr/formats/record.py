"""One file's text as a record, or as the records of a log."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, cast

from precedent_cli.adr import front_matter
from precedent_cli.adr.formats import (
    asciidoc,
    facts,
    log_entries,
    logs,
    markdown,
    note,
    own_files,
    recognition,
    restructured,
    titles,
)
from precedent_cli.adr.formats.dates import Order, order_in
from precedent_cli.adr.formats.document import Document, plain
from precedent_cli.adr.formats.fields import Header
from precedent_cli.adr.formats.outcome import read_outcome
from precedent_cli.adr.formats.status import StatusReading
from precedent_cli.adr.records import Record
from precedent_cli.core import adr_places as places
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Draft

MARKUPS: dict[str, Callable[[str], str]] = {
    ".md": str,
    ".markdown": str,
    ".mdx": str,
    ".qmd": str,
    ".rst": restructured.to_markdown,
    ".adoc": asciidoc.to_markdown,
    ".asciidoc": asciidoc.to_markdown,
}
BODY_HEADING = "\n## More Information\n\n"

_UID = re.compile(r"[^\s~]{1,200}(?:~\w{1,40})?")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")


@dataclass(frozen=True, slots=True)
class Parsed:
    record: Record
    certain: bool  # otherwise it is a record only where it lies among others
    warnings: list[str]
    may_be_an_index_line: bool = False


@dataclass(frozen=True, slots=True)
class _Page:
    """A file's text, made ready for reading."""

    source: str
    file: PurePosixPath
    front: front_matter.Fields
    markdown: str
    body: str


def read_all(source: str, text: str, order: Order | None = None) -> list[Parsed]:
    """Each entry of a one-file log, or else the file's one record. Raises as `read` does."""
    if "uid" not in note.split(text)[0]:
        file = PurePosixPath(source)
        # A readme is no record, but in a folder of records it may be the log.
        is_folder_page = file.stem.lower() in places.FOLDER_PAGES and places.is_adr_folder(file.parent.name)
        if not is_folder_page:
            recognition.check_name(file)
        page = _page(source, text, written_by_us=False)
        if log := logs.split(file, page.markdown):
            return _read_log(page, log, order or order_in(text))
        if (
            logs.is_log_name(file.stem)
            and not places.is_serial(file.stem)
            and len(markdown.headings(page.markdown)) < 3
        ):
            raise recognition.NotARecord("it is an index or a readme")
    return [_read_with_note(source, text, order)]


def read(source: str, text: str, order: Order | None = None) -> Parsed:
    """Read a file of one record. Raises `NotARecord` for any other page, and `UserError` for an unreadable file."""
    first = read_all(source, text, order)[0]
    if first.record.entry:
        raise recognition.NotARecord("it holds several records", fix="import it, or give each a file of its own")
    return first


def read_words(source: str, text: str, order: Order | None = None, *, written_by_us: bool) -> Parsed:
    """What the text says, without the help of a note."""
    page = _page(source, text, written_by_us=written_by_us)
    order = order or order_in(text)
    if not written_by_us:
        recognition.check_name(page.file)
    document = Document(markdown.parts(page.markdown))
    header = Header(page.front, document)
    written = titles.written_titles(header, document)
    title, status_in_title = titles.read_title(written, page.file)
    standing = facts.read_standing(header, document, status_in_title, page.file.parent.name)
    if not written_by_us:
        recognition.check_content(page.file, title, header)
    certain = written_by_us or recognition.is_certain(page.file, written, standing.status.stated, document)

    draft, warnings = read_outcome(document, title, written_by_us=written_by_us)
    draft |= Draft(title=title, body=page.body.strip() or None)
    warnings += _add_head(draft, header, document, standing.status, order)
    record = Record(source, titles.id_of(page.file), draft, standing.supersedes, standing.superseded_by)
    record.from_prose = [] if written_by_us else list(note.READ_FROM_PROSE)
    return Parsed(record, certain, warnings)


def _read_with_note(source: str, text: str, order: Order | None) -> Parsed:
    own, text = note.split(text)
    parsed = read_words(source, text, order, written_by_us="uid" in own)
    draft = cast("dict[str, Any]", parsed.record.draft)
    corrected = note.corrected(draft, own)
    if "uid" in own:
        draft.update(own_files.restored(text.partition(BODY_HEADING)[0], note.values(own)))
    draft.update(corrected)
    parsed.record.from_prose = [name for name in parsed.record.from_prose if name not in corrected]
    uid = own.get("uid")
    if isinstance(uid, str) and _UID.fullmatch(uid):
        parsed.record.uid = uid
        parsed.record.id = uid.partition("~")[0]
    return parsed


def _page(source: str, text: str, *, written_by_us: bool) -> _Page:
    file = PurePosixPath(source)
    if written_by_us:
        file = PurePosixPath("record" + file.suffix)  # its name says nothing, so that renaming it changes nothing
    if not text.strip():
        raise recognition.NotARecord("it is empty")
    if "\n<<<<<<< " in f"\n{text}" and "\n>>>>>>> " in text:
        raise UserError("it holds a merge conflict", fix="resolve it")
    if written_by_us:
        front, words = front_matter.read_leniently(text)
        words, _, body = words.partition(BODY_HEADING)
    else:
        front, words = front_matter.read_leniently(_ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text)))
        body = text
        recognition.check_not_a_stub(words)
    return _Page(source, file, front, MARKUPS[file.suffix.lower()](words), body)


def _add_head(
    draft: Draft, header: Header, document: Document, status: StatusReading, order: Order | None
) -> list[str]:
    """Add the status, the date and the lesser facts to a draft. Returns what is doubtful about them."""
    draft.update(facts.read_details(header))
    draft.update(Draft(status=status.name, created=None))
    warnings = [status.doubt] if status.doubt else []
    try:
        draft["created"] = facts.read_created(header, document, order)
    except UserError as error:
        warnings.append(f"it is left undated: {error}")
    return warnings


def _read_log(page: _Page, log: logs.Log, order: Order | None) -> list[Parsed]:
    preamble = Document(markdown.parts(log.preamble))
    of_the_log = facts.read_standing(Header(page.front, preamble), preamble, None, "").status
    entries: dict[str, Parsed] = {}
    for entry in log.entries:
        try:
            parsed = _read_entry(page, entry, of_the_log, order)
        except recognition.NotARecord:
            continue  # a template for the next entry
        key = str(parsed.record.entry)
        if key in entries:
            key = parsed.record.entry = f"{key} {len(entries)}"
        entries[key] = parsed
    if not entries:
        raise recognition.NotARecord("it is a template")
    return list(entries.values())


def _read_entry(page: _Page, entry: log_entries.Entry, of_the_log: StatusReading, order: Order | None) -> Parsed:
    body = f"# {entry.title}\n\n{entry.text.strip()}".removesuffix("---").strip()
    # The heading is left out, since an entry may well be called "Context" or "Status".
    document = Document(markdown.parts(f"# -\n\n{entry.text}"))
    header = Header({"created": entry.date}, document)
    name = PurePosixPath(f"{entry.kind} {entry.number} {entry.date}".strip() or "entry")
    draft, warnings = read_outcome(document, entry.title)
    written = [entry.title, *header.all("title"), log_entries.first_sentence(draft["statement"] or "")]
    title, status_in_title = titles.read_title(written, name)
    recognition.check_content(name, title, header)
    standing = facts.read_standing(header, document, status_in_title, log_entries.status_of_group(plain(entry.group)))
    status = standing.status
    if not status.stated and not status.doubt and not of_the_log.doubt:
        status = of_the_log
    draft |= Draft(title=title, body=body)
    warnings += _add_head(draft, header, document, status, order)
    id_ = log_entries.id_of(entry, title)
    record = Record(page.source, id_, draft, standing.supersedes, standing.superseded_by)
    record.from_prose = list(note.READ_FROM_PROSE)
    record.entry = id_ if entry.kind else title.casefold()  # bare numbers shift when an entry is put in between
    return Parsed(record, True, [f"{id_}: {warning}" for warning in warnings], may_be_an_index_line=entry.is_row)
