"""The decisions whose package was in their project's manifests and has left them, as this machine last saw it.

This follows the checkout, so it is kept in the cache and never in the journal. `features/dropped` works it out.
"""

from __future__ import annotations

import json
import os
from typing import Any, TypedDict

from precedent_cli.core.errors import UserError
from precedent_cli.identity.workspace import Workspace
from precedent_cli.system import files


class Drop(TypedDict):
    package: str
    manifest: str  # where it was
    successor: str  # the package that likely took its place, or ""


class DroppedDecision(Drop):
    project: str
    chose: list[str]


def path(workspace: Workspace) -> str:
    return os.path.join(workspace.derived, "dropped.json")


def dropped_decisions(workspace: Workspace) -> dict[str, DroppedDecision]:
    """The decisions of every project whose package has left the manifests, by uid."""
    return read_object(path(workspace))


def read_object(json_path: str) -> dict[str, Any]:
    """The object in a JSON file.

    Empty where the file is missing or damaged. Unlike `system.cache`, such a file outlasts an upgrade.
    """
    try:
        with open(json_path, "rb") as file:
            return dict(json.loads(file.read().decode()))
    except (OSError, TypeError, ValueError):
        return {}


def write_object(json_path: str, value: object) -> None:
    """Saves an object as JSON. It never fails: a sandbox may leave nowhere to write."""
    try:
        files.replace(json_path, json.dumps(value).encode(), durable=False)
    except (OSError, UnicodeError, UserError):
        pass
