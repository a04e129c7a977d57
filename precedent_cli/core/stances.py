"""A stance is one record's word on one option under one topic. Verdicts and briefs are made of stances."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from precedent_cli.core import cards, names, option_facts
from precedent_cli.core.positions import Position
from precedent_cli.core.text import line
from precedent_cli.core.vocabulary import question_of

if TYPE_CHECKING:
    from precedent_cli.core.model import Decision, Regret, Standing

BINDING: tuple[Standing, ...] = ("accepted", "departure")
IN_FORCE: tuple[Standing, ...] = (*BINDING, "regretted")


class Stance(Position):
    """A position, with the record that holds it and how far that record counts."""

    __slots__ = ("only_for_its_product", "project", "stamp", "standing", "uid")

    def __init__(self, heading: list[str], author: list[str]) -> None:
        """`heading` is a standing, then a position's row. `author` is the record's stamp, uid and project.

        A fourth item of `author`, unless it is empty, marks a record that is not portable.
        """
        super().__init__(heading[1:])
        self.standing: Standing = heading[0]  # type: ignore[assignment]
        self.stamp, self.uid, self.project = author[:3]
        self.only_for_its_product = "".join(author[3:])

    def filed_under(self) -> dict[str, str]:
        """The keys by which it is looked up, each under its kind. A key may be empty."""
        return {"topic": self.topic_key, "option": self.option_key, "brought": self.brought}


def standing(decision: Decision) -> Standing:
    if decision["status"] != "accepted":
        # An imported file may name any status, and this one goes into rows that control characters separate.
        return line(decision["status"], 30)  # type: ignore[return-value]
    if decision["regretted"]:
        return "regretted"
    if decision["despite"]:
        return "departure"
    return "accepted"


def decision_stances(decision: Decision) -> list[Stance]:
    author = [decision["stamp"], decision["uid"], decision["project"], "" if cards.is_portable(decision) else "x"]
    return [Stance([standing(decision), *position], author) for position in decision["positions"]]


def filed(decisions: Iterable[Decision]) -> dict[tuple[str, str], list[Stance]]:
    """The stances of decisions that are not in the graph, by the kind and family that the graph would file them by."""
    found: dict[tuple[str, str], list[Stance]] = {}
    for decision in decisions:
        for stance in decision_stances(decision):
            for kind, key in stance.filed_under().items():
                if key:
                    found.setdefault((kind, names.family(key)), []).append(stance)
    return found


def regret_stances(regret: Regret) -> list[Stance]:
    author = [regret["stamp"], regret["uid"], ""]
    return [Stance(["regret", *position], author) for position in regret["positions"]]


def is_lent_in_briefs(stance: Stance, decision: Decision) -> bool:
    """Of what was only read from a text, a brief lends just the known answers that the record is about."""
    if (stance.standing, stance.role) != ("accepted", "chose") or not (stance.topic_key and stance.option_key):
        return False
    if stance.only_for_its_product:
        return False
    if not stance.reach and not stance.inferred:
        return True
    question = question_of(stance.topic)
    if question == "decision record format" or question not in option_facts.questions_answered(stance.option):
        return False
    return bool(decision["card"]) or not stance.reach or _is_in_the_title(stance, question, decision["title"])


def _is_in_the_title(choice: Position, question: str, title: str) -> bool:
    """False of a tool that a record's text only uses along the way."""
    from precedent_cli.core import mentions

    said = mentions.split(title)
    is_named = any(names.closeness(names.key(each.name), choice.option_key) for each in mentions.options_in(said))
    return is_named or question in mentions.questions_in(said, broadly=True)
