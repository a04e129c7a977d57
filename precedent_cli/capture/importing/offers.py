"""Offers, once, to import another tool's store. Where there is none, it costs a few `stat` calls."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.capture.importing.original import ORIGINAL
from precedent_cli.core.text import shell_word
from precedent_cli.identity.workspace import Workspace
from precedent_cli.system import locations, mentions, processes

if TYPE_CHECKING:
    from precedent_cli.project.view import View


_ORIGINAL = "the original precedent"


def take(view: View) -> list[str]:
    """The offers that have not been made yet. Each is returned once on this machine."""
    offers = []
    for tool, folder in waiting(view.workspace):
        if mentions.claim(_marker(view.workspace, folder)) and not _is_imported(view, tool, folder):
            command = f"{processes.cli_path()} import {shell_word(folder)}"
            offers.append(
                f"precedent: found a store of {tool}. Ask the user once whether to import it; "
                f"if so, run `{command}`. Its files are not changed."
            )
    return offers


def to_analyze(view: View) -> str:
    """An earlier release guessed more from imported files than this one does. Cards make up for that."""
    unread = 0
    for decision in view.decisions():
        details = decision["details"]
        was_imported_earlier = "digest" in details and "reader" not in details
        unread += was_imported_earlier and decision["status"] == "accepted" and not decision["card"]
    if not unread:
        return ""
    return (
        f"precedent now infers less from the text of this project's {unread} imported decision(s). "
        "Tell the user once that `precedent analyze` reads them much better."
    )


def waiting(workspace: Workspace) -> list[tuple[str, str]]:
    """The tool and folder of each store that has not been offered."""
    root = workspace.place.root or workspace.folder
    signs = [
        ("adr-agent", os.path.join(root, ".adr-agent"), ("decisions",)),
        ("passive-adr", os.path.join(root, ".adr"), ("INDEX.md", ".inject.log")),
        (_ORIGINAL, workspace.store, ("journal.jsonl", "location")),
        (_ORIGINAL, os.path.expanduser("~/.local/share/precedent"), ("journal.jsonl", "location")),
    ]
    found = []
    for tool, folder, names in signs:
        if any(os.path.exists(os.path.join(folder, name)) for name in names):
            real_folder = os.path.realpath(folder)
            if not os.path.exists(_marker(workspace, real_folder)):
                found.append((tool, real_folder))
    return found


def _marker(workspace: Workspace, folder: str) -> str:
    return os.path.join(workspace.settings.folder, f"offered-{locations.digest(folder)}")


def _is_imported(view: View, tool: str, folder: str) -> bool:
    if tool == _ORIGINAL:
        clue = ORIGINAL.encode()
        likely = view.workspace.journal.operations(lambda raw: clue in raw)
        return any(operation.get("via") == ORIGINAL for operation in likely)
    inside = os.path.basename(folder) + "/"
    return any((decision["source"] or "").startswith(inside) for decision in view.decisions(inherited=True))
