"""A verdict in words: the records behind it, their reasons, and what to do next."""

from precedent_cli.features.check.advice import advise, settled_on, weigh
from precedent_cli.features.check.findings import finding, ranked_stances
from precedent_cli.features.check.wording import evidence, finding_lines, preferred, render

__all__ = [
    "advise",
    "evidence",
    "finding",
    "finding_lines",
    "preferred",
    "ranked_stances",
    "render",
    "settled_on",
    "weigh",
]
