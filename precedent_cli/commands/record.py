"""`record`: stores a decision."""

from __future__ import annotations

from precedent_cli import recording
from precedent_cli.commands import drafting, parsing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from precedent_cli.context import Context
    from precedent_cli.model import Result

HELP = "Store a settled decision"
EXAMPLE = 'precedent record --title "Postgres for state" --topic persistence --chose postgres --rejected sqlite'


def add_arguments(parser: ArgumentParser) -> None:
    drafting.add_arguments(parser, required=True)
    statuses = ("accepted", "observed", "proposed", "rejected")
    parser.add_argument("--status", type=str.lower, choices=statuses, default="accepted", help="default: accepted")
    parser.add_argument("--id", type=parsing.chosen_id, help="an id of your own (default: a generated one)")


def run(context: Context, args: Namespace) -> Result:
    with context.writing() as view:
        draft = drafting.draft_from(view, args)
        drafting.refuse_contradiction(view, draft)
        draft["status"] = args.status
        if args.status == "observed":
            draft["observed_via"] = "manual"
        return recording.record(view, draft, args.id)


render = recording.render
