"""Fits sections into a budget. Lines shrink before any is left out."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

DEFAULT_BUDGET = 6000
LEAST_BUDGET = 120
_LINE_OVERHEAD = 3  # its indent and line break
_HEADING_OVERHEAD = 8  # its marks and line breaks
_MOST_FORMS = 3


class Entry:
    """One line. `forms` are the ways to put it, shortest first, and `data` gives the JSON of what it speaks of.

    A line that the repository shows by itself grows only when all others are whole.
    """

    def __init__(
        self, forms: list[str], data: Callable[[], Sequence[object]], *, is_in_the_repository: bool = False
    ) -> None:
        self.forms = forms
        self.data = data
        self.is_in_the_repository = is_in_the_repository
        self.text = forms[0]


def fixed_entry(text: str, data: object) -> Entry:
    """A line that is given whole or not at all."""
    return Entry([text], lambda: [data])


class Section:
    """`entries` gives each line, best first, and is read only as far as there is room.

    Sections are filled by `rank`, lowest first. One with a `share` takes only that part of the budget until the rest
    have had their turn. With no `heading`, its lines stand alone. With a `separator`, they are run together.
    `see` names the command that shows its lines, where a larger budget may not.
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
        separator: str = "\n  ",
        see: str = "",
    ) -> None:
        self.name = name
        self.heading = heading
        self.total = total
        self.rank = rank
        self.share = share
        self.see = see
        self.shown: list[Entry] = []
        self.data_order: dict[str, int] = {}  # each uid's place in the JSON, where that is not the text's order
        self._separator = separator
        self._entries = iter(entries)
        self._waiting: Entry | None = None

    def fill(self, room: int) -> int:
        """Takes lines, each in its shortest form, while they fit. Returns the characters used."""
        used = 0
        while entry := self._waiting or next(self._entries, None):
            self._waiting = entry
            cost = len(entry.text) + _LINE_OVERHEAD
            if not self.shown:
                cost += len(self.heading) + _HEADING_OVERHEAD
            if used + cost > room:
                break
            used += cost
            self.shown.append(entry)
            self._waiting = None
        return used

    def data(self) -> list[object]:
        """The JSON of the lines shown."""
        found: list[Any] = []
        for entry in self.shown:
            found += entry.data()
        if self.data_order:
            found.sort(key=lambda each: self.data_order[each["uid"]])
        return found

    def text(self) -> str:
        rows = [entry.text for entry in self.shown]
        if not self.heading:
            return "\n".join(rows)
        return f"== {self.heading} ==\n  {self._separator.join(rows)}"


def fit(
    header: str, sections: list[Section], budget: int, see: str = "`list` or `brief --budget N`"
) -> tuple[str, int]:
    """The text, of fewer than `budget` characters, and the number of lines left out."""
    reserved = len(_footer(sum(section.total for section in sections), sections, see)) + 3
    if len(header) > budget - reserved:
        header = header[: budget - reserved - 1] + "…"
    room = budget - reserved - len(header)
    ranked = sorted(sections, key=lambda section: section.rank)
    for section in ranked:
        room -= section.fill(min(room, int(budget * section.share)))
    shown = []
    for section in ranked:
        room -= section.fill(room)
        shown += section.shown
    room = _grow([entry for entry in shown if not entry.is_in_the_repository], room)
    _grow([entry for entry in shown if entry.is_in_the_repository], room)
    blocks = [header, *(section.text() for section in sections if section.shown)]
    omitted = sum(section.total - len(section.shown) for section in sections)
    if omitted:
        blocks.append(_footer(omitted, sections, see))
    return "\n\n".join(blocks), omitted


def _grow(entries: list[Entry], room: int) -> int:
    """Gives every line its next form where that fits, and then the one after. Returns the room left."""
    for level in range(1, _MOST_FORMS):
        for entry in entries:
            longer = entry.forms[min(level, len(entry.forms) - 1)]
            if len(longer) - len(entry.text) <= room:
                room -= len(longer) - len(entry.text)
                entry.text = longer
    return room


def _footer(omitted: int, sections: list[Section], see: str) -> str:
    commands = dict.fromkeys(section.see or see for section in sections if section.total > len(section.shown))
    return f"({omitted} more left out; see {', '.join(commands)})"
