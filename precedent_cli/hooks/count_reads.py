"""Where decay is on, reading a decision's file counts as reading the decision."""

from __future__ import annotations

import os

from precedent_cli.readers.file_names import ADR_SUFFIXES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.hooks.event import Event

_FIELDS = {"read": "file_path", "shell": "command"}


def handle(event: Event) -> None:
    named = event.tool_input.get(_FIELDS.get(event.tool, ""))
    if not isinstance(named, str) or not any(suffix in named.lower() for suffix in ADR_SUFFIXES):
        return
    with event.reading() as view:
        if not view.setting("decay"):
            return
        from precedent_cli.features import decay

        words = [named] if event.tool == "read" else [word.strip("'\";|&()") for word in named.split()]
        paths = {
            os.path.realpath(os.path.join(event.cwd, word)) for word in words if word.lower().endswith(ADR_SUFFIXES)
        }
        from_files = (decision for decision in view.decisions(inherited=True) if decision["source"])
        uids = [each["uid"] for each in from_files if os.path.normpath(decay.source_file(view, each)) in paths]
    if uids:
        event.note("read", uids=uids)
