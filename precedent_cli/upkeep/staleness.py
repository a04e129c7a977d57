"""Decisions that may no longer be true: their package has left, or the day for their review has come."""

import os
from collections.abc import Iterator

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision
from precedent_cli.core.operations import today
from precedent_cli.core.text import line, quote, shell_word
from precedent_cli.identity.folders import known_folders
from precedent_cli.project.context import Context
from precedent_cli.project.dropped import dropped_decisions
from precedent_cli.project.view import View
from precedent_cli.upkeep.dropped import freshness
from precedent_cli.upkeep.finding import Problem, finding, handle, titled


def look_at_checkouts(context: Context) -> None:
    """Compares decisions with manifests here, and in the other projects whose folders this machine knows."""
    with context.reading() as view:
        others = [folder for key, folder in known_folders(context).items() if key not in view.lineage[0].keys]
    for folder in filter(os.path.isdir, others):
        try:
            freshness.refresh(Context(context.store, folder))
        except UserError:
            continue
    freshness.refresh(context, thorough=True)


def dropped_packages(view: View, decisions: list[Decision]) -> Iterator[Problem]:
    drops = dropped_decisions(view.workspace)
    for decision in decisions:
        drop = drops.get(decision["uid"])
        if not drop or decision["status"] != "accepted":
            continue
        message = f"{titled(decision)} chose {line(drop['package'], 60)}, which has left {line(drop['manifest'], 100)}"
        fix = f"deprecate {handle(decision)} --because REASON"
        if drop["successor"]:
            message += f"; {quote(drop['successor'], 60)} seems to have taken its place"
            fix = _superseding(decision, drop["successor"])
            if decision["project"] not in view.lineage[0].keys:
                fix += " --project ITS_FOLDER"
        yield finding("dropped-package", message, fix, [decision])


def _superseding(decision: Decision, successor: str) -> str:
    topic = shell_word(decision["topics"][0]) if decision["topics"] else "TOPIC"
    choice = f"--topic {topic} --chose {shell_word(successor)}"
    return f"record --title TITLE {choice} --supersedes {handle(decision)} --rationale REASON"


def due_reviews(decisions: list[Decision]) -> Iterator[Problem]:
    for decision in decisions:
        date = (decision["review_by"] or "")[:10]
        if decision["status"] == "accepted" and date and date <= today():
            message = f"{titled(decision)} has been due for review since {line(date)}"
            fix = f'amend --id {handle(decision)} --review-by DATE, if it still holds; "" sets no new date'
            yield finding("review-due", message, fix, [decision])
