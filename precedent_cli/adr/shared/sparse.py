"""Finds the shared records that a sparse checkout leaves out. Without them, it looks as if nothing was decided."""

import os

from precedent_cli.identity import shared_marker
from precedent_cli.system import git
from precedent_cli.system.file_names import ADR_SUFFIXES


def left_out(project_folders: list[str]) -> list[str]:
    """The records and markers of these projects that the commit has and the disk lacks, from the first folder."""
    paths = []
    for project_folder in project_folders:
        paths += shared_marker.places(project_folder)
        for folder in shared_marker.shared_folders(project_folder):
            paths.append(os.path.join(project_folder, folder))
    literal_paths = [f":(literal){path}" for path in paths]
    listing = git.answer(project_folders[0], "ls-files", "-t", "-z", "--", *literal_paths)
    missing = []
    for row in listing.split("\0"):
        mark, _, file = row.partition(" ")
        is_a_skipped_record = mark == "S" and file.lower().endswith((*ADR_SUFFIXES, shared_marker.NAME))
        if is_a_skipped_record and not os.path.exists(os.path.join(project_folders[0], file)):
            missing.append(file)
    return missing
