"""Where this machine keeps its shared projects, so that a write from elsewhere cannot pass their files by."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Operation
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line, shell_word
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.identity.workspace import Workspace

if TYPE_CHECKING:
    from precedent_cli.identity.lineage import Member


_SETTING = "shared_checkouts"
NOT_IN_FILES = {"op", "target", "project", "details", "diverges_from", "card"}  # of an amendment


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
        if not stays_private and shared_folders(folder):
            cause = f"{line(old['id'])} belongs to {project_name(old['project'])}, which keeps its decisions in files"
            raise UserError(cause, fix=f"run this in its checkout, or add --project {shell_word(folder)}")
