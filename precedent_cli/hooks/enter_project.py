"""Brings another project's brief when the shell enters it."""

from __future__ import annotations

from precedent_cli.hooks import tool_call
from precedent_cli.hooks.event import Event

BUDGET = 2_500
MOST_BRIEFS = 2


def handle(event: Event) -> None:
    if not event.session or (event.name == "post-tool" and event.tool != "shell"):
        return
    is_a_new_folder = event.once(f"in {event.cwd}")
    has_moved = is_a_new_folder and not event.once("has a first folder")  # the session's first folder is no move
    if event.name != "post-tool":
        return
    if has_moved:
        visited = [event.cwd]
    else:  # a host may undo a `cd` that leaves its project, and then only the command tells of it
        visited = [folder for folder in tool_call.folders_visited(event) if event.once(f"in {folder}")]
    for folder in visited[-MOST_BRIEFS:]:
        _brief(event, folder)


def _brief(event: Event, folder: str) -> None:
    from precedent_cli.brief.compose import Brief

    with event.reading(folder) as view:
        if (view.lineage[0].known or view.shared) and event.once(f"entered {view.project['key']}"):
            brief = Brief(view, budget=BUDGET, again=True, in_hook=True)
            event.say(f"precedent: the shell entered another project.\n{brief.text}")
