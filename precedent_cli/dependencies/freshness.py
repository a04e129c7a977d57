"""Whether anything that a reconciliation read has changed since, told from file times alone."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.system import cache, locations

if TYPE_CHECKING:
    from precedent_cli.dependencies.inventory import Inventory
    from precedent_cli.project.view import View


def is_reconciled(view: View) -> bool:
    """Whether the decisions and the files that the last reconciliation read are all as they were."""
    signatures: dict[str, str] | None = cache.load(_file(view), _decisions(view))
    if signatures is None:
        return False
    return all(cache.file_signature(path) == signature for path, signature in signatures.items())


def remember(view: View, inventory: Inventory) -> None:
    """A new manifest changes the time of its folder, or of git's index once it is staged."""
    top = inventory.tree.top
    paths = {view.folder, os.path.join(top, ".git", "index"), os.path.join(top, ".gitignore")}
    for path in inventory.tree.looked_at:
        while path not in paths and len(path) > len(top):
            paths.add(path)
            path = os.path.dirname(path)
    cache.save(_file(view), _decisions(view), {path: cache.file_signature(path) for path in paths})


def _file(view: View) -> str:
    return os.path.join(view.workspace.derived, f"reconciled-{locations.digest(view.folder)}")


def _decisions(view: View) -> str:
    headlines = [headline.uid + headline.standing + headline.summary for headline in view.lineage_headlines()]
    return locations.digest(f"{headlines}{view.vocabulary.rows()}")
