"""What a journal line may say: its kinds, their fields, and the limits on a new one."""

from __future__ import annotations

import os
import time

from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

    from precedent_cli.core.model import Draft, Operation

VERSION = 1
STATUSES = ("accepted", "observed", "proposed", "rejected", "superseded", "deprecated", "retracted")
SCOPES = ("architecture", "business", "process", "tooling", "product")

MOST_CHARACTERS = {"body": 1_000_000, "title": 1_000}
MOST_FIELD_CHARACTERS = 100_000
MOST_NAME_CHARACTERS = 500
MOST_ITEMS = 200
MOST_TOPICS = 30
LAST_CLOCK = 10**15 - 1

_ID_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def _is_text(value: object) -> bool:
    try:
        return isinstance(value, str) and (value.isascii() or bool(value.encode()))
    except UnicodeEncodeError:
        return False


def _is_key(value: object) -> bool:
    return _is_text(value) and isinstance(value, str) and min(value, default="") >= " "


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _is_keys(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_key, value))


def _is_notes(value: object) -> bool:
    return isinstance(value, dict) and all(_is_text(k) and (v is None or _is_text(v)) for k, v in value.items())


def _is_alternatives(value: object) -> bool:
    return isinstance(value, list) and all(_is_notes(item) and item.get("name") for item in value)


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
DECISION_LIST_FIELDS = ("topics", "chose", "rejected", "considered", "constraints", "paths", "forbid")
LIST_FIELDS = (*DECISION_LIST_FIELDS, "instead")  # only a regret has `instead`
LINK_FIELDS = ("supersedes", "diverges_from", "derived_from")  # only a principle has `derived_from`

ENTRY_FIELDS: dict[str, Callable[[object], bool]] = {
    **dict.fromkeys(TEXT_FIELDS, _is_text),
    **dict.fromkeys(LIST_FIELDS, _is_texts),
    **dict.fromkeys(LINK_FIELDS, _is_keys),
    "project": _is_key,
    "alternatives": _is_alternatives,
    "details": _is_notes,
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
}


def new_uid(chosen_id: str | None = None) -> str:
    """Two machines may pick one id for different things, so a picked id gets a suffix of its own."""
    first, *rest = os.urandom(10)
    random = _ID_ALPHABET[first % 23] + "".join(_ID_ALPHABET[byte % 31] for byte in rest)
    return f"{chosen_id}~{random}" if chosen_id else random


def id_of(uid: str) -> str:
    return uid.partition("~")[0] or uid


def today() -> str:
    return time.strftime("%Y-%m-%d")


def record(uid: str, project: str, draft: Draft) -> Operation:
    return {"op": "record", "target": uid, "project": project} | {name: value for name, value in draft.items() if value}


def amend(uid: str, **fields: object) -> Operation:
    return {"op": "amend", "target": uid, **fields}


def tag(project: str, add: list[str], remove: list[str] | None = None) -> Operation:
    return {"op": "tag", "project": project, "add": add, "remove": remove or []}


def setting(project: str, name: str, value: str | int | bool | None) -> Operation:
    return {"op": "setting", "project": project, "name": name, "value": value}


def alias(kind: str, name: str, to: str, topic: str | None = None) -> Operation:
    return {"op": "alias", "kind": kind, "name": name, "to": to} | ({"topic": topic} if topic else {})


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
    if not _is_key(line.get("id")) or type(line.get("clock")) is not int or not 0 <= line["clock"] <= LAST_CLOCK:
        return "no id or clock"
    if not isinstance(line.get("op"), str) or line["op"] not in SHAPES:
        return "an operation that this version does not know"
    needed, tests = SHAPES[line["op"]]
    for name in needed:
        if not line.get(name):
            return f"{name} is empty"
    for name, value in line.items():
        if value is not None and name in tests and not tests[name](value):
            return f"{name} is not valid text" if isinstance(value, str) else f"{name} holds the wrong kind of value"
    return None


def check_limits(fields: Mapping[str, object]) -> None:
    """Refuses an oversized operation or draft. Reading has no limits, so that a later version may raise these."""
    for name, value in fields.items():
        if isinstance(value, str):
            _check_length(name, value, MOST_CHARACTERS.get(name, MOST_FIELD_CHARACTERS))
        elif isinstance(value, dict):
            check_limits(value)
        elif isinstance(value, list):
            most = MOST_TOPICS if name == "topics" else MOST_ITEMS
            if len(value) > most:
                raise UsageError(f"{name} has {len(value):,} items, and the limit is {most}", fix="split it up")
            for item in value:
                if isinstance(item, dict):
                    check_limits(item)
                else:
                    _check_length(f"{quote(item, 30)} in {name}", item, MOST_NAME_CHARACTERS)


def _check_length(name: str, value: str, most: int) -> None:
    if len(value) > most:
        raise UsageError(f"{name} has {len(value):,} characters, and the limit is {most:,}", fix="shorten it")
