"""Compares one project's decisions with its manifests.

A package that is merely absent may not be installed yet, so a decision is dropped only on evidence that its package
was removed after it was made: an earlier review on this branch saw the package, or git shows it leave.
"""

import functools
import os
import time
from collections.abc import Iterable
from itertools import product
from typing import TypedDict

from precedent_cli.core import names, option_facts, vocabulary
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions
from precedent_cli.core.stances import BINDING
from precedent_cli.core.traces import options_meant, traces_of
from precedent_cli.guards.holdings import Holdings
from precedent_cli.identity.place import head_file
from precedent_cli.manifests import triggers
from precedent_cli.manifests.tree import Tree
from precedent_cli.project import dropped
from precedent_cli.project.context import Context
from precedent_cli.project.dropped import DroppedDecision
from precedent_cli.system import cache, files, git, locations
from precedent_cli.upkeep.dropped import history
from precedent_cli.upkeep.dropped.history import Removal

HOOK_SECONDS = 0.25
COMMAND_SECONDS = 20
MOST_REMOVALS = 200
_DAY = 24 * 3600


class Memory(TypedDict):
    """What the last review on this branch knew."""

    when: float
    listed: dict[str, str]  # each package, and the first manifest that lists it
    removals: list[Removal]
    choices: dict[tuple[str, str], tuple[int, list[str]]]  # a uid and its headline: when it was decided, and for what
    asked: set[tuple[int, str]]  # the times and options that git has been asked about


class Review:
    """Looks for chosen packages that have left the manifests. `thorough` asks git again about all of them."""

    def __init__(self, context: Context, manifests: list[str], *, thorough: bool = False) -> None:
        self._context = context
        self._manifests = list(filter(triggers.manifest_format, manifests))
        self._thorough = thorough
        self._seconds = HOOK_SECONDS if context.in_hook else COMMAND_SECONDS
        self.is_complete = True
        with context.reading() as view:
            self._keys = view.lineage[0].keys
            self.tree = Tree(view.folder, context.place.root)

    def run(self) -> None:
        """Updates `project/dropped`, unless a manifest cannot be read."""
        branch, listed = self._branch(), self._listed(self._manifests)
        if self.tree.broken:
            return
        path = os.path.join(self._context.derived, f"packages-{locations.digest(self.tree.folder)}")
        memory: Memory = cache.load(path, branch) or Memory(when=0, listed={}, removals=[], choices={}, asked=set())
        removed = {package: manifest for package, manifest in memory["listed"].items() if package not in listed}
        if removed:
            noticed = Removal(when=memory["when"], removed=removed, added=listed.keys() - memory["listed"].keys())
            memory["removals"] = [noticed, *memory["removals"][:MOST_REMOVALS]]
        if removed or self._thorough:
            memory["asked"] = set()
        memory["when"], memory["listed"] = time.time(), listed
        self._read_choices(memory)
        self._ask_git(memory)
        found = self._confirmed(memory)
        context = self._context
        try:
            with context.reading() as view, files.Lock(os.path.join(context.cache, "dropped.lock"), seconds=1):
                if not view.graph.cache_is_read_only:
                    cache.save(path, branch, memory)
                    self._save(found)
        except (OSError, UserError):  # a sandbox may leave nowhere to write
            pass

    def _branch(self) -> str:
        """Its name, or the commit where there is none. Only git can tell in a reftable repository."""
        if not (head := head_file(self._context.place)):
            return ""
        self.tree.looked_at |= {head, os.path.join(os.path.dirname(head), "reftable", "tables.list")}
        folder = self.tree.folder
        return git.answer(folder, "symbolic-ref", "--quiet", "HEAD") or git.answer(folder, "rev-parse", "HEAD")

    def _listed(self, manifests: list[str]) -> dict[str, str]:
        listed: dict[str, str] = {}
        for manifest in manifests:
            for dependency in self.tree.read(manifest):
                listed.setdefault(dependency.name, dependency.manifest)
        return listed

    def _read_choices(self, memory: Memory) -> None:
        """Of the decisions in force here, only those that are new since the last review are loaded."""
        earlier, memory["choices"] = memory["choices"], {}
        with self._context.reading() as view:
            for headline in view.headlines():
                if headline.standing in BINDING:
                    key = headline.uid, headline.summary
                    memory["choices"][key] = earlier.get(key) or _choice(view.listed_decision(headline.uid))

    def _ask_git(self, memory: Memory) -> None:
        listed = _Packages(memory["listed"])
        unknown = set()
        for since, options in memory["choices"].values():
            for option in options:
                is_a_phrase = option.count(" ") > 2  # no package has such a name
                if (since, option) not in memory["asked"] and not is_a_phrase and not listed.find(option):
                    unknown.add((since, option))
        if not unknown or not self.tree.root:
            return
        words: set[str] = set()
        for _, option in unknown:
            words.update(_spellings(option), (package for _, _, package in traces_of(option)["imports"]))
        try:
            found = history.removals(self.tree, self._manifests, words, min(unknown)[0], self._seconds)
        except git.GitTimeout:
            self.is_complete = False
            return
        except git.GitError:  # no commit yet, or no git
            found = []
        memory["removals"] += [removal for removal in found if removal["removed"] and removal not in memory["removals"]]
        memory["asked"] |= unknown

    def _confirmed(self, memory: Memory) -> dict[str, DroppedDecision]:
        """The drops that stand after a look at every manifest, however deep, and at the option's own config files."""
        listed = _Packages(memory["listed"])
        removals = [(removal, _Packages(removal["removed"])) for removal in memory["removals"]]
        candidates: dict[tuple[str, str], DroppedDecision] = {}
        for (uid, _), (since, options) in memory["choices"].items():
            for option, (removal, removed) in product(options, removals):
                package = removed.find(option) if removal["when"] >= since else ""
                if not package or listed.find(option) or (uid, option) in candidates:
                    continue
                successor = _successor(option, package, removal["added"], listed)
                if successor is not None:
                    candidates[uid, option] = {
                        "package": package,
                        "manifest": removal["removed"][package],
                        "successor": successor,
                        "project": self._keys[0],
                        "chose": options,
                    }
        if not candidates:
            return {}
        self.tree.looked_at.add(self.tree.folder)  # a new manifest may bring the package back
        try:
            anywhere = _Packages(self._listed(self.tree.manifests(self._seconds)))
        except (UserError, TimeoutError):
            self.is_complete = False
            return {}
        holdings = Holdings(self.tree.folder, self.tree.top)
        found: dict[str, DroppedDecision] = {}
        for (uid, option), drop in candidates.items():
            if not (anywhere.find(option) or holdings.lists(option) or holdings.has_file_of(option)):
                found.setdefault(uid, drop)
        return found

    def _save(self, found: dict[str, DroppedDecision]) -> None:
        """Of several clones, the one that was looked at last speaks for the project."""
        place, folder = self._context.place, self.tree.folder
        head = head_file(place)
        is_a_worktree = head is not None and os.path.realpath(os.path.dirname(head)) != place.git_folder
        before = dropped.sightings(self._context)
        after = {}
        for other_folder, sighting in before.items():
            is_a_clone = sighting["project"] in self._keys and not (is_a_worktree or sighting["is_a_worktree"])
            is_outdated = other_folder == folder or is_a_clone or not os.path.isdir(other_folder)
            if not (is_outdated and self.is_complete):
                after[other_folder] = sighting
        if found:
            after[folder] = {
                "project": self._keys[0],
                "root": place.root,
                "git_folder": place.git_folder,
                "is_a_worktree": is_a_worktree,
                "manifests": cache.signatures(os.path.join(folder, drop["manifest"]) for drop in found.values()),
                "dropped": found,
            }
        if after != before:
            cache.save(dropped.path(self._context), None, after)


def _choice(decision: Decision) -> tuple[int, list[str]]:
    return _decided_at(decision), [position.option for position in positions(decision, "chose")]


def _decided_at(decision: Decision) -> int:
    """When it was decided, in seconds since 1970, or 0. A removal before this was known to whoever decided."""
    try:
        year, month, day = map(int, (decision["created"] or "")[:10].split("-"))
        midnight = max(int(time.mktime((year, month, day, 0, 0, 0, 0, 0, -1))), 0)
    except (OverflowError, ValueError):
        return 0
    recorded = int(decision["stamp"].partition(".")[0]) // 1000
    was_recorded_that_day = midnight <= recorded < midnight + _DAY and not decision["source"]
    return recorded if was_recorded_that_day else midnight


def _spellings(option: str) -> list[str]:
    """The names under which a manifest may list the option."""
    found = [option]
    for line in options_meant(option):
        found += [line.name, *line.packages]
    return found


@functools.cache
def _keys_of(option: str) -> list[str]:
    return list(map(names.key, _spellings(option)))


class _Packages:
    """Package names, in which options can be looked up."""

    def __init__(self, packages: Iterable[str]) -> None:
        self._by_family: dict[str, dict[str, str]] = {}
        for package in sorted(packages):
            key = names.key(package)
            self._by_family.setdefault(names.family(key), {})[key] = package

    def find(self, option: str) -> str:
        """The package that is the option, or a client of it. "" where there is none."""
        for wanted in _keys_of(option):
            for key, package in self._by_family.get(names.family(wanted), {}).items():
                if names.closeness(wanted, key):
                    return package
        return ""


def _successor(option: str, package: str, added: set[str], listed: _Packages) -> str | None:
    """What likely took the place of an option whose package left, or "". None where the option itself may stay.

    A database's driver can leave while the database stays, behind an ORM. So that counts only once a rival is listed.
    """
    lines = vocabulary.options_named(option)
    rivals = [found for line in lines for rival in vocabulary.rivals_of(line) if (found := listed.find(rival.name))]
    if rivals:
        return next((rival for rival in rivals if rival in added), rivals[0])
    is_only_a_client = not option_facts.ecosystems_of(option) and names.key(package) != names.key(option)
    if is_only_a_client and option_facts.lines_of(option):
        return None
    still_listed = [name for name in added if listed.find(name)]
    if len(still_listed) != 1:
        return ""
    own, other = _questions(option), _questions(still_listed[0])
    return "" if own and other and own.isdisjoint(other) else still_listed[0]


def _questions(name: str) -> set[str]:
    return {question for line in vocabulary.options_named(name) for question in line.questions}
