"""Finds the repositories in or under a folder, and joins the clones and worktrees of each."""

import os
from dataclasses import dataclass, field

from precedent_cli.core.errors import UserError
from precedent_cli.core.project_keys import project_name
from precedent_cli.identity import place as identity
from precedent_cli.system import file_names, git

MOST_FOLDERS = 200_000
_DEEPEST = 8
_DEEPEST_INSIDE_A_REPOSITORY = 2
_NOT_ENTERED = file_names.NOT_SEARCHED_FOR_MANIFESTS | {"target", "deps", "Pods", "Library", "AppData"}


@dataclass(frozen=True, slots=True)
class Repository:
    key: str
    name: str
    path: str  # the checkout that is read
    clones: list[str]  # its other checkouts

    def is_at(self, folder: str) -> bool:
        return folder == self.path or folder in self.clones


@dataclass(slots=True)
class Found:
    repositories: list[Repository] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)  # each folder with the reason


def find_repositories(folder: str) -> Found:
    """A folder that holds no repository, but lies in one, gives that one."""
    found = Found()
    tops = _checkouts_under(folder, found.unreadable)
    if not tops and (containing := identity.locate(folder).root):
        tops = [containing]
    by_project: dict[str, list[str]] = {}
    for top in sorted(tops):
        place = identity.locate(top)
        if place.root == top:
            by_project.setdefault(place.levels[0].key, []).append(top)
        else:
            found.unreadable[top] = "its .git is broken, or leads to a repository that is gone"
    for key, checkouts in by_project.items():
        best = max(checkouts, key=_fitness) if len(checkouts) > 1 else checkouts[0]
        others = [path for path in checkouts if path != best]
        found.repositories.append(Repository(key, project_name(key), best, others))
    return found


def _checkouts_under(folder: str, unreadable: dict[str, str]) -> list[str]:
    tops = []
    waiting = [(folder, _DEEPEST)]
    for count, (path, depth_left) in enumerate(waiting):  # grows as folders are found
        if count > MOST_FOLDERS:
            raise UserError(f"there are more than {MOST_FOLDERS:,} folders", fix="name the one that holds your code")
        try:
            with os.scandir(path) as listing:
                entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in listing}
        except OSError as error:
            unreadable[path] = f"it cannot be read: {error.strerror}"
            continue
        if ".git" in entries:
            if path != folder and _is_submodule(path):
                continue
            tops.append(path)
            # The folder that was named may be under git and still hold all the others, as a home folder can be.
            depth_left = min(depth_left, _DEEPEST_INSIDE_A_REPOSITORY + (path == folder))
        for name, is_folder in entries.items():
            if is_folder and depth_left and not name.startswith(".") and name not in _NOT_ENTERED:
                waiting.append((os.path.join(path, name), depth_left - 1))
    return tops


def _is_submodule(checkout: str) -> bool:
    """Whether a checkout is a git submodule, and so mostly someone else's code."""
    return os.path.isfile(os.path.join(checkout, ".git")) and bool(
        git.answer(checkout, "rev-parse", "--show-superproject-working-tree", seconds=10)
    )


def _fitness(checkout: str) -> tuple[bool, bool, int]:
    """The key that ranks the checkouts of one repository.

    A main checkout is likelier than a worktree to be on the main branch. Then whole history counts, then news.
    """
    is_whole = git.answer(checkout, "rev-parse", "--is-shallow-repository", seconds=10).strip() == "false"
    newest_commit = git.answer(checkout, "log", "-1", "--format=%ct", seconds=10).strip()
    is_main_checkout = os.path.isdir(os.path.join(checkout, ".git")) and bool(newest_commit)
    return is_main_checkout, is_whole, int(newest_commit or 0)
