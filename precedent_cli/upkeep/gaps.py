"""What has gone missing or stale: reasons, paths, packages and review dates. Also names that look alike."""

import glob
import os
from collections.abc import Iterator

from precedent_cli.core import names, vocabulary
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Project
from precedent_cli.core.operations import today
from precedent_cli.core.project_keys import folder_of
from precedent_cli.core.text import line, quote, shell_word
from precedent_cli.identity.folders import known_folders
from precedent_cli.judge import likeness
from precedent_cli.project.context import Context
from precedent_cli.project.dropped import dropped_decisions
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.upkeep.dropped import freshness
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


def look_at_checkouts(context: Context) -> None:
    """Compares decisions with manifests here, and in the other projects whose folders this machine knows."""
    with context.reading() as view:
        others = [folder for key, folder in known_folders(context).items() if key not in view.lineage[0].keys]
    for folder in filter(os.path.isdir, others):
        try:
            freshness.refresh(Context(context.store, folder))
        except UserError:
            continue
    freshness.refresh(context, thorough=True)


def dropped_packages(view: View, decisions: list[Decision]) -> Iterator[Problem]:
    drops = dropped_decisions(view.workspace)
    for decision in decisions:
        drop = drops.get(decision["uid"])
        if not drop or decision["status"] != "accepted":
            continue
        message = f"{titled(decision)} chose {line(drop['package'], 60)}, which has left {line(drop['manifest'], 100)}"
        fix = f"deprecate {handle(decision)} --because REASON"
        if drop["successor"]:
            message += f"; {quote(drop['successor'], 60)} seems to have taken its place"
            fix = _superseding(decision, drop["successor"])
            if decision["project"] not in view.lineage[0].keys:
                fix += " --project ITS_FOLDER"
        yield finding("dropped-package", message, fix, [decision])


def _superseding(decision: Decision, successor: str) -> str:
    topic = shell_word(decision["topics"][0]) if decision["topics"] else "TOPIC"
    choice = f"--topic {topic} --chose {shell_word(successor)}"
    return f"record --title TITLE {choice} --supersedes {handle(decision)} --rationale REASON"


def due_reviews(decisions: list[Decision]) -> Iterator[Problem]:
    for decision in decisions:
        date = (decision["review_by"] or "")[:10]
        if decision["status"] == "accepted" and date and date <= today():
            message = f"{titled(decision)} has been due for review since {line(date)}"
            fix = f'amend --id {handle(decision)} --review-by DATE, if it still holds; "" sets no new date'
            yield finding("review-due", message, fix, [decision])
