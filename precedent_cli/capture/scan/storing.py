"""Compares what was read from a repository with the store, and stores what is new."""

import os
from dataclasses import replace
from pathlib import Path

from precedent_cli.adr.records import Reading, Record
from precedent_cli.capture import drafts
from precedent_cli.capture.importing.reconcile import reconcile
from precedent_cli.capture.scan.parts import Part
from precedent_cli.capture.scan.profile import Profile
from precedent_cli.capture.scan.results import ScannedProject
from precedent_cli.capture.scan.survey import Survey
from precedent_cli.capture.scan.tags import in_the_stores_words
from precedent_cli.core import confidentiality, operations
from precedent_cli.core.model import Operation
from precedent_cli.core.project_keys import repository_of
from precedent_cli.project import habits
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.store.tallies import USES_SETTING


def projects_of(context: Context, survey: Survey, *, store: bool, confidential: bool) -> list[ScannedProject]:
    """The repository's top and its modules, as they are or would be once stored."""
    root = survey.repository.path
    with context_at(context, root).reading() as top:
        top_name = top.project["name"]
        parts = survey.parts + _modules_made_by_hand(top, survey)
        records = _records_by_folder(top, survey.adrs.records, parts)
        confidential = confidential or bool(top.setting(confidentiality.SETTING))
    projects = []
    for part in parts:
        folder = os.path.normpath(os.path.join(root, part.folder))
        at_part = context_at(context, folder)
        reading = Reading(records[part.folder], warnings=[] if part.folder else list(survey.adrs.warnings))
        with at_part.writing(as_module=bool(part.folder)) if store else at_part.reading() as view:
            project = _project(view, part, reading, root, confidential=confidential)
        project["name"] = f"{top_name}/{part.folder}" if part.folder else top_name
        project["clones"] = [] if part.folder else survey.repository.clones
        context.wrote |= at_part.wrote
        projects.append(project)
    return projects


def context_at(context: Context, folder: str) -> Context:
    return Context(context.store, folder, closing=context.closing)


def _modules_made_by_hand(top: View, survey: Survey) -> list[Part]:
    found = []
    proposed = {part.folder for part in survey.parts}
    for project in queries.stored_projects(top.graph):
        folder = project["key"].partition("#")[2]
        is_here = repository_of(project["key"]) in top.depths and os.path.isdir(os.path.join(top.folder, folder))
        if is_here and folder not in proposed:
            found.append(Part(folder, Profile([], [], []), []))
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


def _project(view: View, part: Part, reading: Reading, root: str, *, confidential: bool) -> ScannedProject:
    """Stores what is new if the view is a writing one."""
    folder = os.path.normpath(os.path.join(root, part.folder))
    key = view.project["key"]
    is_this_part = view.folder == folder  # a reading view of a module that is not yet stored shows the top
    old_tags = view.project["tags"] if is_this_part else []
    new_tags = [] if old_tags else in_the_stores_words(view, part.profile.tags)
    adrs = reconcile(view, reading, Path(root))

    if view.writing:
        steps: list[Operation] = []
        if confidential and not view.setting(confidentiality.SETTING):
            steps.append(operations.setting(key, confidentiality.SETTING, True))
        if new_tags:
            steps.append(operations.tag(key, new_tags))
        if part.usage and habits.is_news(part.usage, habits.stored_usage(view.project["settings"].get(USES_SETTING))):
            steps.append(operations.setting(key, USES_SETTING, part.usage.as_setting()))
        view.append_all([*steps, *adrs.operations], publish=False)
        new_drafts = drafts.propose(view, part.drafts).stored
    else:
        new_drafts = drafts.preview_new(view, part.drafts, [imported.decision for imported in adrs.imported])

    return {
        "name": view.project["name"],
        "path": folder,
        "clones": [],
        "tags": old_tags or new_tags,
        "tags_are_new": bool(new_tags),
        "confidential": confidential or bool(view.setting(confidentiality.SETTING)),
        "records": len(adrs.imported),
        "new_records": sum(imported.change != "unchanged" for imported in adrs.imported),
        "drafts": [drafts.draft_json(view, draft) for draft in new_drafts],
        "new_drafts": len(new_drafts),
        "warnings": [f"{remark.file}: {remark.reason}" for remark in adrs.warnings],
    }
