"""`brief`: what binds this project."""

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.core.results import BriefJson
from precedent_cli.features.brief.compose import Brief
from precedent_cli.features.brief.layout import DEFAULT_BUDGET, LEAST_BUDGET
from precedent_cli.features.capture.importing import offers
from precedent_cli.project.context import Context

HELP = "Show what was decided here and in comparable projects"
EXAMPLE = "precedent brief"

ROOM_FOR_OFFERS = 1500


class Flags(parsing.CommonFlags):
    min_shared: int
    only_if_relevant: bool
    budget: int


class Briefing(BriefJson):
    offers: list[str]
    _text: str


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_min_shared(parser)
    parser.add_argument("--only-if-relevant", action="store_true", help="print nothing when nothing is known")
    about = f"the most characters to print (default: {DEFAULT_BUDGET})"
    parser.add_argument("--budget", type=parsing.count, default=DEFAULT_BUDGET, metavar="CHARS", help=about)


def run(context: Context, args: Flags) -> Briefing:
    if args.budget < LEAST_BUDGET:
        raise UsageError(f"no brief fits in {args.budget} characters", fix=f"pass --budget {LEAST_BUDGET} or more")
    with context.reading() as view:
        brief = Brief(view, min_shared=args.min_shared, budget=args.budget)
        text = brief.text
        if not brief.relevant:
            hint = "\n\nnothing is on record for it yet; `record` what the user settles"
            if args.only_if_relevant:
                text = ""
            elif len(text + hint) < args.budget:
                text += hint
        # An offer is made only once, so it waits for a brief with room for it.
        offered = offers.take(view) if args.budget - len(text) > ROOM_FOR_OFFERS else []
        return {**brief.json(), "offers": offered, "_text": "\n\n".join(filter(None, [text, *offered]))}


def render(result: Briefing) -> str:
    return result["_text"]
