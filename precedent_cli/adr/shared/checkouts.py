"""The checkouts of shared projects on this machine, as other projects need to know them.

A write from elsewhere must not pass their files by. And the store's copy of a decision does not change when a teammate
supersedes it, so each checkout has a small note in the cache: the statuses that differ, and the signatures of its
folders, by which a pull or a switch of branch shows.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from precedent_cli.core.errors import UserError
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line, shell_word
from precedent_cli.identity import shared_marker
from precedent_cli.system import cache, files, locations

if TYPE_CHECKING:
    from precedent_cli.adr.live import Live
    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.model import Decision, Operation, Status
    from precedent_cli.identity.lineage import Member
    from precedent_cli.identity.workspace import Workspace
    from precedent_cli.store.graph import Graph


_SETTING = "shared_checkouts"
NOT_IN_FILES = {"op", "target", "project", "details", "diverges_from", "card"}  # of an amendment


HOOK_SECONDS = 0.2


def known(workspace: Workspace) -> dict[str, str]:
    """The checkout last used for each shared project's key."""
    try:
        return dict(workspace.settings.get(_SETTING, {}))
    except (OSError, TypeError, ValueError, UserError):  # `doctor` reports damaged settings
        return {}


def remember(workspace: Workspace, member: Member) -> None:
    folders = known(workspace)
    if folders.get(member.key) != member.folder:
        try:
            workspace.settings.set(_SETTING, folders | {member.key: member.folder})
        except (OSError, UserError):  # the command itself has succeeded
            pass


def refuse_from_outside(
    workspace: Workspace,
    find: Callable[[str], Decision | None],
    own_projects: Collection[str],
    operations: Collection[Operation],
) -> None:
    """Refuses to edit another project's shared decision. Its file would stay as it is, and wins over the store."""
    edits = []
    for operation in operations:
        if operation["op"] == "purge" or (operation["op"] == "amend" and operation.keys() - NOT_IN_FILES):
            edits.append(operation)
    folders = known(workspace) if edits else {}
    if not folders:
        return
    for operation in edits:
        old = find(operation["target"])
        if not old or old["project"] in own_projects or not (folder := folders.get(old["project"])):
            continue
        stays_private = old["status"] in ("proposed", "observed") and operation.get("status") != "accepted"
        if not stays_private and shared_marker.shared_folders(folder):
            cause = f"{line(old['id'])} belongs to {project_name(old['project'])}, which keeps its decisions in files"
            raise UserError(cause, fix=f"run this in its checkout, or add --project {shell_word(folder)}")


def restated(
    workspace: Workspace, graph: Graph, vocabulary: Vocabulary, own_projects: Collection[str]
) -> dict[str, Status]:
    """The status of each stored decision of another project whose files say otherwise."""
    found: dict[str, Status] = {}
    began = time.monotonic()
    for project, folder in known(workspace).items():
        if vocabulary.project(project) in own_projects:
            continue
        note = _load(workspace, folder)
        has_time = not workspace.in_hook or time.monotonic() - began < HOOK_SECONDS
        if not _is_current(note) and has_time:
            note = _look_again(workspace, graph, vocabulary, project, folder) or note
        found |= note.get("restated", {})
    return found


def signature(workspace: Workspace, folders: list[str]) -> list[object]:
    """Changes whenever what these checkouts add to `restated` may. It makes a good input for a cache."""
    found: list[object] = []
    for folder in folders:
        note = _load(workspace, folder)
        found.append((note.get("restated"), [cache.file_signature(path) for path in note.get("rests_on", ())]))
    return found


def keep(shared: Live) -> None:
    """Notes what a checkout's files say now, unless the store has nothing of its project to pass on."""
    if shared.has_stored_copies and shared.is_current:
        remember(shared.workspace, shared.member)
        _save(shared.workspace, shared.member.folder, shared.survey.folders, shared.restated)


def _look_again(
    workspace: Workspace, graph: Graph, vocabulary: Vocabulary, project: str, folder: str
) -> dict[str, Any] | None:
    """A new note, or None where not every file could be read."""
    from precedent_cli.adr.live import Live
    from precedent_cli.adr.survey import Survey
    from precedent_cli.identity.lineage import lineage
    from precedent_cli.identity.place import locate

    folders = shared_marker.shared_folders(folder)
    place = locate(folder)
    if place.fault:  # that checkout's trouble must not stop a command in this one
        return None
    member = lineage(graph, vocabulary, place)[0]
    if not folders or vocabulary.project(project) not in member.keys:  # another repository may have come there
        return _save(workspace, folder, {}, {})
    shared = Live(workspace, graph, vocabulary, Survey(member, folders, {}))
    if not shared.is_current:
        return None
    return _save(workspace, folder, shared.survey.folders, shared.restated)


def _is_current(note: dict[str, Any]) -> bool:
    return bool(note) and all(cache.file_signature(path) == kept for path, kept in note["rests_on"].items())


def _load(workspace: Workspace, folder: str) -> dict[str, Any]:
    try:
        with open(_path(workspace, folder), "rb") as file:
            note = json.loads(file.read().decode())
        return {"rests_on": dict(note["rests_on"]), "restated": dict(note["restated"])}
    except (OSError, KeyError, TypeError, ValueError):
        return {}


def _save(workspace: Workspace, folder: str, signatures: dict[str, str], statuses: dict[str, Status]) -> dict[str, Any]:
    rests_on = {os.path.join(folder, name): kept for name, kept in signatures.items()}
    for marker in shared_marker.places(folder):
        rests_on[marker] = cache.file_signature(marker)
    note = {"rests_on": rests_on, "restated": statuses}
    if note != _load(workspace, folder):
        try:
            files.replace(_path(workspace, folder), json.dumps(note).encode(), durable=False)
        except (OSError, UnicodeError):  # a sandbox may have nowhere to write
            pass
    return note


def _path(workspace: Workspace, folder: str) -> str:
    return os.path.join(workspace.derived, f"shared-{locations.digest(folder)}-restated")
