"""Which lines each of two journals lacks. A merge is a union less what was purged, so no text is ever merged."""

from __future__ import annotations

from precedent_cli.core import operations, quickjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from precedent_cli.core.model import Operation
    from precedent_cli.store.journal import Journal


def all_lines(journal: Journal) -> list[bytes]:
    """Of every file, conflict copies too."""
    return [bare for name in journal.survey() for line in journal.lines(name) if (bare := _bare(line))]


def lines_of(content: bytes) -> list[bytes]:
    return [bare for line in content.split(b"\n") if (bare := _bare(line))]


def _bare(line: bytes) -> bytes:
    return line.removeprefix(b"\xef\xbb\xbf").strip()


def is_erased(operation: Operation, purged: Collection[str]) -> bool:
    target = operation.get("target")
    return operation.get("op") != "purge" and isinstance(target, str) and target in purged


def _outline(line: bytes) -> Operation | None:
    """The fields that place a line, whichever version wrote it. None for a torn line, which stays where it is."""
    try:
        fields = quickjson.loads(line.decode())
    except ValueError:
        return None
    if not isinstance(fields, dict) or not isinstance(fields.get("id"), str):
        return None
    return {name: fields.get(name) for name in ("v", "id", "clock", "op", "target")}


class Join:
    """Lines are given and returned without their line ends."""

    def __init__(self, ours: Iterable[bytes], theirs: Iterable[bytes]) -> None:
        here, there = dict.fromkeys(ours), dict.fromkeys(theirs)
        self._outlines = {line: found for line in here | there if (found := _outline(line))}
        self.purged = {found["target"] for found in self._outlines.values() if _is_tombstone(found)}
        self.incoming = self._only_in(there, here)
        self.outgoing = self._only_in(here, there)
        self.erased_here = self._erased(here)
        self.erased_there = self._erased(there)

    def _only_in(self, one: Iterable[bytes], other: Iterable[bytes]) -> list[bytes]:
        """A line that an editor or a sync tool wrote anew is still the same operation."""
        held = set(self._by_stamp(other))
        lacking = (line for stamp, line in self._by_stamp(one).items() if stamp not in held)
        return [line for line in lacking if not is_erased(self._outlines[line], self.purged)]

    def _by_stamp(self, lines: Iterable[bytes]) -> dict[str, bytes]:
        return {f"{found['clock']} {found['id']}": line for line in lines if (found := self._outlines.get(line))}

    def _erased(self, lines: Iterable[bytes]) -> set[bytes]:
        return {line for line in lines if is_erased(self._outlines.get(line, {}), self.purged)}


def _is_tombstone(found: Operation) -> bool:
    return found["op"] == "purge" and operations.fault(found) is None
