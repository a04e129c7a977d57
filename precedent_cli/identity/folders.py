"""Where this machine keeps its projects, and what each checkout has been. These notes never sync."""

import json
import os
from contextlib import suppress
from typing import Any

from precedent_cli.identity.workspace import Workspace
from precedent_cli.system import files, locations

FOLDERS = "folders.json"  # a project's key -> its folder
CHECKOUTS = "checkouts.json"  # a checkout's birthmark -> the keys that it has had


def known_folders(workspace: Workspace) -> dict[str, str]:
    """The folder last used for each project's key. It may be gone by now."""
    return notes(workspace.store, FOLDERS)


def remember_folder(workspace: Workspace, project: str, folder: str) -> None:
    note(workspace.store, FOLDERS, project, folder)


def notes(store: str, file_name: str) -> dict[str, Any]:
    try:
        with open(os.path.join(locations.state_folder(store), file_name), "rb") as file:
            return dict(json.load(file))
    except (OSError, TypeError, ValueError):
        return {}


def note(store: str, file_name: str, key: str, value: object) -> None:
    """It never fails, since the write that it follows has succeeded."""
    kept = notes(store, file_name)
    if kept.get(key) != value:
        folder = locations.state_folder(store)
        with suppress(OSError):
            files.make_private_folder(folder)
            files.replace(os.path.join(folder, file_name), json.dumps(kept | {key: value}).encode(), durable=False)


def lies_in(folder: str, outer: str) -> bool:
    """Whether a folder is `outer`, or is below it."""
    return os.path.join(os.path.normpath(folder), "").startswith(os.path.join(os.path.normpath(outer), ""))
