"""OpenCode's settings. precedent writes only files of its own there: a plugin, and the hooks that it runs."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from precedent_cli.core.errors import UsageError
from precedent_cli.hosts.activity import Session
from precedent_cli.hosts.dialects import OpenCodeDialect
from precedent_cli.hosts.documents import TextFile
from precedent_cli.hosts.settings import Settings
from precedent_cli.system import installation


class OpenCodeSettings(Settings):
    dialect = OpenCodeDialect()
    title = "OpenCode"
    versions_run = ("1.19.5", "2.2.5")
    folder_name = ".opencode"
    hooks_name = "precedent-hooks.json"
    hooks_file_is_ours = True
    allow_advice = "it runs commands without asking, unless your own settings say otherwise"

    def user_folder(self) -> Path:
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "opencode").absolute()

    def newest_session(self) -> Session | None:
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share").absolute()
        address = f"{(data / 'opencode/opencode.db').as_uri()}?mode=ro"
        sessions = []
        for table in ("session", "session_v2"):
            with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
                # It may make a session long before its first message, or never send one.
                used = f"FROM {table} WHERE time_updated > time_created AND parent_id IS NULL"
                for began, version in database.execute(f"SELECT time_created, version {used} ORDER BY 1 DESC LIMIT 1"):
                    sessions.append(Session(began / 1000, str(version)))
        return max(sessions, default=None)

    def _plugin(self) -> TextFile:
        return self.own_text(self.folder / "plugins" / "precedent.js")

    def wiring(self) -> list[Path]:
        return [self.hooks_file().path, self._plugin().path]

    def set_hooks(self, on: bool) -> None:
        super().set_hooks(on)
        self._plugin().text = _shipped_plugin() if on else ""

    def why_hooks_are_outdated(self) -> str:
        if self._plugin().text != _shipped_plugin():
            return f"{self._plugin().path} is missing or is another version's, so OpenCode may run no hook"
        return super().why_hooks_are_outdated()

    def mcp_server(self) -> dict[str, Any]:
        return {}

    def set_mcp(self, on: bool) -> None:
        if on:
            raise UsageError("--mcp cannot edit OpenCode's settings", fix="add `precedent mcp` with `opencode mcp add`")


def _shipped_plugin() -> str:
    return Path(installation.adapters(), "opencode", "precedent.js").read_text(encoding="utf-8")
