"""The conversation in a client's transcript, read as a stream: a transcript can be hundreds of megabytes."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, BinaryIO, Literal, Protocol, TypeAlias

MAX_ROW_BYTES = 2_000_000
_PIECE_BYTES = 500_000
_BASE64 = re.compile(rb"(?<![A-Za-z0-9+/])([A-Za-z0-9+/]{8})[A-Za-z0-9+/]{1000,}")
_OPENING_ROWS = 200

Speaker: TypeAlias = Literal["user", "agent"]
Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Turn:
    """Words that the user typed or the agent replied. Of what tools take and give, only a plan counts."""

    speaker: Speaker
    text: str


class Format(Protocol):
    """How one host writes its rows. Its client knows."""

    def owns(self, row: Row) -> bool: ...

    def facts(self, row: Row) -> dict[str, object]:
        """What a row says of the fields of an `Origin`."""

    def turn(self, row: Row) -> Turn | None: ...


@dataclass(frozen=True, slots=True)
class Origin:
    """Which client wrote a transcript, in which folder its session began, and whom it talked to."""

    host: str
    folder: str | None = None
    provider: str | None = None
    model: str | None = None
    route: str | None = None  # see `Client.route`


def origin(file: BinaryIO, formats: Mapping[str, Format]) -> Origin | None:
    """None for a file in none of the formats, which are named by their hosts."""
    host = None
    facts: dict[str, str] = {}
    for row, _ in islice(_rows(file, 0), _OPENING_ROWS):
        host = host or next((name for name, reader in formats.items() if reader.owns(row)), None)
        for name, value in formats[host].facts(row).items() if host else ():
            if isinstance(value, str):
                facts.setdefault(name, value)
        if facts.keys() >= {"folder", "model"}:
            break
    return Origin(host, **facts) if host else None


def turns(file: BinaryIO, reader: Format, offset: int = 0) -> Iterator[tuple[Turn | None, int]]:
    """For each whole row from `offset` on: its turn, if it holds one, and the offset of the next row."""
    previous = None
    for row, end in _rows(file, offset):
        turn = reader.turn(row)
        if turn and turn.text.strip() and turn != previous:
            previous = turn
            yield turn, end
        else:
            yield None, end


def _rows(file: BinaryIO, offset: int) -> Iterator[tuple[Row, int]]:
    """A damaged or oversized row comes out empty. One that the client is still writing is left for next time."""
    file.seek(offset)
    while piece := file.readline(_PIECE_BYTES):
        line = piece
        while not piece.endswith(b"\n") and (piece := file.readline(_PIECE_BYTES)):
            if len(line) <= MAX_ROW_BYTES:  # a screenshot must not cost the words that came with it
                line += _BASE64.sub(rb"\1", piece)
        row = _parse(line) if len(line) <= MAX_ROW_BYTES else {}
        if row or piece:
            yield row, file.tell()
        else:
            return


def _parse(line: bytes) -> Row:
    try:
        row = json.loads(line.decode("utf-8-sig", errors="replace"))
    except (ValueError, RecursionError):
        return {}
    return row if isinstance(row, dict) else {}


def part(row: Row, name: str) -> Row:
    """The object under `name`, or an empty one: a transcript's shape is the client's to change."""
    value = row.get(name)
    return value if isinstance(value, dict) else {}


def text_blocks(content: object) -> list[str]:
    """The text of a message whose content is a string or a list of typed blocks."""
    if not isinstance(content, list):
        return [content] if isinstance(content, str) else []
    texts = []
    for block in content:
        is_text = isinstance(block, dict) and block.get("type") in ("text", "Text")
        if is_text and isinstance(block.get("text"), str):
            texts.append(block["text"])
    return texts
