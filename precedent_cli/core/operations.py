"""What a journal line may say: its kinds, their fields, and the limits on a new one."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from precedent_cli.core import cards
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import quote

if TYPE_CHECKING:
    from precedent_cli.core.model import Draft, Operation

VERSION = 1
STATUSES = ("accepted", "observed", "proposed", "rejected", "superseded", "deprecated", "retracted")
SCOPES = ("architecture", "business", "process", "tooling", "product")

MOST_CHARACTERS = {"body": 1_000_000, "title": 1_000}
MOST_FIELD_CHARACTERS = 100_000
MOST_NAME_CHARACTERS = 500
MOST_TOTAL_CHARACTERS = 4_000_000  # only the reasons of many alternatives can add up to this
MOST_ITEMS = 200
MOST_TOPICS = 30
LAST_CLOCK = 10**15 - 1

# Without those that are easily taken for one another.
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_ID_CHARACTERS = _ID_LETTERS + "23456789"


def _is_text(value: object) -> bool:
    """Whether it is a string that UTF-8 can hold, which one with half of a surrogate pair is not."""
    if not isinstance(value, str):
        return False
    try:
        value.encode()
    except UnicodeEncodeError:
        return False
    return True


def _is_key(value: object) -> bool:
    """Whether it is text that is not empty and has no control character. The tallies separate fields with those."""
    return isinstance(value, str) and _is_text(value) and min(value, default="") >= " "


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _is_keys(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_key, value))


def _is_notes(value: object) -> bool:
    """Whether it maps text to text or null."""
    if not isinstance(value, dict):
        return False
    return all(map(_is_text, value)) and all(note is None or _is_text(note) for note in value.values())


def _is_alternatives(value: object) -> bool:
    return isinstance(value, list) and all(_is_notes(item) and item.get("name") for item in value)


def _is_card(value: object) -> bool:
    if not isinstance(value, dict) or not _is_text(value.get("statement")) or not _is_text(value.get("evidence", "")):
        return False
    return _is_text(value.get("rationale") or "") and all(_is_texts(value.get(name) or []) for name in cards.LISTS)


def _is_setting(value: object) -> bool:
    return _is_text(value) or (isinstance(value, int) and abs(value) <= LAST_CLOCK)


# The fields of a decision, regret or principle. The fold, the JSON, `show` and the note in an ADR file all follow these
# lists. A new field goes here and in `model`. Older versions keep a field that they do not know, and ignore it.
TEXT_FIELDS = (
    "title",
    "statement",
    "rationale",
    "body",
    "scope",
    "status",
    "confidence",
    "reversible",
    "decided_by",
    "created",
    "review_by",
    "despite",
    "observed_via",
    "source",
    "because",
)
DECISION_LIST_FIELDS = ("topics", "chose", "rejected", "considered", "constraints", "paths", "forbid", "cues", "signs")
LIST_FIELDS = (*DECISION_LIST_FIELDS, "instead")  # only a regret has `instead`
LINK_FIELDS = ("supersedes", "diverges_from", "derived_from")  # only a principle has `derived_from`

ENTRY_FIELDS: dict[str, Callable[[object], bool]] = {
    **dict.fromkeys(TEXT_FIELDS, _is_text),
    **dict.fromkeys(LIST_FIELDS, _is_texts),
    **dict.fromkeys(LINK_FIELDS, _is_keys),
    "project": _is_key,
    "alternatives": _is_alternatives,
    "details": _is_notes,
    "card": _is_card,
    "made_in": _is_key,  # only a regret has it
}
_ENTRY = {"target": _is_key, **ENTRY_FIELDS}

# kind -> (the fields it needs, the test of each field it may have). Other fields are kept and ignored.
SHAPES: dict[str, tuple[tuple[str, ...], Mapping[str, Callable[[object], bool]]]] = {
    "record": (("target", "project", "title"), _ENTRY),
    "regret": (("target", "topics", "chose"), _ENTRY),
    "principle": (("target", "statement"), _ENTRY),
    "amend": (("target",), _ENTRY),
    "purge": (("target",), {"target": _is_key}),
    "tag": (("project",), {"project": _is_key, "add": _is_texts, "remove": _is_texts}),
    "setting": (("project", "name"), {"project": _is_key, "name": _is_key, "value": _is_setting}),
    "alias": (("kind", "name", "to"), {"kind": _is_key, "name": _is_key, "to": _is_key, "topic": _is_text}),
    "owner": (("name",), {"name": _is_key, "kind": _is_key, "same_as": _is_key}),
}


def new_uid(chosen_id: str | None = None) -> str:
    """A random uid that starts with a letter. Two machines may choose one id, so a chosen id gets it as a suffix."""
    first, *rest = os.urandom(10)
    generated = _ID_LETTERS[first % len(_ID_LETTERS)]
    for byte in rest:
        generated += _ID_CHARACTERS[byte % len(_ID_CHARACTERS)]
    return f"{chosen_id}~{generated}" if chosen_id else generated


def id_of(uid: str) -> str:
    """The id that people see: a uid without its suffix."""
    return uid.partition("~")[0] or uid


def today() -> str:
    return time.strftime("%Y-%m-%d")


def record(uid: str, project: str, draft: Draft) -> Operation:
    """The operation that stores a decision. Empty fields are left out."""
    stated = {name: value for name, value in draft.items() if value}
    return {"op": "record", "target": uid, "project": project, **stated}


def amend(uid: str, **fields: object) -> Operation:
    """The operation that sets these fields of a decision, regret or principle. None clears one."""
    return {"op": "amend", "target": uid, **fields}


def tag(project: str, add: list[str], remove: list[str] | None = None) -> Operation:
    return {"op": "tag", "project": project, "add": add, "remove": remove or []}


def setting(project: str, name: str, value: str | int | bool | None) -> Operation:
    """The operation that sets one of a project's settings. None clears it."""
    return {"op": "setting", "project": project, "name": name, "value": value}


def alias(kind: str, name: str, to: str, topic: str | None = None) -> Operation:
    """The operation that makes two names one: of an option, perhaps on one topic only, a topic, a tag or a project."""
    operation = {"op": "alias", "kind": kind, "name": name, "to": to}
    if topic:
        operation["topic"] = topic
    return operation


def owner(name: str, *, kind: str | None = None, same_as: str | None = None) -> Operation:
    """The operation that sets an owner's kind, or makes it one with another owner."""
    if same_as:
        return {"op": "owner", "name": name, "same_as": same_as}
    return {"op": "owner", "name": name, "kind": kind}


def stamped(operations: Iterable[Operation], last_clock: int) -> list[Operation]:
    """As `stamping`, all at once."""
    return list(stamping(operations, last_clock))


def stamping(operations: Iterable[Operation], last_clock: int) -> Iterator[Operation]:
    """Gives each new operation its id and a clock that is past both the wall clock and all that was seen."""
    first = max(last_clock + 1, time.time_ns() // 1_000_000)
    at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    for clock, operation in enumerate(operations, first):
        yield {"v": VERSION, "id": os.urandom(8).hex(), "clock": min(clock, LAST_CLOCK), "at": at} | operation


def stamp(operation: Operation) -> str:
    """Text that sorts operations the same way on every machine."""
    return f"{operation['clock']:015d}.{operation['id']}"


def is_erased(operation: Operation, purged: Collection[str]) -> bool:
    """Whether an operation holds words of one of the `purged` entries. Its tombstone holds none."""
    target = operation.get("target")
    return operation.get("op") != "purge" and isinstance(target, str) and target in purged


def fault(line: object) -> str | None:
    """Why this version cannot apply a journal line, if it cannot."""
    if not isinstance(line, dict):
        return "not a JSON object"
    if line.get("v") != VERSION:
        return "written by a newer version" if isinstance(line.get("v"), int) else "no format version"
    has_clock = type(line.get("clock")) is int and 0 <= line["clock"] <= LAST_CLOCK
    if not has_clock or not _is_key(line.get("id")):
        return "no id or clock"
    if not isinstance(line.get("op"), str) or line["op"] not in SHAPES:
        return "an operation that this version does not know"
    needed, tests = SHAPES[line["op"]]
    for name in needed:
        if not line.get(name):
            return f"{name} is empty"
    for name, value in line.items():
        is_checked = name in tests and value is not None
        if is_checked and not tests[name](value):
            if isinstance(value, str):
                return f"{name} is not valid text"
            return f"{name} holds the wrong kind of value"
    return None


def check_limits(fields: Mapping[str, object]) -> None:
    """Refuses an oversized operation or draft. Reading has no limits, so that a later version may raise these."""
    total = _checked_characters(fields)
    if total > MOST_TOTAL_CHARACTERS:
        cause = f"the record has {total:,} characters in all, and the limit is {MOST_TOTAL_CHARACTERS:,}"
        raise UsageError(cause, fix="shorten it")


def _checked_characters(fields: Mapping[str, object]) -> int:
    """How many characters the fields hold. Refuses any one that is past its own limit."""
    total = 0
    for name, value in fields.items():
        if isinstance(value, str):
            _check_length(name, value, MOST_CHARACTERS.get(name, MOST_FIELD_CHARACTERS))
            total += len(value)
        elif isinstance(value, dict):
            total += _checked_characters(value)
        elif isinstance(value, list):
            total += _checked_list_characters(name, value)
    return total


def _checked_list_characters(name: str, items: list[object]) -> int:
    most = MOST_TOPICS if name == "topics" else MOST_ITEMS
    if len(items) > most:
        raise UsageError(f"{name} has {len(items):,} items, and the limit is {most}", fix="split it up")
    total = 0
    for item in items:
        if isinstance(item, dict):
            total += _checked_characters(item)
        elif isinstance(item, str):
            if len(item) > MOST_NAME_CHARACTERS:
                _check_length(f"{quote(item, 30)} in {name}", item, MOST_NAME_CHARACTERS)
            total += len(item)
    return total


def _check_length(name: str, value: str, most: int) -> None:
    if len(value) > most:
        raise UsageError(f"{name} has {len(value):,} characters, and the limit is {most:,}", fix="shorten it")
