"""The acts in a tool call, for `guards` to judge."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.hooks import tool_call
from precedent_cli.hooks.event import Event
from precedent_cli.manifests import triggers

if TYPE_CHECKING:
    from precedent_cli.guards.acts import Act
    from precedent_cli.guards.readers.edits import Edit
    from precedent_cli.guards.readers.shell import Command
    from precedent_cli.guards.watchlist_cache import Watchlists
    from precedent_cli.system.diffs import FileChange


def in_call(event: Event, watchlists: Watchlists) -> list[Act]:
    acts = []
    edits = tool_call.edits(event)
    if commands := tool_call.commands(event):
        acts += _in_commands(event, commands, watchlists)
        edits = tool_call.shell_edits(commands)
    for edit in edits:
        if _is_the_projects(event, edit.path):
            acts += _in_edit(event, edit, watchlists)
    return acts


def _in_commands(event: Event, commands: list[Command], watchlists: Watchlists) -> list[Act]:
    from precedent_cli.guards.commands import acts_in_commands

    by_folder: dict[str, list[Command]] = {}
    for command in commands:
        by_folder.setdefault(command.folder, []).append(command)
    acts = []
    for folder, run_there in by_folder.items():
        if tool_call.may_install(event):  # it is judged in any case, so it does not wait for a watchlist to be made
            watchlist = watchlists.if_ready(folder)
        else:
            watchlist = watchlists.for_folder(folder)
        acts += acts_in_commands(run_there, watchlist)
    for act in acts:
        if not os.path.isdir(act.folder):
            act.folder = event.cwd
    return acts


def _is_the_projects(event: Event, path: str) -> bool:
    """Whether a file is the project's own.

    False for vendored code, and for a scratch file that lies in no repository and outside the agent's folder.
    """
    from precedent_cli.manifests.tree import is_foreign

    top = event.context(tool_call.folder_of(path)).place.root or os.path.realpath(event.cwd)
    return path.startswith(os.path.join(top, "")) and not is_foreign(path.removeprefix(top))


def _in_edit(event: Event, edit: Edit, watchlists: Watchlists) -> list[Act]:
    from precedent_cli.guards import changes

    change = tool_call.change_made_by(event, edit)
    acts = changes.acts_in_new_file(change)
    if triggers.manifest_format(edit.path):
        acts += in_manifest(event, change)
    return acts + changes.acts_in_code(change, watchlists.for_folder(change.folder), moved={})


def in_manifest(event: Event, change: FileChange) -> list[Act]:
    from precedent_cli.guards.changes import acts_in_manifest
    from precedent_cli.manifests.formats import BrokenManifest
    from precedent_cli.manifests.tree import Tree
    from precedent_cli.system.diffs import FileChange

    context = event.context(change.folder)
    tree = Tree(os.path.dirname(context.folder), context.place.root)  # its folder's name may tell its format
    try:
        return acts_in_manifest(change, tree)
    except BrokenManifest:
        pass
    # An edit that broke the file could not be read, so whatever it added is still unannounced when it is mended.
    try:
        return acts_in_manifest(FileChange(change.path, tool_call.staged_text(change.path), change.after), tree)
    except BrokenManifest:
        return []
