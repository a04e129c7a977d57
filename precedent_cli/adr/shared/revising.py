"""Changes a record's file and keeps whatever people wrote in it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from precedent_cli.adr.formats import note
from precedent_cli.adr.formats.record import read, read_words
from precedent_cli.adr.formats.status import STATUS_WORD
from precedent_cli.adr.records import Record
from precedent_cli.adr.shared import madr
from precedent_cli.core.errors import UserError

Links = tuple[list[str], list[str]]  # as `madr.links` gives them

_STATUS = re.compile(r"\bstatus\b\W{1,120}?(?=\w)", re.IGNORECASE)
_BY_LINK = re.compile(r" by (?:\[[^\]\n]*\]\([^)\n]*\)|[^\s|*]+(?:, [^\s|*]+)*)")
_TITLE = re.compile(r"^(?:[#=] .*|.+\n([=#*~-])\1{2,})\n", re.MULTILINE)


def revise(source: str, text: str, changes: Mapping[str, Any], links: Links | None = None) -> str:
    """A file that is still as we wrote it is written anew. In any other, only the words that change are replaced."""
    record = read(source, text).record
    wanted = {**record.draft, **changes}
    supersedes, successors = links or (record.supersedes, record.superseded_by)
    if record.uid and text == madr.render(record.uid, record.draft, record.supersedes, record.superseded_by):
        return madr.render(record.uid, wanted, supersedes, successors)
    own, words = note.split(text)
    for name in ("title", "statement", "rationale"):
        words = _with_words(words, record.draft.get(name), wanted.get(name), in_heading=name == "title")
    if wanted["status"] != record.draft["status"] or (successors and "status" in changes):
        words = _with_status(record, words, wanted["status"], successors)
    if "body" not in changes and "body" not in own.get("exact", ()):
        wanted["body"] = read_words(source, words, written_by_us=bool(record.uid)).record.draft["body"]
    return madr.with_note(source, words, wanted, record.uid)


def _with_words(text: str, old: Any, new: Any, *, in_heading: bool) -> str:
    if not old or not new or old == new:
        return text
    for spelling in (madr.escaped(old), old):
        if in_heading:  # a title's words may recur in the prose
            heading = re.compile(rf"^([#=]{{1,2}} .*?){re.escape(spelling)}[ \t]*$", re.MULTILINE)
            if found := heading.search(text):
                return text[: found.end(1)] + madr.escaped(new) + text[found.end() :]
        elif text.count(spelling) == 1:
            return text.replace(spelling, madr.escaped(new))
    return text


def _with_status(record: Record, text: str, status: str, successors: Sequence[str]) -> str:
    """The first way of saying the status in the text that reads back right. Failing all, the note will say it."""
    links = list(successors) if status == "superseded" else []
    stated = f"{status} by {', '.join(links)}" if links else status
    for attempt in _attempts(text, stated):
        try:
            result = read_words(record.source, attempt, written_by_us=bool(record.uid)).record
        except UserError:
            continue
        if result.draft["status"] == status and result.supersedes == record.supersedes:
            return attempt
    return text


def _attempts(text: str, said: str) -> Iterator[str]:
    for label in [*_STATUS.finditer(text)][:5]:
        if word := STATUS_WORD.match(text, label.end()):
            link = _BY_LINK.match(text, word.end())
            cased = said[0].upper() + said[1:] if word[0][0].isupper() else said
            yield text[: word.start()] + cased + text[(link or word).end() :]
    if text.startswith("---\n"):
        yield f"---\nstatus: {said}\n{text[4:]}"
    if title := _TITLE.search(text):
        yield f"{text[: title.end()]}\nStatus: {said}\n{text[title.end() :]}"
