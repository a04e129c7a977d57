"""The files and the command of a tool call, as the guards need them."""

from __future__ import annotations

import os

from precedent_cli.readers import triggers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from precedent_cli.hooks.event import Event
    from precedent_cli.readers.edits import Edit

_BETWEEN_WORDS = dict.fromkeys(map(ord, "/\\.@;&|()\"'0123456789"), " ")


def command(event: Event) -> str:
    given = event.tool_input.get("command")
    return given if event.tool == "shell" and isinstance(given, str) else ""


def edits(event: Event) -> list[Edit]:
    """With real, absolute paths."""
    if event.tool not in ("edit", "write"):
        return []
    from precedent_cli.readers.edits import from_tool

    found = [edit for edit in from_tool(event.tool_input) if edit.path and "\0" not in edit.path]
    for edit in found:
        folder, name = os.path.split(os.path.join(event.cwd, edit.path))
        edit.path = os.path.join(os.path.realpath(folder), name)
    return found


def installs(event: Event) -> list[tuple[str, str]]:
    """Each package that the command installs, and the folder that it is added in."""
    script = command(event)
    if not _runs_an_installer(script):
        return []
    from precedent_cli.readers.installs import installs

    # Afterwards `cwd` may already be where the command's own `cd` led.
    return [(name, folder if os.path.isdir(folder) else event.cwd) for name, _, folder in installs(script, event.cwd)]


def folders_visited(event: Event) -> list[str]:
    """Those that the command names, and that exist."""
    script = command(event)
    if not _mentions(script, triggers.FOLDER_CHANGERS):
        return []
    from precedent_cli.readers import shell

    visited = dict.fromkeys(folder for _, folder in shell.commands(script, event.cwd))
    return [folder for folder in visited if folder != event.cwd and os.path.isdir(folder)]


def may_change_a_manifest(event: Event) -> bool:
    script = command(event).lower()
    return _runs_an_installer(script) or any(t in script for t in triggers.telltales(triggers.MANIFESTS))


def folder_of(path: str) -> str:
    """The nearest folder above a file that exists already."""
    folder = os.path.dirname(path)
    while not os.path.isdir(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    return folder


def _runs_an_installer(script: str) -> bool:
    return _mentions(script, triggers.INSTALLERS) and _mentions(script, triggers.CHANGING_VERBS)


def _mentions(script: str, words: Collection[str]) -> bool:
    return not set(script.lower().translate(_BETWEEN_WORDS).split()).isdisjoint(words)
