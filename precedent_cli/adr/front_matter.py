"""The YAML block at the top of a text file, read within limits.

Every scalar stays text, because YAML's own typing reads the id `0010` as 8 and the answer `no` as false.
"""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import yaml

from precedent_cli.core.errors import UserError

MAX_CHARACTERS = 256_000
MAX_DEPTH = 20
MAX_VALUES = 20_000  # an alias counts as everything it stands for, and so does its text

Fields: TypeAlias = dict[str, Any]
"""Each value is text, None, a list or another such map."""

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = {"", "~", "null", "Null", "NULL"}
_OPENING = re.compile(r"\s*+(?:<!--(?s:.*?)-->\s*+)?+---[ \t]*\r?\n")
_PLAIN_FIELD = re.compile(r"^( *(?:- )?[\w][\w -]*:[ \t]+)(\S.*?)[ \t\r]*$", re.MULTILINE)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*\r?$\n?", re.MULTILINE)


def split(text: str) -> tuple[str | None, str]:
    """The front matter's own text, or None where there is none, and what follows it."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    if not opening or not closing:
        return None, text
    return text[opening.end() : closing.start()], text[closing.end() :]


def read(text: str) -> tuple[Fields, str]:
    """A file's fields and its body. Raises `UserError` where the front matter is broken or past a limit."""
    block, body = split(text)
    return parse(block or ""), body


def read_leniently(text: str) -> tuple[Fields, str]:
    """Like `read`, but forgives one-line values that needed quotes, such as `title: Feeds: poll hourly`."""
    block, body = split(text)
    if block is None:
        return {}, body
    try:
        return parse(block), body
    except TooLarge:
        raise
    except UserError:
        return parse(_PLAIN_FIELD.sub(_quoted_if_broken, block)), body


def _quoted_if_broken(field: re.Match[str]) -> str:
    key, value = field[1], field[2]
    is_left_open = value[0] in "[{" and not re.search(r"[\]}]", value)
    if is_left_open or (value[0] in "'\"" and value.count(value[0]) == 1):
        return field[0]  # it may go on below
    try:
        parse(f"key: {value}")
    except UserError:
        if value[0] == value[-1] and value[0] in "'\"":
            value = value[1:-1]
        return key + "'" + value.replace("'", "''") + "'"
    return field[0]


def parse(block: str) -> Fields:
    """The fields of a block that `split` gave."""
    if len(block) > MAX_CHARACTERS:
        raise TooLarge(f"{MAX_CHARACTERS:,} characters")
    try:
        events = yaml.parse(block, Loader=_LOADER)
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        fields = _Builder(events).value(first, depth=0) if first else None
        for _ in events:  # an error may follow the first value
            pass
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at its line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", None) or "it holds a character that YAML forbids"
        raise UserError(f"the front matter is not valid YAML{where}: {problem}") from None
    if fields is not None and not isinstance(fields, dict):
        raise UserError("the front matter is not a set of `key: value` lines")
    return fields or {}


def as_text(value: object) -> str | None:
    """A field that should be one piece of text. Anything else counts as missing."""
    if isinstance(value, str) and value.strip():
        return value.strip()
    return None


def as_texts(value: object) -> list[str]:
    """A field that may be blank, one piece of text or a list of them."""
    items = value if isinstance(value, list) else [value]
    return list(filter(None, map(as_text, items)))


class TooLarge(UserError):
    """Front matter past a limit, which no more lenient reading should be tried on."""

    def __init__(self, limit: str) -> None:
        super().__init__(f"the front matter is past the limit of {limit}")


class _Builder:
    """Builds values from the parser's events, so that a limit stops the parser itself."""

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self.events = events
        self.values = 0
        self.characters = 0
        self.anchors: dict[str | None, tuple[Any, int, int]] = {}

    def value(self, event: yaml.NodeEvent, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise TooLarge(f"{MAX_DEPTH} levels of nesting")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise UserError(f"the front matter is not valid YAML: *{event.anchor} names no anchor")
            value, values, characters = self.anchors[event.anchor]
            self._count(values, characters)
            return value
        values, characters = self.values, self.characters
        value = self._build(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.values - values, self.characters - characters)
        return value

    def _build(self, event: yaml.NodeEvent, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            self._count(1, len(event.value))
            return None if not event.style and event.value in _NULLS else event.value
        self._count(1, 0)
        children = []
        while isinstance(child := next(self.events), yaml.NodeEvent):
            children.append(self.value(child, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return children
        pairs = zip(children[::2], children[1::2], strict=True)
        return {key: value for key, value in pairs if isinstance(key, str)}

    def _count(self, values: int, characters: int) -> None:
        self.values += values
        self.characters += characters
        if self.values > MAX_VALUES or self.characters > MAX_CHARACTERS:
            raise TooLarge(f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters, with aliases written out")
