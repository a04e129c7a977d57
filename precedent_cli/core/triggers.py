"""A record's trigger holds all by which a prompt or an edit can bring it up. The graph keeps these ready."""

from collections.abc import Mapping
from typing import Any, TypedDict

from precedent_cli.core import cards
from precedent_cli.core.positions import positions
from precedent_cli.core.questions import question_of
from precedent_cli.core.words import telling_stems

_MOST_CUE_WORDS = 5


class Trigger(TypedDict):
    uid: str
    project: str  # empty for a regret or a principle
    cues: list[list[str]]  # each as its stems
    title: list[str]  # the stems of its title, which stand in for cues where it has none
    signs: list[str]
    paths: list[str]
    forbid: list[str]
    topic_keys: list[str]
    is_a_rule: bool  # it states in a sentence what to do, so a brief can lend it with no option
    is_portable: bool


def trigger_of(record: Mapping[str, Any]) -> Trigger:
    """The trigger of a decision, a regret or a principle. Typed cues and signs add to a card's."""
    card = record["card"] or dict.fromkeys(cards.LISTS, ())
    written = [*record["cues"], *card["cues"]]
    title = "" if written else record["title"] or record["statement"] or ""
    # The table has its own words for its questions, and one word alone is too often meant otherwise.
    for phrase in (*record["topics"], *card["rejected"]):
        if len(telling_stems(phrase)) > 1 and not question_of(phrase):
            written.append(phrase)
    cues = {tuple(sorted(set(telling_stems(phrase)))) for phrase in written}
    is_a_choice = bool(record["topics"] and record["chose"])  # its names bring it up
    return {
        "uid": record["uid"],
        "project": record.get("project") or "",
        "cues": [list(cue) for cue in sorted(cues) if 0 < len(cue) <= _MOST_CUE_WORDS],
        "title": [] if is_a_choice and not record["body"] else sorted(set(telling_stems(title))),
        "signs": list(dict.fromkeys([*record["signs"], *card["signs"]])),
        "paths": list(dict.fromkeys([*record["paths"], *card["paths"]])),
        "forbid": record["forbid"],
        "topic_keys": sorted({position.question for position in positions(record)} - {""}),
        "is_a_rule": bool(record["card"] or (record["statement"] and not record["chose"] and not record["body"])),
        "is_portable": cards.is_portable(record),
    }


def has_a_trigger(decision: Mapping[str, Any]) -> bool:
    """Whether a decision still speaks: it is in force, or it is a proposal that was turned down."""
    return decision["status"] in ("accepted", "rejected") and not decision["regretted"]


def is_lent(decision: Mapping[str, Any], trigger: Trigger) -> bool:
    """Whether the trigger has anything for another project. An exception binds only its own."""
    has_something = trigger["cues"] or trigger["signs"] or trigger["is_a_rule"]
    is_precedent = decision["status"] == "accepted" and not decision["despite"]
    return bool(has_something and trigger["is_portable"] and is_precedent)
