"""`show`: one decision in full."""

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.core.present import decision_json, decision_text
from precedent_cli.core.results import DecisionJson
from precedent_cli.project.context import Context

HELP = "Show one decision in full"
EXAMPLE = "precedent show k7m2"


class Flags(parsing.CommonFlags):
    id: str


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=parsing.text, metavar="ID", help="its id, or a unique start of it")


def run(context: Context, args: Flags) -> DecisionJson:
    with context.reading() as view:
        decision = view.find(args.id)
        context.note("read", project=decision["project"], uids=[decision["uid"]])
        return decision_json(decision)


def print_table(result: DecisionJson) -> bool:
    from precedent_cli.commands.support import tables

    tables.print_decision(result)
    return True


def render(result: DecisionJson) -> str:
    body = [f"  | {row}".rstrip() for row in (result["body"] or "").splitlines()]
    return "\n".join([decision_text(result), *body])
