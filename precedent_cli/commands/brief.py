"""`brief`: what binds this project."""

from argparse import ArgumentParser

from precedent_cli.brief.compose import Brief
from precedent_cli.brief.layout import DEFAULT_BUDGET, LEAST_BUDGET
from precedent_cli.brief.orders import held_back_notice
from precedent_cli.capture.importing import offers
from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.core.results import BriefJson
from precedent_cli.project.context import Context
from precedent_cli.upkeep import review_dates as reminders
from precedent_cli.upkeep.dropped import freshness

HELP = "Show what was decided here and in comparable projects"
EXAMPLE = "precedent brief"

ROOM_FOR_OFFERS = 1500
ROOM_FOR_REMINDERS = 650


class Flags(parsing.CommonFlags):
    min_shared: int
    only_if_relevant: bool
    budget: int


class Briefing(BriefJson):
    offers: list[str]
    due: str | None  # the notice of decisions that have come up for review
    _text: str


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_min_shared(parser)
    parser.add_argument("--only-if-relevant", action="store_true", help="print nothing when nothing is known")
    about = f"the most characters to print (default: {DEFAULT_BUDGET})"
    parser.add_argument("--budget", type=parsing.count, default=DEFAULT_BUDGET, metavar="CHARS", help=about)


def run(context: Context, args: Flags) -> Briefing:
    if args.budget < LEAST_BUDGET:
        raise UsageError(f"no brief fits in {args.budget} characters", fix=f"pass --budget {LEAST_BUDGET} or more")
    freshness.refresh(context)
    with context.reading() as view:
        brief = Brief(view, min_shared=args.min_shared, budget=args.budget)
        text = brief.text
        if not brief.relevant:
            hint = "\n\nnothing is on record for it yet; `record` what the user settles"
            if args.only_if_relevant:
                text = ""
            elif len(text + hint) < args.budget:
                text += hint
        # Offers and reminders are given only once, so they wait for a brief with room for them.
        offered = []
        if args.budget - len(text) > ROOM_FOR_OFFERS:
            offered = offers.take(view)
        text = "\n\n".join(filter(None, [text, *offered]))
        due = ""
        if args.budget - len(text) > ROOM_FOR_REMINDERS:
            due = reminders.take_due(reminders.reminders(view))
        notice = held_back_notice() if brief.is_held_back and args.budget - len(text + due) > ROOM_FOR_REMINDERS else ""
        text = "\n\n".join(filter(None, [text, due, notice]))
        return {**brief.json(), "offers": offered, "due": due or None, "_text": text}


def render(result: Briefing) -> str:
    return result["_text"]
