"""The standard library's C JSON codec, without the `json` package around it.

`import json` loads `re`, and together they cost nearly as much as starting Python.
"""

from __future__ import annotations

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Defaults:
    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


_codec: Any = _json
_scan = _codec.make_scanner(_Defaults())


def loads(text: str) -> Any:
    """Raises ValueError for anything but one JSON value."""
    text = text.strip()
    try:
        value, end = _scan(text, 0)
    except Exception as error:  # outside its package the scanner fails in several ways
        raise ValueError("not JSON") from error
    if end != len(text):
        raise ValueError("not JSON: text follows the value")
    return value


def dumps(value: object, *, ascii_only: bool = True) -> str:
    strings = _codec.encode_basestring_ascii if ascii_only else _codec.encode_basestring
    encode = _codec.make_encoder(None, str, strings, None, ": ", ", ", False, False, True)
    return "".join(encode(value, 0))
