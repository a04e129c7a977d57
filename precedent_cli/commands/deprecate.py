"""`deprecate`: ends a decision that has no successor."""

from argparse import ArgumentParser

from precedent_cli.capture import record
from precedent_cli.commands.support import parsing
from precedent_cli.core import operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.project.context import Context

HELP = "End a decision that nothing replaces"
EXAMPLE = 'precedent deprecate k7m2 --because "the feature is gone"'


class Flags(parsing.CommonFlags):
    id: str
    because: str


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=parsing.text, metavar="ID", help="the decision")
    parser.add_argument("--because", type=parsing.text, required=True, metavar="REASON", help="why it ended")


def run(context: Context, args: Flags) -> DecisionJson:
    with context.writing() as view:
        old = view.find(args.id)
        if old["status"] not in ("accepted", "observed", "deprecated", "rejected"):
            raise UserError(f"{old['id']} is {old['status']}, not in force", fix="if it is wrong, `retract` it")
        if (old["status"], old["because"]) != ("deprecated", args.because):
            view.append(operations.amend(old["uid"], status="deprecated", because=args.because))
        return record.stored_json(view, old["uid"])


def render(result: DecisionJson) -> str:
    return f"No longer in force: {decision_line(result)}"
