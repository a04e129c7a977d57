"""A stance is one record's word on one option under one topic. Verdicts and briefs are made of stances."""

from __future__ import annotations

from precedent_cli.core.text import line, quote, some

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Decision, Regret

BINDING = ("accepted", "departure")
IN_FORCE = (*BINDING, "regretted")


class Stance:
    """`standing` is a status, or `departure`, `regretted` or `regret`.

    `role` is chose, rejected, considered or about; for a regret, regrets or prefers.
    """

    __slots__ = ("option", "option_key", "project", "role", "stamp", "standing", "topic", "topic_key", "uid")

    def __init__(self, position: list[str], author: list[str]) -> None:
        self.standing, self.role, self.topic_key, self.topic, self.option_key, self.option = position
        self.stamp, self.uid, self.project = author


class Card:
    """A decision as a brief lists it."""

    __slots__ = ("stamp", "standing", "summary", "topic_keys", "uid")

    def __init__(self, uid: str, fields: list[str]) -> None:
        self.uid = uid
        self.stamp, self.standing, self.summary, *self.topic_keys = fields


def standing(decision: Decision) -> str:
    if decision["status"] != "accepted":
        return line(decision["status"], 30)
    return "regretted" if decision["regretted"] else "departure" if decision["despite"] else "accepted"


def decision_stances(decision: Decision) -> list[Stance]:
    author = [decision["stamp"], decision["uid"], decision["project"]]
    return [Stance([standing(decision), *position], author) for position in decision["positions"]]


def regret_stances(regret: Regret) -> list[Stance]:
    return [Stance(["regret", *position], [regret["stamp"], regret["uid"], ""]) for position in regret["positions"]]


def card_fields(decision: Decision) -> list[str]:
    topic_keys = dict.fromkeys(position[1] for position in decision["positions"] if position[1])
    return [decision["stamp"], standing(decision), summary(decision), *topic_keys]


def summary(decision: Decision) -> str:
    """One line: `[tooling] uv, no durable venv  (packaging)`. An observed entry is just its choice."""
    if decision["status"] == "observed" and decision["chose"]:
        return some(decision["chose"], 3)
    title = line(decision["title"], 140)
    parts = [f"[{line(decision['scope'], 20)}] {title}" if decision["scope"] else title]
    if decision["topics"]:
        parts.append(f"({some(decision['topics'], 3)})")
    if not all(line(option).casefold() in title.casefold() for option in decision["chose"]):
        parts.append(f"chose {some(decision['chose'], 3)}")
    if decision["regretted"]:
        parts.append("REGRETTED since")
    elif decision["despite"]:
        parts.append(f"exception: {quote(decision['despite'], 100)}")
    return "  ".join(parts)
