"""`check-constraint`: what to revisit when a condition ends."""

import re
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, quote, some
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
    in_use = sorted({constraint for decision in decisions for constraint in _constraints(decision)})
    matching = {constraint for constraint in in_use if _is_meant(args.name, constraint)}
    resting = [decision for decision in decisions if not matching.isdisjoint(_constraints(decision))]
    shown = [decision for decision in resting if args.all or decision["status"] not in _ENDED]
    return {
        "decisions": [decision_json(decision) for decision in shown],
        "constraints": sorted(matching),
        "ended": len(resting) - len(shown),
        "_name": args.name,
        "_in_use": in_use,
    }


def _constraints(decision: Decision) -> list[str]:
    return [*decision["constraints"], *filter(None, (each.get("constraint") for each in decision["alternatives"]))]


def _is_meant(name: str, constraint: str) -> bool:
    wanted, written = (" ".join(re.findall(r"[^\W_]+", text.casefold())) for text in (name, constraint))
    return names.key(name) == names.key(constraint) or (bool(wanted) and f" {wanted} " in f" {written} ")


def render(result: Resting) -> str:
    rows = []
    for shown in result["decisions"]:
        rows.append(decision_line(shown, with_project=True))
        if own := [constraint for constraint in shown["constraints"] if constraint in result["constraints"]]:
            rows.append(f"  rests on {some(own)}" + (f": {quote(shown['rationale'])}" if shown["rationale"] else ""))
        for each in shown["alternatives"]:
            # What a decision turned down comes back into question with it.
            if each["constraint"] in result["constraints"] or (own and each["reason"] and not each["constraint"]):
                reason = f": {quote(each['reason'])}" if each["reason"] else ""
                rows.append(f"  worth another look: {line(each['name'], 80)}{reason}")
    if not rows:
        in_use = f" Constraints in use: {some(result['_in_use'], 20)}." if result["_in_use"] else ""
        rows.append(f"Nothing in force rests on {quote(result['_name'], 80)}.{in_use}")
    if result["ended"]:
        rows.append(f"{result['ended']} more no longer in force; `--all` shows them")
    return "\n".join(rows)
