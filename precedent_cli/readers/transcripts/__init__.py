"""The conversation in a client's transcript, read as a stream: a transcript can be hundreds of megabytes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO, Protocol

from precedent_cli.readers.transcripts import claude, codex
from precedent_cli.readers.transcripts.turn import Row, Turn

MAX_ROW_BYTES = 4_000_000
_OPENING_ROWS = 200


class Format(Protocol):
    def owns(self, row: Row) -> bool: ...

    def folder(self, row: Row) -> object: ...

    def turn(self, row: Row) -> Turn | None: ...


FORMATS: dict[str, Format] = {"claude": claude, "codex": codex}


@dataclass(frozen=True, slots=True)
class Origin:
    """Which client wrote a transcript, and the folder in which its session began."""

    host: str
    folder: str | None


def origin(file: BinaryIO) -> Origin | None:
    """None for a file that no known client wrote."""
    host = None
    for row, _ in islice(_rows(file, 0), _OPENING_ROWS):
        host = host or next((name for name, reader in FORMATS.items() if reader.owns(row)), None)
        if host and isinstance(folder := FORMATS[host].folder(row), str):
            return Origin(host, folder)
    return Origin(host, None) if host else None


def turns(file: BinaryIO, host: str, offset: int = 0) -> Iterator[tuple[Turn | None, int]]:
    """For each whole row from `offset` on: its turn, if it holds one, and the offset of the next row."""
    previous = None
    for row, end in _rows(file, offset):
        turn = FORMATS[host].turn(row)
        if turn and turn.text.strip() and turn != previous:
            previous = turn
            yield turn, end
        else:
            yield None, end


def _rows(file: BinaryIO, offset: int) -> Iterator[tuple[Row, int]]:
    """A damaged or oversized row comes out empty. One that the client is still writing is left for next time."""
    file.seek(offset)
    while line := file.readline(MAX_ROW_BYTES):
        row = _parse(line)
        while len(line) == MAX_ROW_BYTES and not line.endswith(b"\n"):
            line = file.readline(MAX_ROW_BYTES)
        if row or line.endswith(b"\n"):
            yield row, file.tell()
        else:
            return


def _parse(line: bytes) -> Row:
    try:
        row = json.loads(line.decode("utf-8-sig", errors="replace"))
    except (ValueError, RecursionError):
        return {}
    return row if isinstance(row, dict) else {}
