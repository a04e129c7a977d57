"""What git keeps out of a repository or a checkout. Words from an ignored file are private, and reach no teammate."""

import os
import re
from collections.abc import Collection, Iterable

from precedent_cli.core.model import Decision
from precedent_cli.identity import shared_marker
from precedent_cli.identity.folders import lies_in
from precedent_cli.identity.place import locate
from precedent_cli.system import git
from precedent_cli.system.file_names import ADR_SUFFIXES


def ignored(project_folder: str, paths: Collection[str]) -> set[str]:
    """Those of these paths that git ignores, or that lead out of the checkout. Where git cannot tell, it is all."""
    if not paths:
        return set()
    top = locate(project_folder).root
    if not top:  # with no repository, nothing is marked as private
        return set()
    real = {path: os.path.realpath(os.path.join(project_folder, os.path.expanduser(path))) for path in paths}
    inside = {file for file in real.values() if lies_in(file, top)}
    question = b"".join(os.fsencode(file) + b"\0" for file in inside)
    try:
        answer = git.run(project_folder, "check-ignore", "-z", "--stdin", stdin=question, exit_codes=(0, 1))
    except git.GitError:
        return set(paths)
    in_the_open = inside - set(os.fsdecode(answer).split("\0"))
    return {path for path, file in real.items() if file not in in_the_open}


def private(project_folder: str, decisions: Iterable[Decision]) -> set[str]:
    """The uids of the decisions that were read from a file which git ignores."""
    files = {}
    for decision in decisions:
        file = re.sub(r":\d+\Z", "", decision["source"] or "")
        is_a_file = file and file.isprintable() and not re.match(r"git(?::|\Z)", file)
        if is_a_file:
            files[decision["uid"]] = file
    hidden = ignored(project_folder, set(files.values()))
    return {uid for uid, file in files.items() if file in hidden}


def left_out(project_folders: list[str]) -> list[str]:
    """The shared records and markers of these projects that a sparse checkout lacks, from the first folder."""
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
