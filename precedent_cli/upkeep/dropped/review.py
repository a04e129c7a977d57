"""Compares one project's decisions with its manifests.

A package that is merely absent may not be installed yet, so a decision is dropped only on evidence that its package
was there: an earlier review on this branch saw it, or git shows it being removed after the decision was made.
"""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING, TypedDict

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions
from precedent_cli.core.stances import BINDING
from precedent_cli.guards.holdings import Holdings
from precedent_cli.identity import place as identity
from precedent_cli.manifests import triggers
from precedent_cli.manifests.ecosystems import manifests_in
from precedent_cli.manifests.tree import Tree
from precedent_cli.project import dropped
from precedent_cli.project.context import Context
from precedent_cli.system import files, git, locations
from precedent_cli.upkeep.dropped.matching import Packages, drop_of, search_words

if TYPE_CHECKING:
    from precedent_cli.project.dropped import Drop, DroppedDecision


class Choice(TypedDict):
    """What is known of one chosen option."""

    seen: list[str]  # its package and manifest, if a review has seen it listed
    drop: Drop | None
    git_was_asked: bool


class Watched(TypedDict):
    headline: str  # changes when the decision's choice does
    since: float
    choices: dict[str, Choice]


HOOK_SECONDS = 0.25
COMMAND_SECONDS = 20
_DAY = 24 * 3600


class Review:
    """Looks for chosen packages that have left the manifests.

    `thorough` asks git again about what it has already been asked.
    """

    def __init__(self, context: Context, *, thorough: bool = False) -> None:
        self._context = context
        self._thorough = thorough
        self._seconds = HOOK_SECONDS if context.in_hook else COMMAND_SECONDS
        self.looked_at: set[str] = set()
        self.is_complete = True
        with context.reading() as view:
            self._keys = view.lineage[0].keys
            self._tree = Tree(view.folder, context.place.root)
        self._path = os.path.join(context.derived, f"packages-{locations.digest(self._tree.folder)}.json")

    def run(self) -> None:
        """Updates `project/dropped`. With a manifest that cannot be read, what was known stays as it is."""
        branch = self._branch()
        earlier = dropped.read_object(self._path)
        if earlier.get("branch") != branch:
            earlier = {}
        watched = self._watched(earlier.get("decisions", {}))
        manifests = [path for path in manifests_in(self._tree.folder) if triggers.manifest_format(path)]
        listed = self._listed(manifests)
        if self._tree.broken:
            return
        added = listed.keys() - set(earlier.get("packages", listed))
        self._compare(watched, listed, added)
        self._ask_git(watched, manifests, Packages(listed))
        found = self._confirmed(watched)
        self._save({"branch": branch, "packages": sorted(listed), "decisions": watched}, found)

    def _branch(self) -> str:
        head = identity.head_file(self._context.place)
        if not head:
            return ""
        self.looked_at.add(head)
        try:
            with open(head, encoding="utf-8", errors="replace") as file:
                return file.read(1000)
        except OSError:
            return ""

    def _watched(self, earlier: dict[str, Watched]) -> dict[str, Watched]:
        """The decisions in force here, by uid. Only those that are new since the last review are loaded."""
        watched = {}
        with self._context.reading() as view:
            for headline in view.headlines():
                if headline.standing not in BINDING:
                    continue
                if headline.uid in earlier and earlier[headline.uid]["headline"] == headline.summary:
                    watched[headline.uid] = earlier[headline.uid]
                else:
                    watched[headline.uid] = _to_watch(view.listed_decision(headline.uid), headline.summary)
        return watched

    def _listed(self, manifests: list[str]) -> dict[str, str]:
        """Each package, with the first manifest that lists it."""
        listed: dict[str, str] = {}
        for manifest in manifests:
            for dependency in self._tree.read(manifest):
                listed.setdefault(dependency.name, dependency.manifest)
        self.looked_at |= self._tree.looked_at
        return listed

    def _compare(self, watched: dict[str, Watched], listed: dict[str, str], added: set[str]) -> None:
        """Notes what is listed now, and what was listed at the last review and is not any more."""
        packages = Packages(listed)
        for decision in watched.values():
            for option, choice in decision["choices"].items():
                if package := packages.find(option):
                    choice["seen"] = [package, listed[package]]
                    choice["drop"] = None
                elif choice["seen"]:
                    package, manifest = choice["seen"]
                    successor = choice["drop"]["successor"] if choice["drop"] else ""
                    choice["drop"] = drop_of(option, package, manifest, [successor] if successor else added, packages)

    def _ask_git(self, watched: dict[str, Watched], manifests: list[str], listed: Packages) -> None:
        """Looks in the branch's history for the options that no review has seen listed."""
        unknown = []
        for decision in watched.values():
            for option, choice in decision["choices"].items():
                if not choice["seen"] and (self._thorough or not choice["git_was_asked"]):
                    unknown.append((option, choice, decision["since"]))
        if not unknown or not self._tree.root:
            return
        from precedent_cli.upkeep.dropped.history import History

        wanted: set[str] = set()
        for option, _, _ in unknown:
            wanted.update(search_words(option))
        earliest = min(since for _, _, since in unknown)
        try:
            removals = History(self._tree, manifests, self._seconds).removals(wanted, earliest)
        except git.GitTimeout:
            self.is_complete = False
            return
        except git.GitError:  # no commit yet, or no git
            removals = []
        for removal in removals:
            removed = Packages(removal.removed)
            for option, choice, since in unknown:
                if not choice["seen"] and removal.when >= since and (package := removed.find(option)):
                    choice["seen"] = [package, removal.manifest]
                    choice["drop"] = drop_of(option, package, removal.manifest, removal.added, listed)
        for _, choice, _ in unknown:
            choice["git_was_asked"] = True

    def _confirmed(self, watched: dict[str, Watched]) -> dict[str, DroppedDecision]:
        """The drops that stand after a look at every manifest, however deep, and at the option's own config files."""
        candidates = []
        for uid, decision in watched.items():
            for option, choice in decision["choices"].items():
                if choice["drop"]:
                    candidates.append((uid, option, choice["drop"]))
        if not candidates:
            return {}
        self.looked_at.add(self._tree.folder)  # a new manifest may bring the package back
        try:
            anywhere = Packages(self._listed(self._tree.manifests(self._seconds)))
        except (UserError, TimeoutError):
            self.is_complete = False
            return {}
        holdings = Holdings(self._tree.folder, self._tree.top)
        found: dict[str, DroppedDecision] = {}
        for uid, option, drop in candidates:
            if not (anywhere.find(option) or holdings.lists(option) or holdings.has_file_of(option)):
                found.setdefault(uid, {**drop, "project": self._keys[0], "chose": list(watched[uid]["choices"])})
        return found

    def _save(self, memory: dict[str, object], found: dict[str, DroppedDecision]) -> None:
        context = self._context
        try:
            with context.reading() as view, files.Lock(os.path.join(context.cache, "dropped.lock"), seconds=1):
                if view.graph.cache_is_read_only:
                    return
                dropped.write_object(self._path, memory)
                before = dropped.dropped_decisions(context)
                after = {}
                for uid, entry in before.items():
                    if entry["project"] not in self._keys or not self.is_complete:
                        after[uid] = entry
                after |= found
                if after != before:
                    dropped.write_object(dropped.path(context), after)
        except (OSError, UserError):  # a sandbox may leave nowhere to write
            pass


def _to_watch(decision: Decision, headline: str) -> Watched:
    choices: dict[str, Choice] = {}
    for position in positions(decision, "chose"):
        is_a_phrase = position.option.count(" ") > 2  # no package has such a name, so git need not look for it
        choices[position.option] = {"seen": [], "drop": None, "git_was_asked": is_a_phrase}
    return {"headline": headline, "since": _decided_at(decision), "choices": choices}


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
