"""OpenCode's settings. precedent writes only files of its own there: a plugin, and the hooks that it runs."""

import os
from pathlib import Path
from typing import Any

from precedent_cli.core.errors import UsageError
from precedent_cli.hosts.settings import Settings
from precedent_cli.system import installation


class OpenCodeSettings(Settings):
    name = "opencode"
    title = "OpenCode"
    folder_name = ".opencode"
    hooks_template = "opencode/hooks.json"
    hooks_name = "precedent-hooks.json"
    hooks_file_is_ours = True
    hook_command = "precedent hook {event} --host opencode"
    allow_advice = "it runs commands without asking, unless your own settings say otherwise"

    def user_folder(self) -> Path:
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "opencode").absolute()

    def _plugin_path(self) -> Path:
        return self.folder / "plugins" / "precedent.js"

    def set_hooks(self, on: bool) -> None:
        super().set_hooks(on)
        plugin = self.own_text(self._plugin_path())
        plugin.text = ""
        if on:
            plugin.text = Path(installation.adapters(), "opencode", "precedent.js").read_text(encoding="utf-8")

    def hooks_switched_off(self) -> str:
        if self._plugin_path().exists():
            return ""
        return f"the loss of {self._plugin_path()}"

    def mcp_server(self) -> dict[str, Any]:
        return {}

    def set_mcp(self, on: bool) -> None:
        if on:
            raise UsageError("--mcp cannot edit OpenCode's settings", fix="add `precedent mcp` with `opencode mcp add`")
