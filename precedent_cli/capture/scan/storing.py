"""Compares what was read from a repository with the store, and stores what is new."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from precedent_cli.adr.records import Reading, Record
from precedent_cli.capture import drafts
from precedent_cli.capture.importing.plan import reconcile
from precedent_cli.capture.scan.finding import Repository
from precedent_cli.capture.scan.parts import Part
from precedent_cli.capture.scan.profile import Profile
from precedent_cli.capture.scan.results import ScannedOwner, ScannedProject
from precedent_cli.capture.scan.survey import Survey
from precedent_cli.capture.scan.tags import in_the_stores_words
from precedent_cli.core import operations, owners
from precedent_cli.core.model import Operation
from precedent_cli.core.owners import FORK_SETTING, LOCAL, owner_of
from precedent_cli.core.project_keys import repository_of
from precedent_cli.identity.confidential import switched_on
from precedent_cli.project import habits
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.store.tallies import USES_SETTING

_SKIPPED = "skipped"  # the project setting which says that only `--skip` made it confidential


@dataclass(frozen=True, slots=True)
class Wishes:
    """What is to be stored of a repository besides what was read from it."""

    is_named_confidential: bool
    is_in_a_closed_folder: bool
    is_taken_back: bool  # after a skip, which may have been on another machine
    first: list[Operation]


def projects_of(context: Context, survey: Survey, wishes: Wishes, *, store: bool) -> list[tuple[Part, ScannedProject]]:
    """The repository's top and its modules, as they are or would be once stored."""
    repository = survey.repository
    with _context_at(context, repository.path).reading() as top:
        parts = survey.parts + _modules_made_by_hand(top, survey)
        records = _records_by_folder(top, survey.adrs.records, parts)
        is_confidential, first = _settings(top, repository, wishes)
    projects = []
    for part in parts:
        folder = os.path.normpath(os.path.join(repository.path, part.folder))
        at_part = _context_at(context, folder)
        reading = Reading(records[part.folder], warnings=[] if part.folder else list(survey.adrs.warnings))
        with at_part.writing(as_module=bool(part.folder)) if store else at_part.reading() as view:
            project = _project(view, part, reading, repository.path, [] if part.folder else first)
            is_stored_as_confidential = bool(view.setting(owners.CONFIDENTIAL)) and not view.setting(_SKIPPED)
        project["confidential"] = is_confidential or is_stored_as_confidential
        project["name"] = f"{repository.name}/{part.folder}" if part.folder else repository.name
        project["clones"] = [] if part.folder else repository.clones
        context.wrote |= at_part.wrote
        projects.append((part, project))
    return projects


def stop_lending(context: Context, repository: Repository) -> None:
    """Keeps to itself what is already stored of a skipped repository. An unknown one stays unknown."""
    there = _context_at(context, repository.path)
    with there.reading() as view:
        is_lending = view.lineage[0].known and not view.setting(owners.CONFIDENTIAL)
    if is_lending:
        with there.writing() as view:
            settings = (owners.CONFIDENTIAL, _SKIPPED)
            view.append_all([operations.setting(view.project["key"], name, True) for name in settings], publish=False)
        context.wrote = True


def _context_at(context: Context, folder: str) -> Context:
    return Context(context.store, folder, closing=context.closing)


def _settings(top: View, repository: Repository, wishes: Wishes) -> tuple[bool, list[Operation]]:
    """Whether the repository is confidential, and the operations that must come before any of its words."""
    key, settings = top.project["key"], top.project["settings"]
    steps = [step for step in wishes.first if not top.owners.stated_kind(step["name"])]
    stated = settings.get(owners.CONFIDENTIAL)
    if settings.get(_SKIPPED) and (wishes.is_taken_back or wishes.is_named_confidential):
        steps.append(operations.setting(key, _SKIPPED, None))
        if stated:
            steps.append(operations.setting(key, owners.CONFIDENTIAL, None))
            stated = None
    is_closed = wishes.is_in_a_closed_folder and stated is not False  # `confidential off` overrules a folder
    is_confidential = bool(stated) or wishes.is_named_confidential or is_closed
    if is_confidential and not stated:
        steps += switched_on(key, repository.path)
    upstream = repository.upstream and owner_of(repository.upstream)
    if upstream and upstream not in (LOCAL, owner_of(key), settings.get(FORK_SETTING)):
        steps.append(operations.setting(key, FORK_SETTING, upstream))
    return is_confidential, steps


def _modules_made_by_hand(top: View, survey: Survey) -> list[Part]:
    found = []
    proposed = {part.folder for part in survey.parts}
    for project in queries.stored_projects(top.graph):
        folder = project["key"].partition("#")[2]
        is_here = repository_of(project["key"]) in top.depths and os.path.isdir(os.path.join(top.folder, folder))
        if is_here and folder not in proposed:
            found.append(Part(folder, Profile([], [], [])))
    return found


def _records_by_folder(top: View, records: list[Record], parts: list[Part]) -> dict[str, list[Record]]:
    """An ADR belongs to the nearest module that holds it, unless it was imported into the top before."""
    by_folder: dict[str, list[Record]] = {part.folder: [] for part in parts}
    sources_of_the_top = set()
    if len(parts) > 1:
        sources_of_the_top = {decision["source"] for decision in top.decisions()}
    for record in records:
        nearest = max((part.folder for part in parts if part.holds_path(record.source)), key=len)
        owner = "" if record.source in sources_of_the_top else nearest
        by_folder[owner].append(replace(record, draft=record.draft.copy()))
    return by_folder


def _project(view: View, part: Part, reading: Reading, root: str, first: list[Operation]) -> ScannedProject:
    """Stores what is new if the view is a writing one."""
    folder = os.path.normpath(os.path.join(root, part.folder))
    key = view.project["key"]
    is_this_part = view.folder == folder  # a reading view of a module that is not yet stored shows the top
    old_tags = view.project["tags"] if is_this_part else []
    was_ever_tagged = is_this_part and any(_was_tagged(view, each) for each in view.lineage[0].keys)
    new_tags = [] if old_tags or was_ever_tagged else in_the_stores_words(view, part.profile.tags)
    stored_usage = habits.stored_usage(view.project["settings"].get(USES_SETTING)) if is_this_part else None
    uses_are_new = bool(part.usage and habits.is_news(part.usage, stored_usage))
    adrs = reconcile(view, reading, Path(root))

    if view.writing:
        steps = list(first)
        if new_tags:
            steps.append(operations.tag(key, new_tags))
        if part.usage and uses_are_new:
            steps.append(operations.setting(key, USES_SETTING, part.usage.as_setting()))
        view.append_all([*steps, *adrs.operations], publish=False)
        new_drafts = drafts.propose(view, part.drafts).stored
    else:
        new_drafts = drafts.preview_new(view, part.drafts, [imported.decision for imported in adrs.imported])

    return {
        "name": view.project["name"],
        "path": folder,
        "clones": [],
        "owner": "",
        "tags": old_tags or new_tags,
        "tags_are_new": bool(new_tags),
        "uses_are_new": uses_are_new,
        "confidential": False,
        "records": len(adrs.imported),
        "new_records": sum(imported.change != "unchanged" for imported in adrs.imported),
        "drafts": [drafts.draft_json(view, draft) for draft in new_drafts],
        "new_drafts": len(new_drafts),
        "warnings": [f"{remark.file}: {remark.reason}" for remark in adrs.warnings],
    }


def _was_tagged(view: View, key: str) -> bool:
    """True even where the user has since removed every tag."""
    return bool((queries.node(view.graph, "Profile", key) or {}).get("tags"))


def _vouches(view: View, key: str, scanned: set[str]) -> bool:
    """Whether a stored project makes its owner a known one. An earlier release's scan stored strangers' unasked."""
    project = queries.project(view.graph, key)
    if not project or repository_of(key) not in scanned or USES_SETTING in project["settings"]:
        return True
    return any(not decision["source"] for decision in queries.decisions_of(view.graph, key))


def owners_of(view: View, surveys: list[Survey]) -> dict[str, ScannedOwner]:
    """The owner of each repository, by its key. A new owner in whose repositories the user has no commit is `other`."""
    scanned = {survey.repository.key for survey in surveys}
    known = {view.owners.of(key) for key in queries.project_keys(view.graph) if _vouches(view, key, scanned)}
    names = {}
    evidence: dict[str, list[bool | None]] = {}
    for survey in surveys:
        key, upstream = survey.repository.key, survey.repository.upstream
        name = view.owners.main_name(owner_of(key))
        is_worked_in = survey.is_worked_in
        if upstream and owner_of(upstream) not in (LOCAL, owner_of(key)):
            upstream_owner = view.owners.main_name(owner_of(upstream))
            if view.gate.kind(upstream_owner) != "mine":
                name, is_worked_in = upstream_owner, survey.is_upstream_worked_in
        names[key] = name
        evidence.setdefault(name, []).append(is_worked_in)
    owners = {}
    for name, worked_in in evidence.items():
        kind = view.gate.kind(name)
        is_new = name not in known and not view.owners.stated_kind(name)
        if is_new and kind == "work" and name != LOCAL and False in worked_in and True not in worked_in:
            kind = "other"
        owners[name] = ScannedOwner(name=name, kind=kind, is_new=is_new, repositories=len(worked_in))
    return {key: owners[name] for key, name in names.items()}
