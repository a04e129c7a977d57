"""Speaks while a choice is still open: at the user's prompt, and at the agent's plan."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.hooks import memory
from precedent_cli.hooks.event import Event

if TYPE_CHECKING:
    from precedent_cli.reminders.prose import Sentence
    from precedent_cli.reminders.reminder import Reminder

MOST_CHARACTERS = 720
MOST_OBJECTION_CHARACTERS = 1190

_HEADING = "precedent: on record, in case it bears on this:"
_CLOSING = "Keep to it where this work touches it. It is no veto: if its reason no longer holds, say so and go on."
_PLAN_HEADING = "precedent: this plan goes against what is on record."
_PLAN_CLOSING = "This is no veto. If the user has not heard these reasons, tell them before you act on that part."
_PLAN_SENT_BACK = (
    "Sent back once, as the user asked. Revise the plan, or say in it why the reason no longer holds; "
    "it then goes through."
)


def handle(event: Event) -> None:
    if (prompt := event.prompt()) and event.reaches_the_model():
        from precedent_cli.reminders import prose

        remind(event, _brought_up(event, prose.of_prompt(prompt), is_a_plan=False)[0], "prompt")
    elif plan := event.plan():
        _at_a_plan(event, plan)


def remind(event: Event, reminders: list[Reminder], moment: str, most_characters: int = MOST_CHARACTERS) -> None:
    """Gives the model the first few of which it has not been reminded in this session."""
    news = [reminder for reminder in reminders if not memory.was_told(event, reminder.uid)]
    if not news:
        return
    from precedent_cli.reminders.reminder import message

    closing = "" if memory.was_told(event, _CLOSING) else _CLOSING
    if news[0].objection:
        most_characters = MOST_OBJECTION_CHARACTERS
    text, shown = message(_HEADING, news, closing, most_characters)
    if [reminder for reminder in shown if memory.is_news(event, reminder.uid)]:  # another hook may have come first
        memory.is_news(event, _CLOSING)
        _note(event, shown, moment)
        event.say(text)


def _at_a_plan(event: Event, plan: str) -> None:
    """The user gets the notice of what it goes against with each plan, as each is approved on its own."""
    from precedent_cli.reminders import prose

    reminders, pauses = _brought_up(event, prose.of_plan(plan), is_a_plan=True)
    if against := [reminder for reminder in reminders if reminder.objection]:
        _object_to_the_plan(event, against, pauses=pauses)
    if event.reaches_the_model() and not event.refusals:
        remind(event, [reminder for reminder in reminders if not reminder.objection], "plan")


def _object_to_the_plan(event: Event, against: list[Reminder], *, pauses: bool) -> None:
    from precedent_cli.reminders.reminder import message

    notice, shown = message(_PLAN_HEADING, against, "", MOST_OBJECTION_CHARACTERS)
    event.tell_user(notice)
    _note(event, shown, "plan")
    firm = [reminder for reminder in shown if pauses and reminder.objection and reminder.objection.is_firm]
    # Asking uses up each one's turn, so these do not stop at the first.
    if [reminder for reminder in firm if memory.may_pause(event, f"plan {reminder.uid}")]:
        event.send_plan_back(f"{notice}\n{_PLAN_SENT_BACK}")
    elif event.reaches_the_model() and [each for each in shown if memory.is_news(event, f"plan {each.uid}")]:
        event.say(f"{notice}\n{_PLAN_CLOSING}")


def _brought_up(event: Event, sentences: list[Sentence], *, is_a_plan: bool) -> tuple[list[Reminder], bool]:
    """The reminders, and whether the user asked for `guard pause`."""
    from precedent_cli.guards.watchlist_cache import Watchlists
    from precedent_cli.reminders.at_words import Leads

    if not sentences:
        return [], False
    context = event.context()
    watchlist = Watchlists(event.context).for_folder(event.cwd)
    leads = Leads(sentences, watchlist, context.folder, context.derived, is_a_plan=is_a_plan)
    if not leads:
        return [], False
    with event.reading() as view:
        return leads.reminders(view), view.setting("guard") == "pause"


def _note(event: Event, reminders: list[Reminder], moment: str) -> None:
    """Counts them for `report`. The log gets a record's uid, and no word of the prompt."""
    for reminder in reminders:
        if reminder.objection:
            event.note("warning", verdict=reminder.objection.verdict, uid=reminder.uid, via=moment)
        else:
            event.note("reminder", uid=reminder.uid, via=moment)
