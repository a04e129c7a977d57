"""Finds the shared records that a sparse checkout leaves out. Without them, it looks as if nothing was decided."""

import os

from precedent_cli.project import shared_marker
from precedent_cli.readers.file_names import ADR_SUFFIXES
from precedent_cli.system import git


def left_out(project_folders: list[str]) -> list[str]:
    """The records and markers of these projects that the commit has and the disk lacks, from the first folder."""
    paths = []
    for project_folder in project_folders:
        paths += shared_marker.places(project_folder)
        paths += [os.path.join(project_folder, folder) for folder in shared_marker.shared_folders(project_folder)]
    listing = git.answer(project_folders[0], "ls-files", "-t", "-z", "--", *(f":(literal){path}" for path in paths))
    skipped = [row.removeprefix("S ") for row in listing.split("\0") if row.startswith("S ")]
    records = [file for file in skipped if file.lower().endswith((*ADR_SUFFIXES, shared_marker.NAME))]
    return [file for file in records if not os.path.exists(os.path.join(project_folders[0], file))]
