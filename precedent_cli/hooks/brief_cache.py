"""What the start of a session needs from the store, kept ready so that an unchanged store is not even opened.

It is kept only where the journal and the folder's identity are all that it rests on, and it names both.
"""

from __future__ import annotations

import os

from precedent_cli.features.brief import orders
from precedent_cli.features.priors import folder as priors
from precedent_cli.project.shared_marker import shared_folders
from precedent_cli.system import cache, locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Result
    from precedent_cli.hooks.event import Event
    from precedent_cli.project.context import Context


def prepared(event: Event) -> Result:
    """What an earlier session worked out, if it still holds, or else nothing. A hook looks only once."""
    if event.opening is None:
        context = event.context()
        inputs = _inputs(context, context.journal.survey())
        event.opening = cache.load(_path(context), inputs) or {}
        if event.opening and _has_other_ecosystems(event.opening):
            event.opening = {}
        if event.opening:
            context.project_key = event.opening["project"]
    return event.opening


def of(event: Event) -> Result:
    """The brief, and what decides whether it is given."""
    if found := prepared(event):
        return found
    from precedent_cli.features.brief.compose import Brief
    from precedent_cli.project.folders import remember_folder

    context = event.context()
    with context.reading() as view:
        brief = Brief(view, budget=orders.room_for_the_brief(), in_hook=True)
        event.opening = {
            "project": view.project["key"],
            "off": bool(view.setting("off")),
            "brief": brief.text,
            "drafts": brief.waiting_drafts,
            "known": brief.relevant or view.lineage[0].known,
        }
        survey = view.graph.survey()
        lending = view.lending()
        event.opening |= {"folders": lending.folders, "ecosystems": lending.ecosystems_seen}
        if view.lineage[0].known:
            remember_folder(context, view.project["key"], view.folder)
        # Manifests and the usage log change without the journal. Under the lock, so that no purge comes between.
        inputs = _inputs(context, survey)
        if inputs and survey and not (view.setting("observing") or view.setting("decay")):
            cache.save(_path(context), inputs, event.opening)
    return event.opening


def _has_other_ecosystems(opening: Result) -> bool:
    """What other projects lend depends on which manifests this one has."""
    if opening["ecosystems"] is None:
        return False
    from precedent_cli.project.ecosystems import ecosystems_of_project

    return bool(ecosystems_of_project(opening["folders"]) != opening["ecosystems"])


def _path(context: Context) -> str:
    return os.path.join(context.derived, f"opening-{locations.digest(context.folder)}")


def _inputs(context: Context, survey: dict[str, str]) -> str | None:
    """None where the brief also rests on files in the project: priors, or a team's records."""
    levels = context.place.levels
    has_priors = os.path.isdir(priors.locate(context.folder, context.place.root))
    if has_priors or any(shared_folders(level.folder) for level in levels):
        return None
    identity = [(level.folder, level.key, level.former_keys) for level in levels]
    return repr((context.place.root, identity, sorted(survey.items())))
