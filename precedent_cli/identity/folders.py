"""Where this machine keeps each project that it has written to. The list lives outside the store, and never syncs."""

from __future__ import annotations

import json
import os

from precedent_cli.core.errors import UserError
from precedent_cli.identity.workspace import Workspace
from precedent_cli.system import files, locations


def known_folders(workspace: Workspace) -> dict[str, str]:
    """The folder last used for each project's key. It may be gone by now."""
    try:
        with open(_path(workspace), "rb") as file:
            return dict(json.loads(file.read().decode()))
    except (OSError, TypeError, ValueError):
        return {}


def remember_folder(workspace: Workspace, project: str, folder: str) -> None:
    """Notes where a project is on this machine. It never fails, since the write that it follows has succeeded."""
    known = known_folders(workspace)
    if known.get(project) == folder:
        return
    try:
        files.make_private_folder(os.path.dirname(_path(workspace)))
        files.replace(_path(workspace), json.dumps(known | {project: folder}).encode(), durable=False)
    except (OSError, UnicodeError, UserError):
        pass


def _path(workspace: Workspace) -> str:
    return os.path.join(locations.state_folder(workspace.store), "folders.json")
