"""What storing a decision gives back. Modules on the hot path import these for types only."""

from typing import TypedDict

from precedent_cli.core.model import Verdict
from precedent_cli.core.results import DecisionJson
from precedent_cli.judge.results import Advice, Finding


class WarningJson(TypedDict):
    """One way in which a stored decision goes against precedent."""

    verdict: Verdict
    topic: str | None
    option: str
    findings: list[Finding]


class Recorded(DecisionJson):
    repeat: bool  # if so, nothing was stored
    warnings: list[WarningJson]
    near_topics: list[str]
    _warned: list[Advice]
    _untagged: bool
    _tag_topics: list[str]
