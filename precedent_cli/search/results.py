"""Parts of what `search` and `plan` give back. Modules on the hot path import these for types only."""

from typing import TypedDict

from precedent_cli.core.results import DecisionJson


class Method(TypedDict):
    """How an answer was reached, and what it may have missed."""

    by_meaning: bool
    narrowed: bool  # so many matched that only the likeliest were ranked
    notes: list[str]


class PlanDecision(DecisionJson):
    where: str
