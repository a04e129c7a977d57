"""Keeps a confidential project so when it turns up under another key. In doubt, a project is kept to itself."""

import os
from contextlib import suppress

from precedent_cli.core import operations
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Operation, Project
from precedent_cli.core.owners import CONFIDENTIAL
from precedent_cli.core.project_keys import folder_of, project_name, repository_of
from precedent_cli.identity import folders, remotes
from precedent_cli.identity.place import Place, cloned_from, locate, other_remotes
from precedent_cli.store import queries
from precedent_cli.store.graph import Graph
from precedent_cli.system import git, notices
from precedent_cli.system.settings import Settings

CLOSED_FOLDERS = "confidential_folders"  # this machine's setting, which `scan --confidential` adds to
COMMIT = "confidential_commit"  # a confidential project's setting, by which a clone is known under any remote


def upkeep(graph: Graph, place: Place, project: Project, folder: str, *, is_known: bool) -> list[Operation]:
    """What a write in a project must store first. The project is the outermost of its lineage."""
    key, settings = project["key"], project["settings"]
    if CONFIDENTIAL in settings:
        return _commit_noted(key, folder) if settings[CONFIDENTIAL] and COMMIT not in settings else []
    confidential = graph.meta.get("confidential", [])
    if _is_in_a_closed_folder(graph.journal.store, confidential, folder, is_known=is_known):
        cause = "it lies in a confidential folder"
    elif not is_known and any(_may_be(graph, place, project["name"], other) for other in confidential):
        cause = "it may be a confidential project that has moved"
    else:
        return []
    notices.say(f"{project['name']} is confidential, as {cause}; `confidential off` lifts that")
    return switched_on(key, folder)


def switched_on(key: str, folder: str) -> list[Operation]:
    """The operations that make the project in a folder confidential."""
    return [operations.setting(key, CONFIDENTIAL, True), *_commit_noted(key, folder)]


def _commit_noted(key: str, folder: str) -> list[Operation]:
    """Notes a commit that every clone has, and that other projects which began from the same template lack.

    That is the newest one pushed to the main branch. Where none was pushed, it is an older one of this branch.
    """
    place = locate(folder)
    source, inherited = cloned_from(place)
    own = ["--ignore-missing", "--first-parent", "--min-parents=1"]
    if source and source != place.remote:
        own.append(f"^{inherited}")
    pushed = git.answer(folder, "rev-list", "-1", *own, "origin/HEAD", "origin/main", "origin/master", "--")
    commits = (pushed or git.answer(folder, "rev-list", "-20", *own, "HEAD", "--")).split()
    return [operations.setting(key, COMMIT, commits[-1])] if commits else []


def _is_in_a_closed_folder(store: str, confidential: list[str], folder: str, *, is_known: bool) -> bool:
    checkouts = folders.notes(store, folders.FOLDERS) if confidential else {}
    closed = {folder_of(key) or checkouts.get(key) for key in confidential}
    closed.discard(os.path.realpath(os.path.expanduser("~")))  # the home directory contains nothing
    if is_known:  # it has only taken that project's place
        closed.discard(folder)
    with suppress(UserError, OSError):  # `doctor` reports damaged settings, and the next write looks again
        closed.update(Settings(store).get(CLOSED_FOLDERS, []))
    return any(outer and folders.lies_in(folder, outer) for outer in closed)


def _may_be(graph: Graph, place: Place, name: str, confidential_key: str) -> bool:
    """Whether an unknown project may be a confidential one. One of the same name is, unless their commits differ."""
    repository = repository_of(confidential_key)
    vocabulary = Vocabulary(graph.meta.get("aliases"))
    related = [*remotes.noted_keys(graph.journal.store, place), *other_remotes(place)]
    if repository in map(vocabulary.project, related):
        return True
    stored = queries.project(graph, confidential_key)
    commit = stored and stored["settings"].get(COMMIT)
    if commit and place.root and not os.path.exists(os.path.join(place.git_folder or "", "shallow")):
        return git.answer(place.root, "cat-file", "-t", "--", str(commit)).strip() == "commit"
    is_still_in_its_folder = os.path.isdir(folder_of(repository) or "")
    return name.casefold() == project_name(repository).casefold() and not is_still_in_its_folder
