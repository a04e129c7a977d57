"""A position is what one record says of one option under one topic."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from precedent_cli.core.model import PositionRow, Reach, Role


class Position:
    """A stored row with its parts named. A key is the form by which names are compared; see `names`."""

    __slots__ = ("brought", "inferred", "option", "option_key", "reach", "role", "topic", "topic_key")

    def __init__(self, row: PositionRow) -> None:
        role, self.topic_key, self.topic, self.option_key, self.option, brought, reach, inferred = row
        self.role: Role = role  # type: ignore[assignment]
        self.brought = brought
        """The key of the question that the option answers, where the topic does not say so itself."""
        self.reach: Reach = reach  # type: ignore[assignment]
        """Empty, unless the record lists no topic. Its topic, if any, was then read from its text."""
        self.inferred = bool(inferred)
        """Whether the option was read from the record's text rather than listed."""

    @property
    def question(self) -> str:
        """The key of what the position answers: the question that its option brought, or else its topic."""
        return self.brought or self.topic_key

    def row(self) -> PositionRow:
        said = [self.role, self.topic_key, self.topic, self.option_key, self.option]
        return [*said, self.brought, self.reach, "inferred" * self.inferred]


def new_row(
    role: Role,
    topic: tuple[str, str],
    option: tuple[str, str] = ("", ""),
    *,
    brought: str = "",
    reach: Reach = "",
    inferred: bool = False,
) -> PositionRow:
    """A position as it is stored. `topic` and `option` are each a key and a spelling."""
    return [role, *topic, *option, brought, reach, "inferred" * inferred]


def positions(entry: Mapping[str, Any], role: Role | None = None) -> list[Position]:
    """The positions of a decision or a regret: all of them, or those in one role."""
    return [Position(row) for row in entry["positions"] if role is None or row[0] == role]


def packed(rows: list[PositionRow]) -> dict[str, Any]:
    """Rows with each text written once. A record has a row for every topic and option, and each repeats both names."""
    numbers: dict[str, str] = {}
    coded_rows = []
    for row in rows:
        coded_rows.append(",".join(numbers.setdefault(text, str(len(numbers))) for text in row))
    return {"texts": list(numbers), "rows": " ".join(coded_rows)}


def unpacked(stored: dict[str, Any]) -> list[PositionRow]:
    """The rows that were given to `packed`."""
    texts = stored["texts"]
    rows = []
    for coded_row in stored["rows"].split():
        rows.append([texts[int(number)] for number in coded_row.split(",")])
    return rows
