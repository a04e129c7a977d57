"""Keeps the observed entries in line with the manifests, in a project that ran `observe`."""

from precedent_cli.hooks import brief_cache
from precedent_cli.hooks.event import Event


def handle(event: Event) -> None:
    if event.name == "session-start":
        if not brief_cache.prepared(event):  # none is kept for a project that observes
            reconcile(event, event.cwd)
        return
    from precedent_cli.hooks import reminding, tool_call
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
            reminding.note_added(event, folder, added)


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
