"""What a change to a file brings up: the records whose signs it writes, or whose paths it lies in."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from precedent_cli.core import literals
from precedent_cli.guards.paths import governs
from precedent_cli.guards.watchlist import Watched
from precedent_cli.system.diffs import FileChange

if TYPE_CHECKING:
    from precedent_cli.project.view import View

MOST_CHARACTERS = 200_000
# A sign that this many other files hold already is how the project is written, and tells nothing.
USUAL_IN_FILES = 4

_DOCUMENTS = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc", ".txt")


class Touch(NamedTuple):
    """A trigger that a change meets. With no `signs`, it is by its paths alone."""

    trigger: Watched
    signs: list[str]


class Bearing(TypedDict):
    id: str
    statement: str
    files: list[str]


def touched(triggers: list[Watched], change: FileChange, top: str) -> list[Touch]:
    """The triggers that a change meets. This project's come first, and then those with more and longer signs."""
    added = "\n".join(change.changed_lines()[0].values())[:MOST_CHARACTERS]
    inside = change.path.removeprefix(os.path.join(top, "")).replace(os.sep, "/")
    is_a_document = inside.lower().endswith(_DOCUMENTS) and "requirements" not in inside
    found = []
    for trigger in triggers:
        paths = [] if trigger["is_borrowed"] else trigger["paths"]
        if not (trigger["signs"] or paths):
            continue
        text = inside if is_a_document and not paths else f"{inside}\n{added}"  # a page may speak of any code
        signs = [sign for sign in trigger["signs"] if sign in text and literals.holds(text, sign)]
        if (signs or not trigger["signs"]) and _is_within(trigger["folder"] or top, paths, change.path):
            found.append(Touch(trigger, signs))
    return sorted(found, key=lambda touch: (touch.trigger["is_borrowed"], -sum(map(len, touch.signs))))


def _is_within(project_folder: str, paths: list[str], file: str) -> bool:
    folder = os.path.join(project_folder, "")
    if not file.startswith(folder):
        return False
    return not paths or any(governs(path.removeprefix(folder), file.removeprefix(folder)) for path in paths)


def is_news(touch: Touch, change: FileChange, top: str) -> bool:
    """Whether one of the signs is new to the file, and rare within its paths, or if borrowed, new to the repository."""
    if not touch.signs:
        return True
    most_files = 1 if touch.trigger["is_borrowed"] else USUAL_IN_FILES
    for sign in touch.signs[:3]:
        if literals.holds(change.before or "", sign) or (change.before is not None and sign in change.path):
            continue
        others = (path for path in _files_with(sign, touch.trigger, top) if path != change.path)
        if len(list(islice(others, most_files))) < most_files:
            return True
    return False


def _files_with(sign: str, trigger: Watched, top: str) -> Iterator[str]:
    """The tracked files in which the sign would count. git also lists those where it is part of a longer word."""
    from precedent_cli.manifests.tree import read_text
    from precedent_cli.system import git

    paths = [] if trigger["is_borrowed"] else trigger["paths"]
    no_documents = [f":(exclude)*{ending}" for ending in _DOCUMENTS]
    for listed in git.answer(top, "grep", "-lzIF", "-e", sign, "--", *no_documents).split("\0")[:-1]:
        file = os.path.normpath(os.path.join(top, listed))
        if _is_within(trigger["folder"] or top, paths, file) and literals.holds(read_text(file), sign):
            yield file


def bearing(view: "View", triggers: list[Watched], changes: list[FileChange]) -> list[Bearing]:
    """This project's decisions, and the principles and regrets, that a whole change bears on."""
    from precedent_cli.core.headlines import rule_of
    from precedent_cli.reminders.reminder import record_of

    top = view.lineage[-1].folder
    own = [trigger for trigger in triggers if not trigger["is_borrowed"]]
    files: dict[str, list[str]] = {}
    for change in changes:
        for touch in touched(own, change, top):
            files.setdefault(touch.trigger["uid"], []).append(os.path.relpath(change.path, top).replace(os.sep, "/"))
    found: list[Bearing] = []
    for uid, paths in files.items():
        if record := record_of(view, uid):
            statement = rule_of(record) or record["title"] or record["rationale"]
            found.append({"id": record["id"], "statement": statement, "files": paths})
    return found
