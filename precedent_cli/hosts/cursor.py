"""Cursor's settings."""

from typing import Any, ClassVar

from precedent_cli.hosts.dialect import EventName
from precedent_cli.hosts.dialects import CursorDialect
from precedent_cli.hosts.settings import Settings


class CursorSettings(Settings):
    dialect = CursorDialect()
    title = "Cursor"
    folder_name = ".cursor"
    hooks_header: ClassVar[dict[str, Any]] = {"version": 1}
    allow_advice = "its list of allowed commands is kept in the app, under Settings"

    def entry(self, event: EventName, command: str) -> dict[str, Any]:
        return {"command": command}
