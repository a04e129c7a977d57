"""The standard library's C JSON codec, without the `json` package around it.

`import json` loads `re`, and together they cost nearly as much as starting Python. The codec is private to CPython,
so where it is missing or has changed, the `json` package does the same work more slowly.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class _ScannerSettings:
    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


class _QuickCodec:
    def __init__(self) -> None:
        codec: Any = __import__("_json")
        self.scan = codec.make_scanner(_ScannerSettings())
        # The arguments: markers, default, strings, indent, two separators, sort_keys, skipkeys and allow_nan.
        settings = (None, ": ", ", ", False, False, True)
        self._to_ascii = codec.make_encoder(None, str, codec.encode_basestring_ascii, *settings)
        self._to_unicode = codec.make_encoder(None, str, codec.encode_basestring, *settings)

    def encode(self, value: object, ascii_only: bool) -> str:
        encoder = self._to_ascii if ascii_only else self._to_unicode
        return "".join(encoder(value, 0))


class _PublicCodec:
    def __init__(self) -> None:
        import json

        self.scan = json.JSONDecoder().raw_decode
        self._dumps = json.dumps

    def encode(self, value: object, ascii_only: bool) -> str:
        return self._dumps(value, ensure_ascii=ascii_only, default=str)


def _working_codec() -> _QuickCodec | _PublicCodec:
    try:
        quick = _QuickCodec()
        if quick.scan(quick.encode({"a": [1]}, True), 0) == ({"a": [1]}, 10):
            return quick
    except (ImportError, AttributeError, TypeError):
        pass
    return _PublicCodec()


_codec = _working_codec()


def loads(text: str) -> Any:
    """Raises ValueError for anything but one JSON value."""
    text = text.strip()
    try:
        value, end = _codec.scan(text, 0)
    except Exception as error:  # outside its package the scanner fails in several ways
        raise ValueError("not JSON") from error
    if end != len(text):
        raise ValueError("not JSON: text follows the value")
    return value


def dumps(value: object, *, ascii_only: bool = True) -> str:
    return _codec.encode(value, ascii_only)


def pieces(fields: dict[str, Any]) -> Iterator[str]:
    """An object as `dumps` gives it, in pieces. A value such as a PackedList is an array, and is never held whole."""
    yield "{"
    for position, (name, value) in enumerate(fields.items()):
        if position:
            yield ", "
        yield f"{dumps(name)}: "
        if isinstance(value, str | list | tuple | dict) or not hasattr(value, "__iter__"):
            yield dumps(value)
            continue
        yield "["
        separator = ""
        for item in value:
            yield separator + dumps(item)
            separator = ", "
        yield "]"
    yield "}"
