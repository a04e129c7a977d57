"""Writes a decision as a MADR file that reads back as the same decision, and revises a file that people edited."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import yaml

from precedent_cli.adr.formats import note
from precedent_cli.adr.formats.record import BODY_HEADING, read, read_words
from precedent_cli.adr.formats.status import STATUS_WORD
from precedent_cli.adr.records import Record
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line, printable

_WHOLE = 1_000_000
_MARKUP = re.compile(r"[\\`*\[\]<~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=:!-]|(?<=^\d)[.)](?= )")
# The front matter's key for each field that has one. The note at the end of the file holds any other.
_FRONT_MATTER = {
    "date": "created",
    "decision-makers": "decided_by",
    "scope": "scope",
    "topics": "topics",
    "constraints": "constraints",
    "paths": "paths",
    "forbid": "forbid",
    "confidence": "confidence",
    "reversible": "reversible",
    "review-by": "review_by",
    "despite": "despite",
    "because": "because",
}

Links = tuple[list[str], list[str]]  # as `links` gives them

_STATUS = re.compile(r"\bstatus\b\W{1,120}?(?=\w)", re.IGNORECASE)
_BY_LINK = re.compile(r" by (?:\[[^\]\n]*\]\([^)\n]*\)|[^\s|*]+(?:, [^\s|*]+)*)")
_TITLE = re.compile(r"^(?:[#=] .*|.+\n([=#*~-])\1{2,})\n", re.MULTILINE)


def links(decision: Mapping[str, Any], sources: Mapping[str, str]) -> Links:
    """The links to what a decision supersedes, and to its successors. Only those with a file in `sources` get one."""
    folder = posixpath.dirname(sources[decision["uid"]]) or "."

    def links_to(uids: list[str]) -> list[str]:
        files = [sources[uid] for uid in uids if uid in sources]
        return [posixpath.relpath(file, folder).replace(" ", "%20") for file in files]

    return links_to(decision["supersedes"]), links_to(decision["successors"])


def render(uid: str, decision: Mapping[str, Any], supersedes: Sequence[str], superseded_by: Sequence[str]) -> str:
    """A decision as an ADR file.

    `supersedes` and `superseded_by` are links to other records' files. Nothing else points outside the record.
    """
    sections = [
        _front_matter(decision, supersedes, superseded_by),
        f"# {escaped(decision['title'])}",
        *_section("Considered Options", _options(decision)),
        *_section("Decision Outcome", _outcome(decision)),
        *_section("Rationale", "" if decision.get("chose") else escaped(decision.get("rationale"))),
        *_section("Pros and Cons of the Options", _reasons(decision)),
    ]
    text = "\n\n".join(sections) + "\n"
    if body := printable(decision.get("body") or "").strip():
        text += f"{BODY_HEADING}{body}\n"
    return with_note("record.md", text, decision, uid)


def with_note(source: str, text: str, wanted: Mapping[str, Any], uid: str | None) -> str:
    """`text` with whatever note it needs to read as `wanted`."""
    try:
        read = read_words(source, text, written_by_us=bool(uid)).record.draft
    except UserError as error:
        raise UserError(f"the decision cannot be written as an ADR: {error.cause}") from None
    held: dict[str, Any] = {}
    if uid:
        held["uid"] = uid
    if exact := note.corrections(dict(read), dict(wanted)):
        held["exact"] = exact
    if not held:
        return text
    return note.attach(text, held, "." + source.rpartition(".")[2])


def escaped(text: str | None) -> str:
    """Someone's words as one line of Markdown that shows just those words."""
    return _MARKUP.sub(r"\\\g<0>", line(text, _WHOLE))


def _front_matter(decision: Mapping[str, Any], supersedes: Sequence[str], superseded_by: Sequence[str]) -> str:
    status = decision["status"]
    if status == "superseded" and superseded_by:
        status = f"superseded by {', '.join(superseded_by)}"
    fields = {"status": status}
    for key, name in _FRONT_MATTER.items():
        if decision.get(name):
            fields[key] = decision[name]
    if supersedes:
        fields["supersedes"] = list(supersedes)
    return f"---\n{yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=_WHOLE)}---"


def _section(heading: str, content: str) -> list[str]:
    return [f"## {heading}", content] if content else []


def _options(decision: Mapping[str, Any]) -> str:
    marks = {"chose": "", "rejected": "" if decision.get("chose") else " (rejected)", "considered": " (viable)"}
    rows = []
    for role, mark in marks.items():
        for name in decision.get(role) or []:
            rows.append(f"* {escaped(name)}{mark}")
    return "\n".join(rows)


def _outcome(decision: Mapping[str, Any]) -> str:
    statement = escaped(decision.get("statement"))
    names = [f'"{escaped(name)}"' for name in decision.get("chose") or []]
    if not names:
        return statement
    opening = "Chosen option" if len(names) == 1 else "Chosen options"
    chosen = f"{opening}: {' and '.join(names)}"
    if decision.get("rationale"):
        chosen += f", because {escaped(decision['rationale'])}"
    else:
        chosen += "."
    return "\n\n".join(filter(None, [statement, chosen]))


def _reasons(decision: Mapping[str, Any]) -> str:
    sections = []
    for option in decision.get("alternatives") or []:
        if option.get("reason"):
            sections.append(f"### {escaped(option['name'])}\n\n* Bad, because {escaped(option['reason'])}")
    return "\n\n".join(sections)


def revise(source: str, text: str, changes: Mapping[str, Any], linked: Links | None = None) -> str:
    """A file that is still as we wrote it is written anew. In any other, only the words that change are replaced."""
    record = read(source, text).record
    wanted = {**record.draft, **changes}
    supersedes, successors = linked or (record.supersedes, record.superseded_by)
    if record.uid and text == render(record.uid, record.draft, record.supersedes, record.superseded_by):
        return render(record.uid, wanted, supersedes, successors)
    own, words = note.split(text)
    for name in ("title", "statement", "rationale"):
        words = _with_words(words, record.draft.get(name), wanted.get(name), in_heading=name == "title")
    if wanted["status"] != record.draft["status"] or (successors and "status" in changes):
        words = _with_status(record, words, wanted["status"], successors)
    if "body" not in changes and "body" not in own.get("exact", ()):
        wanted["body"] = read_words(source, words, written_by_us=bool(record.uid)).record.draft["body"]
    return with_note(source, words, wanted, record.uid)


def _with_words(text: str, old: Any, new: Any, *, in_heading: bool) -> str:
    if not old or not new or old == new:
        return text
    for spelling in (escaped(old), old):
        if in_heading:  # a title's words may recur in the prose
            heading = re.compile(rf"^([#=]{{1,2}} .*?){re.escape(spelling)}[ \t]*$", re.MULTILINE)
            if found := heading.search(text):
                return text[: found.end(1)] + escaped(new) + text[found.end() :]
        elif text.count(spelling) == 1:
            return text.replace(spelling, escaped(new))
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
