"""`retract`: withdraws a record that was entered by mistake."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import operations
from precedent_cli.core.text import line, some
from precedent_cli.project.context import Context
from precedent_cli.store import queries

HELP = "Withdraw a decision or regret that was entered by mistake"
EXAMPLE = 'precedent retract k7m2 --because "we never decided this"'


class Flags(parsing.CommonFlags):
    id: str
    because: str


class Retracted(TypedDict):
    id: str
    restored: list[str]  # the ids of what it had superseded


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=parsing.text, metavar="ID", help="the decision or regret")
    parser.add_argument("--because", type=parsing.text, required=True, metavar="REASON", help="what was wrong")


def run(context: Context, args: Flags) -> Retracted:
    with context.writing() as view:
        old = view.find_entry(args.id, queries.regrets(view.graph))
        if old["status"] != "retracted":
            view.append(operations.amend(old["uid"], status="retracted", because=args.because))
        replaced = filter(None, map(view.decision, old["supersedes"]))
        return {"id": old["id"], "restored": [each["id"] for each in replaced if each["status"] == "accepted"]}


def render(result: Retracted) -> str:
    text = f"Retracted {line(result['id'])}: it counts nowhere now."
    if result["restored"]:
        text += f" In force again: {some(result['restored'])}."
    return f"{text} `purge` would erase its text too."
