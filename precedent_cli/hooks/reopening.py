"""Speaks while a choice is still open: when the user's prompt, or the agent's plan, reopens a decision."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.hooks import memory
from precedent_cli.hooks.event import Event

if TYPE_CHECKING:
    from precedent_cli.reminders.matching import Match
    from precedent_cli.reminders.prose import Word


_PROMPT_HEADING = "precedent: this request touches on what the user has already decided."
_PROMPT_CLOSING = (
    "Follow that where the request leaves the choice open. It is no veto: if the request or the code shows that "
    "the reason no longer holds, go ahead and say so. Otherwise tell the user the reason and ask."
)
_PLAN_HEADING = "precedent: this plan goes against what is on record."
_PLAN_CLOSING = "This is no veto. If the user has not heard these reasons, tell them before you act on that part."
_PLAN_SENT_BACK = (
    "Sent back once, as the user asked. Revise the plan, or say in it why the reason no longer holds; "
    "it then goes through."
)


def handle(event: Event) -> None:
    if prompt := event.prompt():
        _at_a_prompt(event, prompt)
    elif plan := event.plan():
        _at_a_plan(event, plan)


def _at_a_prompt(event: Event, prompt: str) -> None:
    from precedent_cli.reminders import prose, wording

    if not event.reaches_the_model():
        return
    matches, _ = _reopened(event, prose.of_prompt(prompt), by_name_only=False)
    if news := [match for match in matches if not memory.was_told(event, _subject("prompt", match))]:
        text, shown = wording.message(_PROMPT_HEADING, news, _PROMPT_CLOSING)
        _remember(event, "prompt", shown)
        _note(event, shown, "prompt")
        event.say(text)


def _at_a_plan(event: Event, plan: str) -> None:
    """The user gets the notice with each plan, as each is approved on its own."""
    from precedent_cli.reminders import prose, wording

    matches, pauses = _reopened(event, prose.of_plan(plan), by_name_only=True)
    if not matches:
        return
    matches.sort(key=lambda match: not match.is_firm)
    notice, shown = wording.message(_PLAN_HEADING, matches, "")
    event.tell_user(notice)
    _note(event, shown, "plan")
    sends_back = False
    for match in shown:  # asking uses up each one's pause, so do not stop at the first
        if pauses and match.is_firm and memory.may_pause(event, _subject("plan", match)):
            sends_back = True
    if sends_back:
        event.send_plan_back(wording.message(_PLAN_HEADING, shown, _PLAN_SENT_BACK)[0])
    elif event.reaches_the_model() and _remember(event, "plan", shown):
        event.say(wording.message(_PLAN_HEADING, shown, _PLAN_CLOSING)[0])


def _reopened(event: Event, sentences: list[list[Word]], *, by_name_only: bool) -> tuple[list[Match], bool]:
    """The matches, and whether the user asked for `guard pause`."""
    from precedent_cli.reminders import index_cache, matching

    context = event.context()
    current = index_cache.of(context) if sentences else None
    if not current:
        return [], False
    matches = matching.reopened(current, sentences, by_name_only=by_name_only)
    if any(match.entry["kind"] != "own" for match in matches) and index_cache.has_other_ecosystems(current):
        current = index_cache.renewed(context)
        matches = matching.reopened(current, sentences, by_name_only=by_name_only)
    context.project_key = current["project"]
    return matches, current["pauses"]


def _remember(event: Event, moment: str, matches: list[Match]) -> bool:
    """Notes that the model has been told of each. True if any of them is new to it."""
    has_news = False
    for match in matches:
        if memory.is_news(event, _subject(moment, match)):
            has_news = True
    return has_news


def _subject(moment: str, match: Match) -> str:
    return f"{moment} {match.entry['uid']}"


def _note(event: Event, matches: list[Match], moment: str) -> None:
    """Counts the warnings for `report`. The log gets a record's uid, and no word of the prompt."""
    for match in matches:
        if match.how in ("against", "phrase"):
            verdict = "regret" if match.entry["kind"] == "regret" else "conflict"
            event.note("warning", verdict=verdict, uid=match.entry["uid"], via=moment)
