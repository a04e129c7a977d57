"""One file's text as a record."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, cast

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Draft, Status
from precedent_cli.readers import front_matter
from precedent_cli.readers.adr import asciidoc, facts, markdown, note, recognition, restructured, titles
from precedent_cli.readers.adr.dates import Order
from precedent_cli.readers.adr.document import Document
from precedent_cli.readers.adr.fields import Header
from precedent_cli.readers.adr.outcome import read_outcome
from precedent_cli.readers.records import Record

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

_FLAT_FIELD = re.compile(r"([\w -]+):[ \t]+([^\s\[{'\"].*|\[[^\[\]]*\]\(.*|'.*'|\".*\")?|([\w -]+):")


@dataclass(frozen=True, slots=True)
class Parsed:
    record: Record
    certain: bool  # otherwise it is a record only where it lies among others
    warnings: list[str]


def read(source: str, text: str, order: Order | None = None) -> Parsed:
    """Raises `NotARecord` for an index or a template, and `UserError` for a file that cannot be read."""
    own, text = note.split(text)
    parsed = read_words(source, text, order, written_by_us="uid" in own)
    draft = cast("dict[str, Any]", parsed.record.draft)
    draft.update(note.corrected(draft, own))
    if isinstance(own.get("uid"), str) and re.fullmatch(r"[^\s~]{1,200}(?:~\w{1,40})?", own["uid"]):
        parsed.record.uid = own["uid"]
        parsed.record.id = own["uid"].partition("~")[0]
    return parsed


def read_words(source: str, text: str, order: Order | None = None, *, written_by_us: bool) -> Parsed:
    """What the text says, without the help of a note."""
    file = PurePosixPath(source)
    if written_by_us:
        file = PurePosixPath("record" + file.suffix)  # its name says nothing, so that renaming it changes nothing
    else:
        recognition.check_name(file)
    if not text.strip():
        raise recognition.NotARecord("it is empty")
    if "\n<<<<<<< " in f"\n{text}" and "\n>>>>>>> " in text:
        raise UserError("it holds a merge conflict", fix="resolve it")
    front, words = _front_matter(text)
    body = text
    if written_by_us:
        words, _, body = words.partition(BODY_HEADING)
    document = Document(markdown.parts(MARKUPS[file.suffix.lower()](words)))
    header = Header(front, document)
    written = titles.written_titles(header, document)
    title, status_in_title = titles.read_title(written, file)
    standing = facts.read_standing(header, document, status_in_title, file.parent.name)
    if not written_by_us:
        recognition.check_content(file, title, header)
    certain = written_by_us or recognition.is_certain(file, written, standing.status.stated, document)

    draft, warnings = read_outcome(document, context_is_reason=not written_by_us)
    draft |= facts.read_details(header)
    draft |= Draft(title=title, status=cast(Status, standing.status.name), body=body.strip() or None, created=None)
    warnings += [standing.status.doubt] if standing.status.doubt else []
    try:
        draft["created"] = facts.read_created(header, document, order)
    except UserError as error:
        warnings.append(f"it is left undated: {error}")
    record = Record(source, titles.id_of(file), draft, standing.supersedes, standing.superseded_by)
    return Parsed(record, certain, warnings)


def _front_matter(text: str) -> tuple[front_matter.Fields, str]:
    """Takes plain `key: value` lines that YAML would not, such as `status: superseded by [ADR-5](5.md): why`."""
    block, body = front_matter.split(text)
    try:
        return front_matter.parse(block or ""), body
    except front_matter.TooLarge:
        raise
    except UserError:
        lines = [line.rstrip() for line in (block or "").split("\n") if line.strip() and not line.startswith("#")]
        flat = [found for line in lines if (found := _FLAT_FIELD.fullmatch(line))]
        if len(flat) < len(lines):
            raise
        return {found[1]: (found[2] or "").strip("'\"") for found in flat if found[1]}, body
