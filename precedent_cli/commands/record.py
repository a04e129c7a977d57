"""`record`: stores a decision."""

from __future__ import annotations

from argparse import ArgumentParser

from precedent_cli.capture import record
from precedent_cli.capture.results import Recorded
from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core.model import Status
from precedent_cli.project.context import Context

HELP = "Store a settled decision"
EXAMPLE = 'precedent record --title "Postgres for state" --topic persistence --chose postgres --rejected sqlite'


class Flags(decision_flags.DecisionFlags):
    status: Status
    id: str | None


def add_arguments(parser: ArgumentParser) -> None:
    decision_flags.add_arguments(parser, required=True)
    statuses = ("accepted", "observed", "proposed", "rejected")
    parser.add_argument("--status", type=str.lower, choices=statuses, default="accepted", help="default: accepted")
    parser.add_argument("--id", type=parsing.chosen_id, help="an id of your own (default: a generated one)")


def run(context: Context, args: Flags) -> Recorded:
    with context.writing() as view:
        draft = decision_flags.draft_from(view, args)
        decision_flags.require_topic(view, draft)
        decision_flags.refuse_contradiction(view, draft)
        draft["status"] = args.status
        if args.status == "observed":
            draft["observed_via"] = "manual"
        return record.record(view, draft, args.id)


render = record.render
