"""Keeps the observed entries in line with the manifests, in a project that ran `observe`."""

from __future__ import annotations

from precedent_cli.hooks import tool_call
from precedent_cli.readers import triggers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.hooks.event import Event

MOST_SECONDS = 1.0


def handle(event: Event) -> None:
    if event.name == "session-start":
        reconcile(event, event.cwd)
        return
    edited = {tool_call.folder_of(edit.path) for edit in tool_call.edits(event) if triggers.manifest_format(edit.path)}
    ran_in = {event.cwd, *tool_call.folders_visited(event)} if tool_call.may_change_a_manifest(event) else set()
    for folder in sorted(edited | ran_in):
        if added := reconcile(event, folder, surely_changed=folder in edited):
            from precedent_cli.hooks import reminding

            reminding.note_added(event, folder, added)


def reconcile(event: Event, folder: str, *, surely_changed: bool = False) -> list[str]:
    """Returns the names of the new entries."""
    with event.reading(folder) as view:
        if not view.project["settings"].get("observing"):
            return []
        from precedent_cli.dependencies import freshness

        if not surely_changed and freshness.is_reconciled(view):
            return []
    from precedent_cli import processes
    from precedent_cli.dependencies import observed
    from precedent_cli.dependencies.inventory import Inventory

    context = event.context(folder)
    try:
        inventory = Inventory(context, MOST_SECONDS)
    except TimeoutError:
        processes.detach(["--home", context.store, "--project", folder, "observe"])
        return []
    with context.writing() as view:
        changes = observed.reconcile(view, inventory, "reconciliation")
        observed.store(view, changes)
        freshness.remember(view, inventory)
    return changes.added
