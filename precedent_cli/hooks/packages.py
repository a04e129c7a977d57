"""Follows the packages that a session adds: keeps observed entries true, and names those with no decision."""

import json
import os
import re

from precedent_cli.core.text import shell_word, some
from precedent_cli.hooks import opening
from precedent_cli.hooks.event import Event
from precedent_cli.manifests.triggers import manifest_format

NOTES = "added"
"""A file in the session's folder. While it is missing, the stop hook has nothing to do."""


def keep_observed_entries(event: Event) -> None:
    """Keeps the observed entries in line with the manifests, in a project that ran `observe`."""
    if event.name == "session-start":
        if not opening.prepared(event):  # none is kept for a project that observes
            reconcile(event, event.cwd)
        return
    from precedent_cli.hooks import tool_call
    from precedent_cli.manifests import triggers

    edited = set()
    for edit in tool_call.edits(event):
        if triggers.manifest_format(edit.path):
            edited.add(tool_call.folder_of(edit.path))
    ran_in = set()
    if tool_call.may_change_a_manifest(event):
        ran_in = {event.cwd, *tool_call.folders_visited(event)}
    for folder in sorted(edited | ran_in):
        if added := reconcile(event, folder, surely_changed=folder in edited):
            note_added(event, folder, added)


def reconcile(event: Event, folder: str, *, surely_changed: bool = False) -> list[str]:
    """Brings one project's entries in line, within a hook's time. Returns the names of the new ones."""
    with event.reading(folder) as view:
        if not view.project["settings"].get("observing"):
            return []
        from precedent_cli.dependencies import observed
        from precedent_cli.dependencies.inventory import Inventory
        from precedent_cli.system import processes

        if not surely_changed and observed.is_reconciled(view):
            return []
    context = event.context(folder)
    try:
        inventory = Inventory(context, observed.HOOK_SECONDS)
    except TimeoutError:
        processes.detach(["--home", context.store, "--project", folder, "observe"])
        return []
    return observed.keep_in_line(context, inventory)


def note_coming(event: Event, folder: str, packages: list[str]) -> None:
    """Notes what a call is about to add. Installing what a manifest in the folder names already is only an upgrade."""
    listed: set[str] = set()
    if event.name == "pre-tool" and event.tool == "shell":
        from precedent_cli.manifests.tree import read_text

        for name in filter(manifest_format, os.listdir(folder)):
            listed.update(re.split(r"""[\s"'\[\]<>=!~;:,]+""", read_text(os.path.join(folder, name)).lower()))
    new = [name for name in packages if name.lower() not in listed]
    if new:
        note_added(event, folder, new)


def note_added(event: Event, folder: str, packages: list[str]) -> None:
    if not (event.session and event.dialect.shows_notices):
        return
    try:
        with open(event.session_path(NOTES), "a", encoding="utf-8") as file:
            file.write(json.dumps([folder, packages]) + "\n")
    except OSError:  # a cache that cannot be written costs the reminder, and must not cost the warning
        pass


def mention_the_undecided(event: Event) -> None:
    """When the agent stops, reminds the user of the dependencies that it added with no decision."""
    path = event.session_path(NOTES)
    if not os.path.exists(path):
        return
    with open(path, encoding="utf-8") as file:
        notes = file.readlines()
    os.remove(path)
    added: dict[str, list[str]] = {}
    for folder, packages in map(json.loads, notes):
        if os.path.isdir(folder):
            with event.context(folder).reading() as view:
                added.setdefault(view.folder, []).extend(packages)
    undecided = []
    for folder, packages in added.items():
        undecided += _undecided(event, folder, packages)
    if undecided:
        event.tell_user(
            f"precedent: added with no decision: {some(undecided, 8)}. To keep the reason, tell the agent why, "
            f"or run `precedent record --title TITLE --chose {shell_word(undecided[0])} --rationale REASON`."
        )


def _undecided(event: Event, folder: str, packages: list[str]) -> list[str]:
    """Those that reached a manifest as runtime dependencies, are still there, and were not yet mentioned."""
    from precedent_cli.core import names
    from precedent_cli.dependencies import observed
    from precedent_cli.dependencies.inventory import Inventory

    inventory = Inventory(event.context(folder), observed.HOOK_SECONDS)
    with event.reading(folder) as view:
        uncovered = observed.uncovered(view, inventory.own)
        is_behind = observed.is_observing(view) and not observed.is_reconciled(view)
    if is_behind:  # a slow install may have ended with no hook after it
        observed.keep_in_line(event.context(folder), inventory)
    found = []
    for key in map(names.key, packages):
        if key in uncovered and event.once(f"reminded {folder} {key}"):
            found.append(uncovered[key].name)
    return found
