"""Cursor's settings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from precedent_cli.hosts.settings import Settings

if TYPE_CHECKING:
    from precedent_cli.hosts.dialect import EventName


class CursorSettings(Settings):
    name = "cursor"
    title = "Cursor"
    folder_name = ".cursor"
    hooks_template = "cursor/hooks.json"
    hooks_header: ClassVar[dict[str, Any]] = {"version": 1}
    hook_command = "precedent hook {event} --host cursor"
    allow_advice = "its list of allowed commands is kept in the app, under Settings"

    def shipped_entries(self, event: EventName) -> list[dict[str, Any]]:
        return [{"command": self.hook_command.format(event=event)}]
