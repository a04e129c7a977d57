"""The decisions whose package was in their project's manifests and has left them, as this machine last saw it.

This follows the checkout, so it is kept in the cache and never in the journal. `upkeep/dropped` works it out.
"""

import os
from typing import TypedDict

from precedent_cli.identity.workspace import Workspace
from precedent_cli.system import cache


class DroppedDecision(TypedDict):
    package: str
    manifest: str  # where it was
    successor: str  # the package that likely took its place, or ""
    project: str
    chose: list[str]


class Sighting(TypedDict):
    """What one checkout of a project showed."""

    project: str
    root: str | None
    git_folder: str | None
    is_a_worktree: bool  # a linked one, whose experiments are its own
    manifests: dict[str, str]  # the signatures of those that the packages left
    dropped: dict[str, DroppedDecision]


def path(workspace: Workspace) -> str:
    return os.path.join(workspace.derived, "dropped")


def sightings(workspace: Workspace) -> dict[str, Sighting]:
    """By the project's folder."""
    return cache.load(path(workspace), None) or {}


def dropped_decisions(workspace: Workspace) -> dict[str, DroppedDecision]:
    """Those of every project, by uid. A sighting lapses once its checkout is gone or its manifest has changed."""
    found: dict[str, DroppedDecision] = {}
    for folder, sighting in sightings(workspace).items():
        is_of_this_checkout = sighting["root"] == workspace.place.root
        speaks_for_the_project = not sighting["is_a_worktree"] and sighting["git_folder"] != workspace.place.git_folder
        is_current = os.path.isdir(folder) and cache.are_unchanged(sighting["manifests"])
        if is_current and (is_of_this_checkout or speaks_for_the_project):
            found |= sighting["dropped"]
    return found
