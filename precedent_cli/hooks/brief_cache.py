"""What the start of a session needs from the store, kept ready so that an unchanged store is not even opened.

It is kept until the journal, the folder's identity, a shared record or a prior changes.
"""

from __future__ import annotations

import os

from precedent_cli.adr.shared import checkouts
from precedent_cli.brief import orders
from precedent_cli.core.model import Result
from precedent_cli.hooks.event import Event
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.priors import folder as priors
from precedent_cli.project import dropped
from precedent_cli.project.context import Context
from precedent_cli.system import cache, locations


def prepared(event: Event) -> Result:
    """What an earlier session worked out, if it still holds, or else nothing. A hook looks only once."""
    if event.opening is None:
        context = event.context()
        inputs = _inputs(context, context.journal.survey(), _shared_files(context))
        event.opening = cache.load(_path(context), inputs) or {}
        if event.opening and (_has_other_ecosystems(event.opening) or _has_other_imported_files(event.opening)):
            event.opening = {}
        if event.opening:
            context.project_key = event.opening["project"]
    return event.opening


def of(event: Event) -> Result:
    """The brief, and what decides whether it is given."""
    if found := prepared(event):
        return found
    from precedent_cli.brief.compose import Brief
    from precedent_cli.identity.folders import remember_folder
    from precedent_cli.upkeep import review_dates as reminders

    context = event.context()
    with context.reading() as view:
        brief = Brief(view, budget=orders.room_for_the_brief(), in_hook=True)
        event.opening = {
            "project": view.project["key"],
            "off": bool(view.setting("off")),
            "brief": brief.text,
            "held_back": brief.is_held_back,
            "drafts": brief.waiting_drafts,
            "reminders": reminders.reminders(view),
            "imported": [(each.files.folder, each.files.places, each.files.state) for each in view.imports],
            "stored": view.lineage[0].known,
            "known": brief.relevant or view.lineage[0].known,
        }
        survey = view.graph.survey()
        lending = view.lending()
        event.opening |= {"folders": lending.folders, "ecosystems": lending.ecosystems_seen}
        if view.lineage[0].known:
            remember_folder(context, view.project["key"], view.folder)
        # Manifests and the usage log change without the journal. Under the lock, so that no purge comes between.
        inputs = _inputs(context, survey, [(team.survey.files, team.survey.unlisted) for team in view.teams])
        teams_are_current = all(team.is_current for team in view.teams)
        is_whole = teams_are_current and all(imported.is_current for imported in view.imports)
        if (survey or view.teams) and is_whole and not (view.setting("observing") or view.setting("decay")):
            cache.save(_path(context), inputs, event.opening)
    if not is_whole:
        from precedent_cli.hooks import recovery

        recovery.read_the_rest(event, context.folder)
    return event.opening


def _has_other_ecosystems(opening: Result) -> bool:
    """What other projects lend depends on which manifests this one has."""
    if opening["ecosystems"] is None:
        return False
    from precedent_cli.manifests.ecosystems import ecosystems_of_project

    return bool(ecosystems_of_project(opening["folders"]) != opening["ecosystems"])


def _has_other_imported_files(opening: Result) -> bool:
    if not opening["imported"]:
        return False
    from precedent_cli.adr.imported.files import ImportedFiles

    for folder, places, state in opening["imported"]:
        if ImportedFiles(folder, places).state != state:
            return True
    return False


def _path(context: Context) -> str:
    return os.path.join(context.derived, f"opening-{locations.digest(context.folder)}")


def _shared_files(context: Context) -> list[object]:
    """The state of each shared project's files, outermost first, as a view would find them."""
    found: list[object] = []
    for level in reversed(context.place.levels):
        if folders := shared_folders(level.folder):
            from precedent_cli.adr.shared.survey import Survey

            survey = Survey(level.folder, folders)
            found.append((survey.files, survey.unlisted))
    return found


def _inputs(context: Context, survey: dict[str, str], shared_files: list[object]) -> object:
    identity = [(level.folder, level.key, level.former_keys) for level in context.place.levels]
    drops = cache.file_signature(dropped.path(context))
    store_and_place = repr((context.place.root, identity, sorted(survey.items()), drops))
    return store_and_place, shared_files, _priors(context), _other_checkouts(context)


def _priors(context: Context) -> dict[str, str]:
    signatures = {}
    for parent, _, names in os.walk(priors.locate(context.folder, context.place.root)):
        for name in names:
            path = os.path.join(parent, name)
            signatures[path] = cache.file_signature(path)
    return signatures


def _other_checkouts(context: Context) -> list[object]:
    """What other projects lend also depends on their shared files."""
    own_folders = [level.folder for level in context.place.levels]
    folders = [folder for folder in checkouts.known(context).values() if folder not in own_folders]
    if not folders:
        return []
    from precedent_cli.adr.shared import restating

    return restating.signature(context, folders)
