"""Fits sections into a budget, dropping the least relevant lines first."""

from __future__ import annotations

from itertools import islice

from precedent_cli.core.verdicts.cards import topic_label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    Entry = tuple[str, Callable[[], object]]

DEFAULT_BUDGET = 6000
LEAST_BUDGET = 120
_ROOM_FOR_TOPICS = 200


class Section:
    """`entries` gives each line, best first, with a function for its JSON. It is read only as far as there is room.

    Sections are filled by `rank`, lowest first. One with a `share` takes only that part of the budget until the rest
    have had their turn. With no `heading`, its lines stand alone. `topics` gives the topic of each line.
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
        topics: Iterable[str] = (),
    ) -> None:
        self.name = name
        self.heading = heading
        self.total = total
        self.rank = rank
        self.share = share
        self.topics = topics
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
    reserved = len(_footer(total, "", see)) + 3
    room_for_topics = _ROOM_FOR_TOPICS if budget > 8 * _ROOM_FOR_TOPICS else 0
    if len(header) > budget - reserved:
        header = header[: budget - reserved - 1] + "…"
    room = budget - reserved - room_for_topics - len(header)
    ranked = sorted(sections, key=lambda section: section.rank)
    for section in ranked:
        room -= section.fill(min(room, int(budget * section.share)))
    for section in ranked:
        room -= section.fill(room)
    blocks = [header]
    omitted = 0
    for section in sections:
        omitted += section.total - len(section.shown)
        if section.shown:
            blocks.append(section.text())
    if omitted:
        blocks.append(_footer(omitted, _topics_left_out(sections, room + room_for_topics), see))
    return "\n\n".join(blocks), omitted


def _footer(omitted: int, topics: str, see: str) -> str:
    return f"({omitted} more left out{topics}; see {see})"


def _topics_left_out(sections: list[Section], room: int) -> str:
    """Such as `, on cache, queue`. A name costs few characters, and tells the agent what there is to look up."""
    text = ""
    separator = ", on "
    for section in sections:
        for topic in filter(None, islice(section.topics, len(section.shown), None)):
            longer = text + separator + topic_label(topic, 40)
            if len(longer) > room:
                return text
            text, separator = longer, ", "
    return text
