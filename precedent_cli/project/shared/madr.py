"""A decision written as a MADR file that reads back as the same decision."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line, printable
from precedent_cli.readers.adr import note
from precedent_cli.readers.adr.record import BODY_HEADING, read_words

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


def links(decision: Mapping[str, Any], sources: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """To what it supersedes, and to its successors. `sources` are files by uid: what has none is not mentioned."""
    folder = posixpath.dirname(sources[decision["uid"]]) or "."

    def to(uids: list[str]) -> list[str]:
        return [posixpath.relpath(sources[uid], folder).replace(" ", "%20") for uid in uids if uid in sources]

    return to(decision["supersedes"]), to(decision["successors"])


def render(uid: str, decision: Mapping[str, Any], supersedes: Sequence[str], superseded_by: Sequence[str]) -> str:
    """`supersedes` and `superseded_by` are links to other records' files. Nothing else points outside the record."""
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
    exact = note.corrections(dict(read), dict(wanted))
    held = ({"uid": uid} if uid else {}) | ({"exact": exact} if exact else {})
    return note.attach(text, held, "." + source.rpartition(".")[2]) if held else text


def escaped(text: str | None) -> str:
    """Someone's words as one line of Markdown that shows just those words."""
    return _MARKUP.sub(r"\\\g<0>", line(text, _WHOLE))


def _front_matter(decision: Mapping[str, Any], supersedes: Sequence[str], superseded_by: Sequence[str]) -> str:
    status = decision["status"]
    fields = {
        "status": f"superseded by {', '.join(superseded_by)}" if status == "superseded" and superseded_by else status
    }
    fields |= {key: decision[name] for key, name in _FRONT_MATTER.items() if decision.get(name)}
    fields |= {"supersedes": list(supersedes)} if supersedes else {}
    return f"---\n{yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=_WHOLE)}---"


def _section(heading: str, content: str) -> list[str]:
    return [f"## {heading}", content] if content else []


def _options(decision: Mapping[str, Any]) -> str:
    marks = {"chose": "", "rejected": "" if decision.get("chose") else " (rejected)", "considered": " (viable)"}
    return "\n".join(f"* {escaped(name)}{mark}" for role, mark in marks.items() for name in decision.get(role) or [])


def _outcome(decision: Mapping[str, Any]) -> str:
    names = [f'"{escaped(name)}"' for name in decision.get("chose") or []]
    because = f", because {escaped(decision['rationale'])}" if decision.get("rationale") else "."
    chosen = f"Chosen option{'s' * (len(names) > 1)}: {' and '.join(names)}{because}" if names else ""
    return "\n\n".join(filter(None, [escaped(decision.get("statement")), chosen]))


def _reasons(decision: Mapping[str, Any]) -> str:
    explained = [option for option in decision.get("alternatives") or [] if option.get("reason")]
    return "\n\n".join(f"### {escaped(o['name'])}\n\n* Bad, because {escaped(o['reason'])}" for o in explained)
