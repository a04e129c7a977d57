"""Whether a project is shared, and in which folders. Every view asks, so a no costs two failed opens."""

import os

from precedent_cli.system import files

NAME = ".precedent-shared"
USUAL_FOLDER = "docs/adr"
MOST_FOLDERS = 50


def shared_folders(project_folder: str) -> list[str]:
    """The folders that hold a project's shared decisions.

    Relative to the project, with `/`. New decisions go into the first. Empty where the project is not shared.
    """
    for path in places(project_folder):
        if os.path.isfile(path):
            listed = _listed(path) or [USUAL_FOLDER]
            folders = [folder for folder in listed if is_inside(project_folder, folder)]
            return folders[:MOST_FOLDERS]
    return []


def places(project_folder: str) -> list[str]:
    """Where the marker may lie."""
    return [os.path.join(project_folder, NAME), os.path.join(project_folder, USUAL_FOLDER, NAME)]


def is_inside(project_folder: str, folder: str) -> bool:
    """Whether a folder lies in the project.

    A repository is someone else's words: it may not send us outside itself, by `..` or by a link, or into git.
    """
    if not folder.isprintable() or os.path.isabs(folder):
        return False
    real = os.path.realpath(os.path.join(project_folder, folder))
    below = real.removeprefix(project_folder + os.sep)
    return below != real and ".git" not in below.casefold().split(os.sep)


def _listed(path: str) -> list[str]:
    try:
        with open(path, "rb") as file:
            text = files.decode(file.read(20_000))
    except OSError:
        return []
    rows = [row.strip() for row in text.splitlines()]
    return [os.path.normpath(row).replace("\\", "/") for row in rows if row and not row.startswith("#")]
