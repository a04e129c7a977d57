"""Finds the repositories in or under a folder, and joins the clones and worktrees of each."""

import os
from dataclasses import dataclass, field

from precedent_cli.core.errors import UserError
from precedent_cli.core.project_keys import distinct_names
from precedent_cli.identity import place as identity
from precedent_cli.identity.folders import lies_in
from precedent_cli.system import file_names, git

MOST_FOLDERS = 200_000
_DEEPEST = 8
_DEEPEST_INSIDE_A_REPOSITORY = 2
_FILLED_BY_TOOLS = {"node_modules", "site-packages", "venv", "Pods", "Library", "AppData"}
_VENDORED = file_names.NOT_SEARCHED_FOR_MANIFESTS | _FILLED_BY_TOOLS | {"target", "deps"}  # inside a repository


@dataclass(frozen=True, slots=True)
class Repository:
    key: str
    name: str
    path: str  # the checkout that is read
    clones: list[str]  # its other checkouts
    links: tuple[str, ...] = ()  # the paths by which links lead to those
    upstream: str | None = None  # the key of the repository that it is a fork of

    @property
    def folders(self) -> list[str]:
        return [self.path, *self.clones, *self.links]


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
    for top in sorted(set(map(os.path.realpath, tops))):
        place = identity.locate(top)
        if place.root != top:
            found.unreadable[top] = "its .git is broken, or leads to a repository that is gone"
        elif place.fault:
            found.unreadable[top] = str(place.fault)
        else:
            by_project.setdefault(place.levels[0].key, []).append(top)
    links = {top: real for top in tops if (real := os.path.realpath(top)) != top}
    names = distinct_names(by_project)
    for key, checkouts in by_project.items():
        best = max(checkouts, key=_fitness) if len(checkouts) > 1 else checkouts[0]
        others = [path for path in checkouts if path != best]
        its_links = tuple(link for link, real in links.items() if real in checkouts)
        found.repositories.append(Repository(key, names[key], best, others, its_links, identity.locate(best).upstream))
    return found


def _checkouts_under(folder: str, unreadable: dict[str, str]) -> list[str]:
    """Each by the path on which it was found, which may lead through a link."""
    tops = []
    followed = {folder}
    is_home = folder == os.path.realpath(os.path.expanduser("~"))
    waiting = [(folder, _DEEPEST, False)]
    for count, (path, depth_left, is_in_a_repository) in enumerate(waiting):  # grows as folders are found
        if count > MOST_FOLDERS:
            raise UserError(f"there are more than {MOST_FOLDERS:,} folders", fix="name the one that holds your code")
        try:
            with os.scandir(path) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            unreadable[path] = f"it cannot be read: {error.strerror}"
            continue
        if ".git" in entries:
            if path != folder and _is_submodule(path):
                continue
            tops.append(path)
            # The folder that was named may be under git and still hold all the others, as a home folder can be.
            depth_left = min(depth_left, _DEEPEST_INSIDE_A_REPOSITORY + (path == folder))
            is_in_a_repository = not (is_home and path == folder)
        for name, entry in entries.items():
            if not depth_left or not os.path.isdir(entry):
                continue
            if is_in_a_repository:
                is_entered = not (name.startswith(".") or name in _VENDORED or entry.is_symlink())
            elif os.path.exists(os.path.join(entry, ".git")):
                is_entered = not (is_home and name.startswith("."))  # there, tools keep their own clones
            else:
                is_entered = not (name.startswith(".") or name in _FILLED_BY_TOOLS)
                if entry.is_symlink():
                    target = os.path.realpath(entry)
                    is_entered = is_entered and target not in followed and not lies_in(folder, target)
                    followed.add(target)
            if is_entered:
                waiting.append((entry.path, depth_left - 1, is_in_a_repository))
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
