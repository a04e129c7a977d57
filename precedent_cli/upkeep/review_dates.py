"""Decisions that were recorded with `--review-by`. Each is brought up once on this machine when its day has come."""

from typing import TypeAlias

from precedent_cli.core.operations import today
from precedent_cli.core.text import line, quote
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.system import locations, mentions

Reminder: TypeAlias = tuple[str, str, str]  # the date, the decision's uid, and its title and id as shown

MOST_AT_ONCE = 3  # the others wait for the next session


def reminders(view: View) -> list[Reminder]:
    """The reminders of the decisions in force here or above, due or not, soonest first."""
    uids: list[str] = []
    for key in view.depths:
        uids += queries.decisions_to_review(view.graph, key)
    uids += [uid for uid, decision in view.shared.items() if decision["review_by"]]
    found = []
    for uid in dict.fromkeys(uids):
        decision = view.decision(uid)
        if decision and decision["review_by"] and decision["status"] == "accepted":
            named = f"{quote(decision['title'], 100)} [{line(decision['id'], 40)}]"
            found.append((line(decision["review_by"][:10]), uid, named))
    return sorted(found)


def take_due(waiting: list[Reminder]) -> str:
    """A notice of those that are due and were never brought up, or "". A new date is brought up anew."""
    due: list[str] = []
    for date, uid, named in waiting:
        if date > today() or len(due) == MOST_AT_ONCE:
            break
        if mentions.is_first(f"review-{locations.digest(uid + date)}"):
            due.append(f"{named} since {date}")
    if not due:
        return ""
    return f"Due for review: {'; '.join(due)}. Ask the user once whether it still holds; `maintain` lists what is due."
