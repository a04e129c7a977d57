"""`check-constraint`: what to revisit when a condition ends."""

import re
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import label, quote, some
from precedent_cli.project.context import Context

HELP = "List the decisions and alternatives that rest on a condition, in every project"
EXAMPLE = "precedent check-constraint single-host"

_ENDED = ("superseded", "deprecated")


class Flags(parsing.CommonFlags):
    name: str
    all: bool


class Resting(TypedDict):
    decisions: list[DecisionJson]
    constraints: list[str]
    ended: int  # how many more are no longer in force
    _name: str
    _in_use: list[str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", type=parsing.name, metavar="NAME", help="the condition, or some words of it")
    parser.add_argument("--all", action="store_true", help="also decisions that are no longer in force")


def run(context: Context, args: Flags) -> Resting:
    with context.reading() as view:
        decisions = [decision for decision in view.all_decisions() if decision["status"] != "retracted"]
    in_use: set[str] = set()
    for decision in decisions:
        in_use.update(_constraints(decision))
    matching = {constraint for constraint in in_use if _is_meant(args.name, constraint)}
    resting = [decision for decision in decisions if not matching.isdisjoint(_constraints(decision))]
    shown = [decision for decision in resting if args.all or decision["status"] not in _ENDED]
    return {
        "decisions": [decision_json(decision) for decision in shown],
        "constraints": sorted(matching),
        "ended": len(resting) - len(shown),
        "_name": args.name,
        "_in_use": sorted(in_use),
    }


def _constraints(decision: Decision) -> list[str]:
    """Its own, and those on which it turned an option down."""
    constraints = list(decision["constraints"])
    for alternative in decision["alternatives"]:
        if constraint := alternative.get("constraint"):
            constraints.append(constraint)
    return constraints


def _is_meant(name: str, constraint: str) -> bool:
    if names.key(name) == names.key(constraint):
        return True
    return bool(_words(name)) and f" {_words(name)} " in f" {_words(constraint)} "


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _decision_rows(shown: DecisionJson, matching: list[str]) -> list[str]:
    rows = [decision_line(shown, with_project=True)]
    rests_on = [constraint for constraint in shown["constraints"] if constraint in matching]
    if rests_on:
        rows.append(_with_reason(f"  rests on {some(rests_on)}", shown["rationale"]))
    for alternative in shown["alternatives"]:
        # What a decision turned down comes back into question with it.
        falls_with_it = rests_on and alternative["reason"] and not alternative["constraint"]
        if falls_with_it or alternative["constraint"] in matching:
            rows.append(_with_reason(f"  worth another look: {label(alternative['name'], 80)}", alternative["reason"]))
    return rows


def _with_reason(row: str, reason: str | None) -> str:
    return f"{row}: {quote(reason)}" if reason else row


def render(result: Resting) -> str:
    rows = []
    for shown in result["decisions"]:
        rows += _decision_rows(shown, result["constraints"])
    if not rows:
        row = f"Nothing in force rests on {quote(result['_name'], 80)}."
        if result["_in_use"]:
            row += f" Constraints in use: {some(result['_in_use'], 20)}."
        rows.append(row)
    if result["ended"]:
        rows.append(f"{result['ended']} more no longer in force; `--all` shows them")
    return "\n".join(rows)
