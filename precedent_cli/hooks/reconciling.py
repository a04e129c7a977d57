"""Brings one project's observed entries in line with its manifests, within a hook's time."""

from __future__ import annotations

from precedent_cli.hooks.event import Event

MOST_SECONDS = 1.0


def reconcile(event: Event, folder: str, *, surely_changed: bool = False) -> list[str]:
    """Returns the names of the new entries."""
    with event.reading(folder) as view:
        if not view.project["settings"].get("observing"):
            return []
        from precedent_cli.dependencies import freshness

        if not surely_changed and freshness.is_reconciled(view):
            return []
    from precedent_cli.dependencies import observed
    from precedent_cli.dependencies.inventory import Inventory
    from precedent_cli.system import processes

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
