"""Says what a reopened record decided: what to use, what to avoid, why, and its id."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core.text import label, quote, some

if TYPE_CHECKING:
    from precedent_cli.reminders.index import Entry
    from precedent_cli.reminders.matching import Match


MOST_RECORDS = 3
MOST_CHARACTERS = 1_190

_LONGEST_REASON = 320
_SHORTEST_REASON = 80


def message(heading: str, matches: list[Match], closing: str) -> tuple[str, list[Match]]:
    """The text, and the matches that it had room for. Reasons are cut shorter before a record is left out."""
    shown = matches[:MOST_RECORDS]
    while True:
        for longest in range(_LONGEST_REASON, _SHORTEST_REASON - 1, -40):
            text = "\n".join([heading, *(_row(match, longest) for match in shown), closing]).strip()
            if len(text) <= MOST_CHARACTERS:
                return text, shown
        if len(shown) == 1:
            return text[:MOST_CHARACTERS], shown
        shown = shown[:-1]


def _row(match: Match, longest_reason: int) -> str:
    """`- [k7m2] queue, decided here: use dramatiq, not celery. Why: "it lost jobs"`."""
    entry = match.entry
    subject = label(entry["topic"]) if entry["topic"] else quote(entry["title"], 100)
    parts = [f"- [{label(entry['id'], 90)}] {subject}, {_origin(entry)}:"]
    if advice := _advice(match):
        parts.append(f"{advice}.")
    if entry["statement"]:
        parts.append(f"Its text says {quote(entry['statement'], longest_reason)}")
    reason = entry["reasons"].get(match.option) or entry["reason"]
    if reason and reason[:60] != entry["statement"][:60]:
        parts.append(f"Why: {quote(reason, longest_reason)}")
    elif not reason:
        parts.append("No reason was recorded.")
    return " ".join(parts)


def _origin(entry: Entry) -> str:
    if entry["kind"] == "regret":
        return "regretted"
    if entry["kind"] == "borrowed":
        return f"decided in another project ({label(entry['project'], 40)})"
    return f"decided in {label(entry['project'], 40) or 'this project'}"


def _advice(match: Match) -> str:
    entry = match.entry
    avoid = entry["avoid"]
    if match.how in ("against", "phrase"):  # the one that was named comes first
        avoid = list(dict.fromkeys([match.option, *avoid]))
    parts = []
    if entry["use"]:
        parts.append(f"use {some(entry['use'], 3)}")
    if avoid:
        parts.append(f"avoid {some(avoid, 3)}")
    if match.how == "rival" and entry["use"]:
        parts.append(f"{label(match.option)} would be a change from that")
    return "; ".join(parts)
