"""Fits sections into a budget, dropping the least relevant lines first."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice

Entry = tuple[str, Callable[[], object]]

DEFAULT_BUDGET = 6000
LEAST_BUDGET = 120
_SHARE_FOR_GISTS = 0.25
_LEAST_BUDGET_FOR_GISTS = 1600
_MOST_GISTS = 40


class Section:
    """`entries` gives each line, best first, with a function for its JSON. It is read only as far as there is room.

    Sections are filled by `rank`, lowest first. One with a `share` takes only that part of the budget until the rest
    have had their turn. With no `heading`, its lines stand alone.

    `gists` gives each line in a few words, or as "". They stand under `gist_heading` for the lines left out.
    """

    def __init__(
        self,
        name: str,
        heading: str,
        total: int,
        entries: Iterable[Entry],
        *,
        rank: int,
        share: float = 1.0,
        gist_heading: str = "",
        gists: Iterable[str] = (),
    ) -> None:
        self.name = name
        self.heading = heading
        self.total = total
        self.rank = rank
        self.share = share
        self._gist_heading = gist_heading
        self._gists = iter(gists)
        self._gists_read: list[str] = []
        self.shown: list[Entry] = []
        self._entries = iter(entries)
        self._waiting: Entry | None = None

    def fill(self, room: int) -> int:
        """Takes lines while they fit. Returns the characters used."""
        used = 0
        while entry := self._waiting or next(self._entries, None):
            self._waiting = entry
            cost = len(entry[0]) + 3  # with its indent and line break
            if not self.shown:
                cost += len(self.heading) + 8  # with its marks and line breaks
            if used + cost > room:
                break
            used += cost
            self.shown.append(entry)
            self._waiting = None
        return used

    def gists_left_out(self, room: int) -> str:
        """One line of at most `room` characters, with its line break before it, or nothing."""
        self._gists_read += islice(self._gists, max(0, len(self.shown) + _MOST_GISTS - len(self._gists_read)))
        text = ""
        separator = f"\n  {self._gist_heading}, in short: "
        for gist in filter(None, self._gists_read[len(self.shown) :]):
            if len(text + separator + gist) > room:
                break
            text += separator + gist
            separator = "; "
        return text

    def data(self) -> list[object]:
        """The JSON of the lines shown."""
        return [make() for _, make in self.shown]

    def text(self) -> str:
        if not self.heading:
            return "\n".join(row for row, _ in self.shown)
        return "\n".join([f"== {self.heading} ==", *(f"  {row}" for row, _ in self.shown)])


def fit(
    header: str, sections: list[Section], budget: int, see: str = "`list` or `brief --budget N`"
) -> tuple[str, int]:
    """The text, of fewer than `budget` characters, and the number of lines left out."""
    total = sum(section.total for section in sections)
    reserved = len(_footer(total, see)) + 3
    if len(header) > budget - reserved:
        header = header[: budget - reserved - 1] + "…"
    room_for_gists = 0
    if budget >= _LEAST_BUDGET_FOR_GISTS:
        room_for_gists = int(budget * _SHARE_FOR_GISTS)
    room = budget - reserved - room_for_gists - len(header)
    ranked = sorted(sections, key=lambda section: section.rank)
    for section in ranked:
        room -= section.fill(min(room, int(budget * section.share)))
    for section in ranked:
        room -= section.fill(room)
    needed_for_gists = len(_gists(sections, room_for_gists))
    room += room_for_gists - needed_for_gists
    for section in ranked:
        room -= section.fill(room)

    blocks = [header]
    omitted = 0
    for section in sections:
        omitted += section.total - len(section.shown)
        if section.shown:
            blocks.append(section.text())
    if omitted:
        blocks.append(_footer(omitted, see) + _gists(sections, needed_for_gists))
    return "\n\n".join(blocks), omitted


def _footer(omitted: int, see: str) -> str:
    return f"({omitted} more left out; see {see})"


def _gists(sections: list[Section], room: int) -> str:
    """A topic and its choice take a quarter of a whole line, and are often all that the agent needs."""
    text = ""
    for section in sections:
        text += section.gists_left_out(room - len(text))
    return text
