"""Reasons that were never given, names that look alike, and paths that lead nowhere."""

import glob
import os
from collections.abc import Iterator

from precedent_cli.core import names, vocabulary
from precedent_cli.core.model import Decision, Project
from precedent_cli.core.project_keys import folder_of
from precedent_cli.core.text import quote, shell_word
from precedent_cli.judge import likeness
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.upkeep.finding import Problem, finding, handle, titled

_MERGE_COMMANDS = {"Topic": "alias {} --to {} --topic", "Tag": "tag --merge {} --into {}", "Option": "alias {} --to {}"}


def missing_reasons(decisions: list[Decision]) -> Iterator[Problem]:
    for decision in decisions:
        reasons = [decision["rationale"], decision["despite"], decision["body"]]
        reasons += [alternative.get("reason") for alternative in decision["alternatives"]]
        if decision["status"] == "accepted" and not any(reasons):
            fix = f"amend --id {handle(decision)} --rationale REASON"
            yield finding("missing-reason", f"{titled(decision)} gives no reason", fix, [decision])


def near_duplicates(view: View) -> Iterator[Problem]:
    for label, command in _MERGE_COMMANDS.items():
        in_use = queries.names_in_use(view.graph, label)
        if label == "Topic":  # a topic's own key is made of stems, which hide a slip of the pen
            in_use = {names.key(name): name for name in in_use.values()}
        first_with: dict[str, str] = {}  # the first name seen with each feature
        for key, name in in_use.items():
            alike = set()
            for feature in likeness.features(key):
                alike.add(first_with.setdefault(feature, key))
            alike.discard(key)
            for other in sorted(alike):
                if _may_be_one(key, other) and not _are_both_known(label, name, in_use[other]):
                    message = f"the {label.lower()}s {quote(name, 60)} and {quote(in_use[other], 60)} look alike"
                    fix = command.format(shell_word(name), shell_word(in_use[other]))
                    yield finding("near-duplicate", message, f"{fix}, if they are one thing")


def _may_be_one(key: str, other: str) -> bool:
    """Whether two keys may be spellings of one name.

    Numbered names, and the versions and packages of one technology, are told apart on purpose.
    """
    numbered = any(character.isdigit() for character in key + other)
    return not numbered and names.family(key) != names.family(other)


def _are_both_known(label: str, name: str, other: str) -> bool:
    """The table of questions and options tells its own entries apart."""
    if label == "Topic":
        return bool(vocabulary.question_of(name) and vocabulary.question_of(other))
    return label == "Option" and bool(vocabulary.options_named(name) and vocabulary.options_named(other))


def dead_paths(view: View) -> Iterator[Problem]:
    """The paths that this project's decisions name and that are gone. Other projects' folders are not known."""
    for decision in view.decisions():
        if decision["status"] != "accepted":
            continue
        for path in decision["paths"]:
            found = glob.iglob(path.lstrip("/"), root_dir=view.folder, recursive=True, include_hidden=True)
            if not (os.path.exists(os.path.join(view.folder, path)) or next(found, None)):
                message = f"{titled(decision)} governs {quote(path)}, which matches no file"
                yield finding("dead-path", message, f"amend --id {handle(decision)} --path PATH", [decision])


def moved_projects(view: View, projects: list[Project]) -> Iterator[Problem]:
    """Projects whose folder is gone, and, where this one is new, those of its name under another remote."""
    for project in projects:
        folder = folder_of(project["key"])
        if folder and not (os.path.isdir(folder) or os.path.isdir(f"{folder}.git")):
            into = shell_word(view.folder) if project["name"] == view.project["name"] else "NEW_FOLDER"
            fix = f"merge-project --from {shell_word(project['key'])} --into {into}"
            yield finding(
                "dead-path", f"its folder {quote(folder)} is not on this machine", fix, project=project["key"]
            )
    if view.lineage[0].known:
        return
    for project in projects:
        key = project["key"]
        if project["name"] == view.project["name"] and not folder_of(key):
            message = f"nothing is on record here, but {quote(key)} has the same name; its remote may have changed"
            fix = f"merge-project --from {shell_word(key)} --into {shell_word(view.folder)}, if it is this project"
            yield finding("moved-remote", message, fix, project=key)
