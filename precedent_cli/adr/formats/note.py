"""The one-line comment in which precedent keeps, inside a record's file, what the file's words cannot hold.

It names the decision, and holds the exact value of each field that reading the text would not give back. Each value
is tied to a digest of what the text read as when it was written, so an edit by hand wins over it.
"""

import hashlib
import json
import re
from typing import Any

from precedent_cli.core.operations import DECISION_LIST_FIELDS, STATUSES, TEXT_FIELDS

_NOTE = re.compile(r"^(?:<!--|\.\.|//) precedent: (\{.*\})(?: -->)?[ \t]*$\n?", re.MULTILINE)
_FRAMES = {".rst": ".. precedent: {}\n", ".adoc": "// precedent: {}\n", ".asciidoc": "// precedent: {}\n"}

_TEXTS = [name for name in TEXT_FIELDS if name != "source"]  # the source is the file itself
FIELDS = (*_TEXTS, *DECISION_LIST_FIELDS, "alternatives")
_OPTION_FIELDS = ("chose", "rejected", "considered", "alternatives")
READ_FROM_PROSE = ("statement", "rationale", *_OPTION_FIELDS)
READER = 2  # raise it when the same file comes to give other values for those fields


def split(text: str) -> tuple[dict[str, Any], str]:
    """The note, which is empty where there is none or it is damaged, and the text without it."""
    notes = list(_NOTE.finditer(text))
    if not notes:
        return {}, text
    found = notes[-1]
    try:
        note = json.loads(found[1])
    except (ValueError, RecursionError):
        note = {}
    return note, (text[: found.start()].removesuffix("\n") + text[found.end() :])


def attach(text: str, note: dict[str, Any], suffix: str) -> str:
    if "uid" not in note:
        note = note | {"reader": READER}
    # Nothing in it may close the comment or break the line.
    line = json.dumps(note, ensure_ascii=False)
    line = re.sub(r"[<>\x7f-\x9f\u2028\u2029]|(?<=-)-", lambda found: f"\\u{ord(found[0]):04x}", line)
    return f"{text}\n" + _FRAMES.get(suffix.lower(), "<!-- precedent: {} -->\n").format(line)


def corrections(read: dict[str, Any], wanted: dict[str, Any]) -> dict[str, list[Any]]:
    """What a note must hold for a text that reads as `read` to give `wanted`."""
    exact = {}
    for name in FIELDS:
        if (read.get(name) or None) != (wanted.get(name) or None):
            nothing: list[str] | None = None if name in _TEXTS else []
            exact[name] = [_digest(read, name), wanted.get(name) or nothing]
    return exact


def values(note: dict[str, Any]) -> dict[str, Any]:
    """The note's well-formed values, whether or not they still apply."""
    exact = note.get("exact")
    if not isinstance(exact, dict):
        return {}
    found = {}
    for name, entry in exact.items():
        if isinstance(entry, list) and len(entry) == 2 and _fits(name, entry[1]):
            found[name] = entry[1]
    return found


def corrected(read: dict[str, Any], note: dict[str, Any]) -> dict[str, Any]:
    """The note's values that still apply, since the text reads as it did when they were written."""
    # Another reader's digest of a person's prose cannot be checked, and an amendment must not be lost for that.
    unchecked = () if "uid" in note or note.get("reader") == READER else READ_FROM_PROSE
    return {
        name: value
        for name, value in values(note).items()
        if name in unchecked or note["exact"][name][0] == _digest(read, name)
    }


def _digest(read: dict[str, Any], name: str) -> str:
    """The options stand or fall together, or a stale list could reject what was since chosen by hand."""
    fields = _OPTION_FIELDS if name in _OPTION_FIELDS else (name,)
    value = [read.get(field) or None for field in fields]
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:8]


def _fits(name: str, value: object) -> bool:
    if name == "status":
        return value in STATUSES
    if name == "title":
        return isinstance(value, str) and bool(value)
    if name in _TEXTS:
        return value is None or isinstance(value, str)
    if name in DECISION_LIST_FIELDS:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    return name == "alternatives" and isinstance(value, list) and all(map(_is_alternative, value))


def _is_alternative(value: object) -> bool:
    return (
        isinstance(value, dict)
        and isinstance(value.get("name"), str)
        and all(part is None or isinstance(part, str) for part in value.values())
    )
