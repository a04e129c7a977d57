"""Fits sections into a budget, dropping the least relevant lines first."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    Entry = tuple[str, Callable[[], object]]

DEFAULT_BUDGET = 6000
LEAST_BUDGET = 120


class Section:
    """`entries` gives each line, best first, with a function for its JSON. It is read only as far as there is room.

    Sections are filled by `rank`, lowest first. One with a `share` takes only that part of the budget until the rest
    have had their turn. With no `heading`, its lines stand alone.
    """

    def __init__(
        self, name: str, heading: str, total: int, entries: Iterable[Entry], *, rank: int, share: float = 1.0
    ) -> None:
        self.name = name
        self.heading = heading
        self.total = total
        self.rank = rank
        self.share = share
        self.shown: list[Entry] = []
        self._entries = iter(entries)
        self._waiting: Entry | None = None

    def fill(self, room: int) -> int:
        """Takes lines while they fit. Returns the characters used."""
        used = 0
        while entry := self._waiting or next(self._entries, None):
            self._waiting = entry
            cost = len(entry[0]) + 3 + (0 if self.shown else len(self.heading) + 8)
            if used + cost > room:
                break
            used += cost
            self.shown.append(entry)
            self._waiting = None
        return used

    def text(self) -> str:
        if not self.heading:
            return "\n".join(row for row, _ in self.shown)
        return "\n".join([f"== {self.heading} ==", *(f"  {row}" for row, _ in self.shown)])


def _footer(omitted: int, see: str) -> str:
    return f"({omitted} more left out; see {see})"


def fit(
    header: str, sections: list[Section], budget: int, see: str = "`list` or `brief --budget N`"
) -> tuple[str, int]:
    """The text, of fewer than `budget` characters, and the number of lines left out."""
    total = sum(section.total for section in sections)
    reserved = len(_footer(total, see)) + 3
    if len(header) > budget - reserved:
        header = header[: budget - reserved - 1] + "…"
    room = budget - reserved - len(header)
    ranked = sorted(sections, key=lambda section: section.rank)
    for section in ranked:
        room -= section.fill(min(room, int(budget * section.share)))
    for section in ranked:
        room -= section.fill(room)
    omitted = total - sum(len(section.shown) for section in sections)
    blocks = [header, *(section.text() for section in sections if section.shown)]
    return "\n\n".join([*blocks, _footer(omitted, see)] if omitted else blocks), omitted
