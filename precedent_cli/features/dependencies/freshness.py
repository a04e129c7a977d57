"""Whether anything that a reconciliation read has changed since, told from file times alone."""

from __future__ import annotations

import os

from precedent_cli.core import quickjson
from precedent_cli.system import files, locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.features.dependencies.inventory import Inventory
    from precedent_cli.project.view import View


def is_reconciled(view: View) -> bool:
    try:
        with open(_file(view), encoding="utf-8") as file:
            decisions, stamps = quickjson.loads(file.read())
        return bool(decisions == _decisions(view)) and all(_stamp(path) == stamp for path, stamp in stamps)
    except (OSError, TypeError, ValueError):
        return False


def remember(view: View, inventory: Inventory) -> None:
    """A new manifest changes the time of its folder, or of git's index once it is staged."""
    top = inventory.tree.top
    paths = {view.folder, os.path.join(top, ".git", "index"), os.path.join(top, ".gitignore")}
    for path in inventory.tree.looked_at:
        while path not in paths and len(path) > len(top):
            paths.add(path)
            path = os.path.dirname(path)
    state = [_decisions(view), [[path, _stamp(path)] for path in paths]]
    try:
        files.replace(_file(view), quickjson.dumps(state).encode(), durable=False)
    except OSError:  # the next session reads the manifests again
        pass


def _file(view: View) -> str:
    return os.path.join(view.workspace.derived, f"reconciled-{locations.digest(view.folder)}.json")


def _decisions(view: View) -> str:
    cards = [card.uid + card.standing + card.summary for at in range(len(view.lineage)) for card in view.cards(at)]
    return locations.digest(f"{cards}{view.vocabulary.rows()}")


def _stamp(path: str) -> str:
    try:
        found = os.stat(path)
    except OSError:
        return ""
    return f"{found.st_mtime_ns} {found.st_size}"
