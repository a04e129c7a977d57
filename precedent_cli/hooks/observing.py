"""Keeps the observed entries in line with the manifests, in a project that ran `observe`."""

from __future__ import annotations

from precedent_cli.hooks import brief_cache
from precedent_cli.hooks.event import Event
from precedent_cli.hooks.reconciling import reconcile


def handle(event: Event) -> None:
    if event.name == "session-start":
        if not brief_cache.prepared(event):  # none is kept for a project that observes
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
            from precedent_cli.hooks import reminding

            reminding.note_added(event, folder, added)
