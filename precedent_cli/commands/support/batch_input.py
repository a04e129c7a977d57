"""The JSON list that `amend --batch` reads: each item is an id with the fields of a decision to change."""

import datetime
from typing import Any

from precedent_cli.commands.support import parsing, terminal
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError
from precedent_cli.core.model import Alternative
from precedent_cli.core.text import quote

EXAMPLE = '[{"id": "ADR-0007", "topics": ["queue"], "chose": ["rabbitmq"], "rejected": ["redis"]}]'
LINKS = ("supersedes", "diverges_from")
NAMES = ("topics", "chose", "rejected", "considered")
# `show` and `list` print these too, and an item may be their output with a few changes.
_DERIVED = ("superseded_by", "regretted", "inferred", "card", "excerpt", "change", "changed")
_IGNORED = ("id", "uid", "project", "source", *_DERIVED)
_FLAG_NAMES = {"topic": "topics", "date": "created", "path": "paths", "constraint": "constraints"}
_ALLOWED_VALUES = {"status": operations.STATUSES, "scope": operations.SCOPES}


def read_stdin() -> list[tuple[str, dict[str, Any]]]:
    """Each item's id and fields. None or an empty list clears a field."""
    values = terminal.read_json("--batch", fix=f"pipe in a list such as {EXAMPLE}")
    if not isinstance(values, list):
        raise UsageError("stdin is not a JSON list", fix=f"send a list such as {EXAMPLE}")
    items = []
    for number, value in enumerate(values, 1):
        try:
            items.append(_item(value))
        except UsageError as error:
            raise UsageError(f"nothing was amended: item {number}: {error}") from None
    return items


def _item(value: object) -> tuple[str, dict[str, Any]]:
    if not isinstance(value, dict) or not isinstance(value.get("id"), str) or not value["id"].strip():
        raise UsageError("it is not an object with an id", fix=f"write the list as {EXAMPLE}")
    fields = {}
    for key, given in value.items():
        if key not in _IGNORED:
            name = _FLAG_NAMES.get(key, key.replace("-", "_"))
            fields[name] = _checked(name, given)
    return value["id"], fields


def _checked(name: str, value: object) -> object:
    if name == "alternatives":
        return _alternatives(value or [])
    if name in (*operations.DECISION_LIST_FIELDS, *LINKS):
        return _texts(name, value)
    if name not in operations.TEXT_FIELDS:
        raise UsageError(f"a decision has no field {quote(name, 40)}", fix="`show ID --json` lists the fields")
    text = _text(name, value)
    if text is None and name in ("title", "status"):
        raise UsageError(f"{name} cannot be empty")
    if text and name in _ALLOWED_VALUES:
        text = text.lower()
        if text not in _ALLOWED_VALUES[name]:
            raise UsageError(f"{name} is one of {', '.join(_ALLOWED_VALUES[name])}")
    if text and name in ("created", "review_by"):
        return _day(name, text)
    return text


def _text(name: str, value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str):
        raise UsageError(f"{name} is not text")
    return value.strip() or None


def _texts(name: str, value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    texts = [text for item in items if (text := _text(f"an item of {name}", item))]
    return parsing.distinct(texts) if name in NAMES else list(dict.fromkeys(texts))


def _day(name: str, text: str) -> str:
    try:
        return datetime.datetime.fromisoformat(text).date().isoformat()
    except ValueError:
        raise UsageError(f"{name} is not a date written YYYY-MM-DD") from None


def _alternatives(value: object) -> list[Alternative]:
    if not isinstance(value, list):
        raise UsageError("alternatives is not a list")
    alternatives = []
    for item in value:
        name = None
        if isinstance(item, dict):
            name = _text("an alternative's name", item.get("name"))
        if not name:
            raise UsageError("an alternative has no name", fix='write it as {"name": "redis", "reason": "…"}')
        reason, constraint, reversible = (_text(key, item.get(key)) for key in ("reason", "constraint", "reversible"))
        alternatives.append(Alternative(name=name, reason=reason, constraint=constraint, reversible=reversible))
    return alternatives
