"""`propose`: `record`, with questions on a terminal."""

from argparse import ArgumentParser

from precedent_cli.capture import record
from precedent_cli.capture.results import Recorded
from precedent_cli.commands.support import decision_flags, parsing, prompts
from precedent_cli.core.errors import UsageError
from precedent_cli.core.model import Status
from precedent_cli.dependencies import observed
from precedent_cli.project.context import Context

HELP = "The same as `record`, but asks on a terminal for what the flags leave out"
EXAMPLE = 'precedent propose --dependency httpx --topic http-client --rationale "one API for sync and async"'


class Flags(prompts.PromptFlags):
    status: Status
    id: str | None


def add_arguments(parser: ArgumentParser) -> None:
    prompts.add_arguments(parser)
    statuses = ("accepted", "proposed", "rejected")
    parser.add_argument("--status", type=str.lower, choices=statuses, default="accepted", help="default: accepted")
    parser.add_argument("--id", type=parsing.chosen_id, help="an id of your own (default: a generated one)")


def run(context: Context, args: Flags) -> Recorded:
    if args.dependency:
        args.chose = parsing.distinct([*args.chose, args.dependency])
        args.title = args.title or f"Use {args.dependency}"
    needed = ["rationale"] if args.dependency else ["title", "topic", "chose"]
    prompts.fill_in(args, ["title", "topic", "chose", "rejected", "rationale"], needed)
    missing = [f"--{flag}" for flag in needed if not getattr(args, flag)]
    if missing and not args.dependency:
        raise UsageError(f"propose needs {', '.join(missing)}", fix="pass them, or run it on a terminal to be asked")
    with context.writing() as view:
        draft = prompts.draft_from(view, args)
        decision_flags.refuse_contradiction(view, draft)
        draft["status"] = args.status
        result = record.record(view, draft, args.id)
        observed.drop_covered(view)
        return result


render = record.render
