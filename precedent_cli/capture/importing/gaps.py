"""The records that lack a topic or options, with just enough of each for an agent to fill them in."""

from collections.abc import Mapping
from typing import Any, TypedDict

from precedent_cli.core.model import Decision
from precedent_cli.core.present import decision_json
from precedent_cli.core.results import InferredJson
from precedent_cli.core.text import line

MOST_EXCERPT_CHARACTERS = 400


class Gap(TypedDict):
    id: str
    title: str
    excerpt: str  # what was decided, or failing that the start of the record
    source: str | None
    topics: list[str]
    chose: list[str]
    rejected: list[str]
    inferred: InferredJson


def was_amended(decision: Decision, field: str) -> bool:
    stored: Mapping[str, Any] = decision
    return field in (stored.get("edits") or {})


def has_gap(decision: Decision) -> bool:
    """Whether a topic or the options are missing. A field that was amended to be empty has been looked at."""
    has_topic = decision["topics"] or was_amended(decision, "topics")
    has_options = decision["chose"] or was_amended(decision, "chose") or was_amended(decision, "rejected")
    return not (has_topic and has_options)


def gap_of(decision: Decision) -> Gap:
    return Gap(
        id=decision["id"],
        title=decision["title"],
        excerpt=line(decision["statement"] or _prose_of(decision["body"] or ""), MOST_EXCERPT_CHARACTERS),
        source=decision["source"],
        topics=decision["topics"],
        chose=decision["chose"],
        rejected=decision["rejected"],
        inferred=decision_json(decision)["inferred"],
    )


def _prose_of(body: str) -> str:
    """The lines that are long enough to be no heading or field."""
    prose = [row for row in body.split("\n")[:100] if len(row.split()) > 6 and not row.startswith(("#", "|"))]
    return " ".join(prose)
