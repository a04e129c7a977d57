"""`check`: the verdict on one option."""

from __future__ import annotations

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.core.operations import MOST_ITEMS
from precedent_cli.judge.advice import advise, settled_on
from precedent_cli.judge.results import CheckResult
from precedent_cli.judge.verdicts import WARNINGS
from precedent_cli.judge.wording import render as render_check
from precedent_cli.project.context import Context

HELP = "Weigh one option against what was settled before"
EXAMPLE = "precedent check --topic persistence --chose sqlite"


class Flags(parsing.CommonFlags):
    chose: list[str]
    topic: str | None
    min_shared: int


def add_arguments(parser: ArgumentParser) -> None:
    about = "the option on the table; repeat it to weigh several, or leave it out to list what is settled on the topic"
    parser.add_argument("--chose", type=_one_name, action="append", default=[], metavar="OPTION", help=about)
    parser.add_argument("--topic", type=_one_name, help="the question (default: every topic that names the option)")
    parsing.add_min_shared(parser)


def _one_name(value: str) -> str:
    return parsing.name(value.replace("\\,", ","))


def run(context: Context, args: Flags) -> CheckResult:
    if not args.chose and not args.topic:
        raise UsageError("there is nothing to check", fix="pass --chose OPTION, --topic TOPIC or both")
    if len(args.chose) > MOST_ITEMS:
        raise UsageError(
            f"--chose is given {len(args.chose):,} times, and the limit is {MOST_ITEMS}", fix="split it up"
        )
    with context.reading() as view:
        kin = view.kinship_for_verdicts(args.min_shared)
        if args.topic and not args.chose:
            return {**settled_on(view, args.topic, kin), "checks": []}
        checks = [advise(view, option, args.topic, kin) for option in args.chose]
        for advice in checks:
            if advice["verdict"] in WARNINGS:
                uid = advice["findings"][0]["uid"]
                context.note("warning", project=view.project["key"], verdict=advice["verdict"], uid=uid, via="check")
    # A single answer is not repeated: agents read this JSON, and pay for every character.
    return {**checks[-1], "checks": checks if len(checks) > 1 else []}


def render(result: CheckResult) -> str:
    return "\n\n".join(map(render_check, result["checks"] or [result]))
