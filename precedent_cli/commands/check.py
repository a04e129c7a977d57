"""`check`: the verdict on one option."""

from __future__ import annotations

from precedent_cli.commands.support import parsing
from precedent_cli.core.verdicts.judge import WARNINGS
from precedent_cli.features import check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser

    from precedent_cli.core.verdicts.results import Advice
    from precedent_cli.project.context import Context

HELP = "Weigh one option against what was settled before"
EXAMPLE = "precedent check --topic persistence --chose sqlite"


class Flags(parsing.CommonFlags):
    chose: str
    topic: str | None
    min_shared: int


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--chose", type=_one_name, required=True, metavar="OPTION", help="the option on the table")
    parser.add_argument("--topic", type=_one_name, help="the question (default: every topic that names the option)")
    parsing.add_min_shared(parser)


def _one_name(value: str) -> str:
    return parsing.name(value.replace("\\,", ","))


def run(context: Context, args: Flags) -> Advice:
    with context.reading() as view:
        kin = view.kinship(args.min_shared)
        kin.with_all = not view.project["tags"]
        result = check.weigh(view, args.chose, args.topic, kin)
        if result["verdict"] in WARNINGS:
            first = result["findings"][0]
            context.note(
                "warning", project=view.project["key"], verdict=result["verdict"], uid=first["uid"], via="check"
            )
        return result


render = check.render
