"""A position is what one record says of one option under one topic."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from precedent_cli.core.model import PositionRow, Role


class Position:
    """A stored row with its parts named. A key is the form by which names are compared; see `names`."""

    __slots__ = ("inferred", "option", "option_key", "role", "topic", "topic_key")

    def __init__(self, row: PositionRow) -> None:
        self.role: Role = row[0]  # type: ignore[assignment]
        self.topic_key, self.topic, self.option_key, self.option = row[1:]
        self.inferred = False  # whether the option was read from the record's text rather than listed


def positions(entry: Mapping[str, Any], role: Role | None = None) -> list[Position]:
    """The positions of a decision or a regret: all of them, or those in one role."""
    return [Position(row) for row in entry["positions"] if role is None or row[0] == role]
