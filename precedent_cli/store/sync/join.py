"""Which lines each of two journals lacks. A merge is a union less what was purged, so no text is ever merged."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from precedent_cli.core import operations, secrets
from precedent_cli.store.journal import BYTE_ORDER_MARK, Journal, decode, encode


def all_lines(journal: Journal) -> list[bytes]:
    """The lines of every file, conflict copies too, without their line ends."""
    found = []
    for name in journal.survey():
        found += _bare(journal.lines(name))
    return found


def lines_of(content: bytes) -> list[bytes]:
    """The lines of one file's content, without their line ends."""
    return _bare(content.split(b"\n"))


def _bare(lines: Iterable[bytes]) -> list[bytes]:
    stripped = (line.removeprefix(BYTE_ORDER_MARK).strip() for line in lines)
    return list(filter(None, stripped))


class _Outline(NamedTuple):
    """What places a line, whichever version wrote it."""

    stamp: str  # a line that an editor or a sync tool wrote anew keeps this
    target: str | None
    is_purge: bool
    is_readable_purge: bool


def _outline(line: bytes) -> _Outline | None:
    """None for a torn line, which stays where it is."""
    try:
        fields = json.loads(line.decode())
    except ValueError:
        return None
    if not isinstance(fields, dict) or not isinstance(fields.get("id"), str):
        return None
    target = fields.get("target")
    is_purge = fields.get("op") == "purge"
    return _Outline(
        stamp=f"{fields.get('clock')} {fields['id']}",
        target=target if isinstance(target, str) else None,
        is_purge=is_purge,
        is_readable_purge=is_purge and operations.fault(fields) is None,
    )


class Join:
    """Compares our lines with theirs. Lines are given and returned without their line ends."""

    def __init__(self, ours: Iterable[bytes], theirs: Iterable[bytes]) -> None:
        here = _outlines(ours, known={})
        there = _outlines(theirs, known=here)
        self.purged: set[str | None] = set()
        for outline in (*here.values(), *there.values()):
            if outline.is_readable_purge:
                self.purged.add(outline.target)
        self.incoming = self._only_in(there, here)
        self.outgoing = self._only_in(here, there)
        self.erased_here = {line for line, outline in here.items() if self._is_erased(outline)}
        self.erased_there = {line for line, outline in there.items() if self._is_erased(outline)}

    def _only_in(self, one: dict[bytes, _Outline], other: dict[bytes, _Outline]) -> list[bytes]:
        held = {outline.stamp for outline in other.values()}
        lacking = {}
        for line, outline in one.items():
            if outline.stamp not in held and not self._is_erased(outline):
                lacking[outline.stamp] = _without_secrets(line)
        return list(lacking.values())

    def _is_erased(self, outline: _Outline) -> bool:
        return outline.target in self.purged and not outline.is_purge


def _without_secrets(line: bytes) -> bytes:
    """A line that an earlier version stored may hold a secret. Its masked copy has the same stamp, and so is it."""
    try:
        operation = decode(line)
    except ValueError:
        return line
    masked = secrets.masked_operation(operation)
    return line if masked is operation else encode(masked).rstrip()


def _outlines(lines: Iterable[bytes], known: dict[bytes, _Outline]) -> dict[bytes, _Outline]:
    """The outline of each line that has one. Those that are `known` are not parsed again."""
    found = {}
    for line in lines:
        if outline := known.get(line) or _outline(line):
            found[line] = outline
    return found
