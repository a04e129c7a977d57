"""Where decay is on, reading a decision's file counts as reading the decision."""

from __future__ import annotations

import os

from precedent_cli.hooks.event import Event
from precedent_cli.system.file_names import ADR_SUFFIXES

_FIELDS = {"read": "file_path", "shell": "command"}


def handle(event: Event) -> None:
    named = event.tool_input.get(_FIELDS.get(event.tool, ""))
    if not isinstance(named, str) or not any(suffix in named.lower() for suffix in ADR_SUFFIXES):
        return
    with event.reading() as view:
        if not view.setting("decay"):
            return
        from precedent_cli.brief import decay

        paths = _documents_named(event, named)
        uids = []
        for decision in view.decisions(inherited=True):
            if decision["source"] and os.path.normpath(decay.source_file(view, decision)) in paths:
                uids.append(decision["uid"])
    if uids:
        event.note("read", uids=uids)


def _documents_named(event: Event, named: str) -> set[str]:
    """The documents that a tool call names. `named` is the path that a tool reads, or a shell command."""
    words = [named]
    if event.tool == "shell":
        words = [word.strip("'\";|&()") for word in named.split()]
    paths = set()
    for word in words:
        if word.lower().endswith(ADR_SUFFIXES):
            paths.add(os.path.realpath(os.path.join(event.cwd, word)))
    return paths
