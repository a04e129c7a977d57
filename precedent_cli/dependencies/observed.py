"""Observed entries: one for each runtime dependency that no decision covers.

An entry is added and dropped by recording it anew. What a person does to it is an amendment, which outlasts that, so
a reconciliation on another machine can never undo a promotion.
"""

import os
from collections.abc import Callable

from precedent_cli.core import names, operations
from precedent_cli.core.model import Decision, Draft, Operation
from precedent_cli.core.positions import positions
from precedent_cli.dependencies.inventory import Inventory
from precedent_cli.manifests.formats import Dependency
from precedent_cli.manifests.tree import Tree, read_text
from precedent_cli.manifests.triggers import manifest_format
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.system import cache, locations

HOOK_SECONDS = 1.0
SETTING = "observing"
GONE = "no manifest lists it as a runtime dependency"
COVERED = "a decision covers it"
STOPPED = "the project is no longer observed"


class Changes:
    def __init__(self) -> None:
        self.operations: list[Operation] = []
        self.added: list[str] = []
        self.removed: list[str] = []

    def drop(self, entry: Decision, because: str) -> None:
        draft: Draft = {"title": entry["title"], "chose": entry["chose"], "details": entry["details"]}
        draft |= {"status": "retracted", "because": because, "observed_via": entry["observed_via"]}
        self.operations.append(operations.record(entry["uid"], entry["project"], draft))
        self.removed.append(entry["details"]["dependency"])


def is_observing(view: View) -> bool:
    """Whether this project tracks its dependencies. A module does not inherit this."""
    return bool(view.project["settings"].get(SETTING))


def entries(view: View) -> list[Decision]:
    """This project's observed entries, typed and imported ones too."""
    return [decision for decision in view.decisions() if decision["status"] == "observed"]


def coverage(view: View) -> Callable[[str], bool]:
    """A test of whether a decision here or above chose a package, or its technology."""
    chosen: dict[str, set[str]] = {}
    for decision in view.decisions(inherited=True):
        if decision["status"] == "accepted" or (decision["status"] == "observed" and not _is_automatic(decision)):
            for choice in positions(decision, "chose"):
                chosen.setdefault(names.family(choice.option_key), set()).add(choice.option_key)

    def is_covered(name: str) -> bool:
        for key in view.vocabulary.option_keys(name):
            for other in chosen.get(names.family(key), ()):
                if names.closeness(key, other):
                    return True
        return False

    return is_covered


def uncovered(view: View, dependencies: list[Dependency]) -> dict[str, Dependency]:
    """The first runtime dependency of each name that has no decision, by its key."""
    first: dict[str, Dependency] = {}
    for dependency in dependencies:
        if dependency.scope == "runtime":
            first.setdefault(names.key(dependency.name), dependency)
    is_covered = coverage(view)
    found = {}
    for key, dependency in sorted(first.items()):
        if key and len(dependency.name) <= operations.MOST_NAME_CHARACTERS and not is_covered(dependency.name):
            found[key] = dependency
    return found


def reconcile(view: View, inventory: Inventory, via: str) -> Changes:
    """What would bring the entries in line with the manifests. Nothing is stored yet."""
    changes, wanted, is_covered = Changes(), uncovered(view, inventory.own), coverage(view)
    for entry in filter(_is_automatic, view.decisions()):
        name = entry["details"]["dependency"]
        if _was_ended_by_hand(entry):
            wanted.pop(names.key(name), None)
        elif entry["status"] == "observed":
            if dependency := wanted.pop(names.key(name), None):
                if dependency.manifest != entry["details"]["manifest"]:
                    changes.operations.append(_recorded(view, entry["uid"], dependency, entry["observed_via"] or via))
            elif is_covered(name):
                changes.drop(entry, COVERED)
            elif not _may_be_in_a_broken_manifest(entry, inventory.tree):
                changes.drop(entry, GONE)
    for key, dependency in wanted.items():
        if uid := _uid_for(view, key):
            changes.operations.append(_recorded(view, uid, dependency, via))
            changes.added.append(dependency.name)
    return changes


def keep_in_line(context: Context, inventory: Inventory) -> list[str]:
    """Reconciles and stores. Returns the names of the new entries."""
    with context.writing() as view:
        changes = reconcile(view, inventory, "reconciliation")
        store(view, changes)
        remember(view, inventory)
    return changes.added


def drop_all(view: View) -> Changes:
    changes = Changes()
    for entry in filter(_is_automatic, entries(view)):
        changes.drop(entry, STOPPED)
    return changes


def drop_covered(view: View) -> None:
    """Drops the observed entries that a new decision covers. It needs a writing view."""
    changes, is_covered = Changes(), coverage(view)
    for entry in filter(_is_automatic, entries(view)):
        if is_covered(entry["details"]["dependency"]):
            changes.drop(entry, COVERED)
    store(view, changes)


def store(view: View, changes: Changes) -> None:
    if changes.operations:
        view.append(*changes.operations)
        view.workspace.note(
            "reconcile", project=view.project["key"], added=len(changes.added), removed=len(changes.removed)
        )


def is_reconciled(view: View) -> bool:
    """Whether the decisions and the files that the last reconciliation read are all as they were."""
    signatures = cache.load(*_memory(view))
    return signatures is not None and cache.are_unchanged(signatures)


def remember(view: View, inventory: Inventory) -> None:
    """A new manifest changes the time of its folder, or of git's index once it is staged."""
    top = inventory.tree.top
    paths = {view.folder, os.path.join(top, ".git", "index"), os.path.join(top, ".gitignore")}
    for path in inventory.tree.looked_at:
        while path not in paths and len(path) > len(top):
            paths.add(path)
            path = os.path.dirname(path)
    cache.save(*_memory(view), cache.signatures(paths))


def _memory(view: View) -> tuple[str, str]:
    """Where the last reconciliation is noted, and the decisions that it rested on."""
    headlines = [headline.uid + headline.standing + headline.summary for headline in view.lineage_headlines()]
    path = os.path.join(view.workspace.derived, f"reconciled-{locations.digest(view.folder)}")
    return path, locations.digest(f"{headlines}{view.vocabulary.rows()}")


def _is_automatic(decision: Decision) -> bool:
    return "dependency" in decision["details"]


def _was_ended_by_hand(entry: Decision) -> bool:
    return entry["status"] != "observed" and entry["because"] not in (GONE, COVERED, STOPPED)


def _may_be_in_a_broken_manifest(entry: Decision, tree: Tree) -> bool:
    manifest, name = entry["details"]["manifest"], entry["details"]["dependency"].lower()
    if manifest in tree.broken or (tree.broken and not manifest_format(manifest)):  # one that a broken file includes
        return True
    for broken in tree.broken:
        path = os.path.realpath(os.path.join(tree.folder, broken))
        if path in tree.looked_at and os.access(path, os.R_OK) and name in read_text(path).lower():
            return True
    return False


def _uid_for(view: View, key: str) -> str | None:
    """The same on every machine, so that two clones make one entry. None where the entry was purged."""
    from hashlib import sha256

    uid = view.project["key"]
    while True:
        uid = "o" + sha256(f"{uid}\n{key}".encode()).hexdigest()[:9]
        if (stub := queries.node(view.graph, "Stub", uid)) and stub.get("purged"):
            return None
        if not (taken := view.decision(uid)) or _is_automatic(taken):
            return uid


def _recorded(view: View, uid: str, dependency: Dependency, via: str) -> Operation:
    draft: Draft = {
        "title": f"Uses {dependency.name}",
        "statement": f"{dependency.manifest} lists {dependency.name}.",
        "status": "observed",
        "chose": [dependency.name],
        "created": operations.today(),
        "observed_via": via,
        "details": {"dependency": dependency.name, "ecosystem": dependency.ecosystem, "manifest": dependency.manifest},
    }
    return operations.record(uid, view.project["key"], draft)
