"""`brief`: what binds this project."""

from precedent_cli.brief.compose import Brief
from precedent_cli.brief.layout import DEFAULT_BUDGET, LEAST_BUDGET
from precedent_cli.brief.orders import held_back_notice
from precedent_cli.capture.importing import offers
from precedent_cli.commands.support.command import MIN_SHARED, Command, Output, number, switch
from precedent_cli.core.errors import UsageError
from precedent_cli.project.context import Context
from precedent_cli.upkeep import review_dates as reminders
from precedent_cli.upkeep.dropped import freshness

ROOM_FOR_OFFERS = 1500
ROOM_FOR_REMINDERS = 650


class BriefCommand(Command):
    HELP = "Show what was decided here and in comparable projects"
    EXAMPLE = "precedent brief"

    min_shared: int = MIN_SHARED
    only_if_relevant: bool = switch("print nothing when nothing is known")
    budget: int = number("the most characters to print", DEFAULT_BUDGET, "CHARS")

    def run(self, context: Context) -> Output:
        if self.budget < LEAST_BUDGET:
            raise UsageError(f"no brief fits in {self.budget} characters", fix=f"pass --budget {LEAST_BUDGET} or more")
        freshness.refresh(context)
        with context.reading() as view:
            brief = Brief(view, min_shared=self.min_shared, budget=self.budget)
            text = brief.text
            if not brief.relevant:
                hint = "\n\nnothing is on record for it yet; `record` what the user settles"
                if self.only_if_relevant:
                    text = ""
                elif len(text + hint) < self.budget:
                    text += hint
            # Offers and reminders are given only once, so they wait for a brief with room for them.
            offered = []
            if self.budget - len(text) > ROOM_FOR_OFFERS:
                offered = offers.take(view)
            text = "\n\n".join(filter(None, [text, *offered]))
            due = ""
            if self.budget - len(text) > ROOM_FOR_REMINDERS:
                due = reminders.take_due(reminders.reminders(view))
            notice = (
                held_back_notice() if brief.is_held_back and self.budget - len(text + due) > ROOM_FOR_REMINDERS else ""
            )
            text = "\n\n".join(filter(None, [text, due, notice]))
            return Output({**brief.json(), "offers": offered, "due": due or None}, text)
