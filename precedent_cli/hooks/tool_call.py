"""What a tool call runs, and which files it changes."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.hooks.event import Event
from precedent_cli.hosts.dialect import text_in
from precedent_cli.manifests import triggers

if TYPE_CHECKING:
    from precedent_cli.guards.readers.edits import Edit
    from precedent_cli.guards.readers.shell import Command
    from precedent_cli.system.diffs import FileChange


_BETWEEN_WORDS = dict.fromkeys(map(ord, "/\\.@;&|()\"'`0123456789"), " ")


def script(event: Event) -> str:
    """The text of a shell call. Empty for any other tool."""
    return text_in(event.tool_input, "command") if event.tool == "shell" else ""


def commands(event: Event) -> list[Command]:
    if not script(event):
        return []
    from precedent_cli.guards.readers import shell

    found = shell.commands(script(event), event.cwd)
    for command in found:
        if not os.path.isdir(command.folder):  # afterwards, `cwd` may already be where the command's own `cd` led
            command.folder = event.cwd
    return found


def edits(event: Event) -> list[Edit]:
    """The edits of an edit tool, with real, absolute paths."""
    if event.tool not in ("edit", "write"):
        return []
    from precedent_cli.guards.readers.edits import from_tool

    return _with_real_paths(from_tool(event.tool_input), event.cwd)


def shell_edits(found: list[Command]) -> list[Edit]:
    """The files that commands write with text of their own, as `echo x >> requirements.txt` or a patch does."""
    from precedent_cli.guards.readers.edits import from_command

    written = []
    for command in found:
        written += _with_real_paths(from_command(command), command.folder)
    return written


def _with_real_paths(found: list[Edit], cwd: str) -> list[Edit]:
    found = [edit for edit in found if edit.path and "\0" not in edit.path]
    for edit in found:
        folder, name = os.path.split(os.path.join(cwd, edit.path))
        edit.path = os.path.join(os.path.realpath(folder), name)
    return found


def change_made_by(event: Event, edit: Edit) -> FileChange:
    """The file before and after an edit.

    Before the tool, the new text is worked out from the edit. After it, the old one is.
    """
    from precedent_cli.manifests.tree import read_text
    from precedent_cli.system.diffs import FileChange

    on_disk = read_text(edit.path)
    if edit.deletes:
        return FileChange(edit.path, on_disk, None)
    if event.name == "pre-tool":
        is_new = not os.path.exists(edit.path)
        return FileChange(edit.path, None if is_new else on_disk, edit.applied(on_disk))
    after = on_disk or edit.content
    response = event.payload.get("tool_response")
    if isinstance(response, dict) and "originalFile" in response:
        return FileChange(edit.path, str(response["originalFile"] or "") or None, after)
    before = edit.undone(on_disk)
    if before is None:
        before = staged_text(edit.path)
    return FileChange(edit.path, before or None, after)


def staged_text(path: str) -> str:
    """The best guess at a file's earlier text, where the host does not give it. Empty for a new file."""
    from precedent_cli.system import git

    folder, name = os.path.split(path)
    return git.answer(folder, "cat-file", "blob", f":./{name}")


def folders_visited(event: Event) -> list[str]:
    """The other folders that the command enters."""
    if not _mentions(script(event), triggers.FOLDER_CHANGERS):
        return []
    visited = dict.fromkeys(command.folder for command in commands(event))
    return [folder for folder in visited if folder != event.cwd]


def may_install(event: Event) -> bool:
    return _mentions(script(event), triggers.INSTALLERS) and _mentions(script(event), triggers.CHANGING_VERBS)


def may_change_a_manifest(event: Event) -> bool:
    text = script(event).lower()
    return may_install(event) or any(piece in text for piece in triggers.telltales(triggers.MANIFESTS))


def folder_of(path: str) -> str:
    """The nearest folder above a file that exists already."""
    folder = os.path.dirname(path)
    while not os.path.isdir(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    return folder


def _mentions(text: str, words: Collection[str]) -> bool:
    return not set(text.lower().translate(_BETWEEN_WORDS).split()).isdisjoint(words)
