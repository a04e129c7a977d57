"""Claude Code's settings."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

from precedent_cli.hosts import shell
from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.hosts.settings import Settings
from precedent_cli.system import installation

if TYPE_CHECKING:
    from precedent_cli.hosts.dialect import EventName


class ClaudeSettings(Settings):
    name = "claude-code"
    title = "Claude Code"
    folder_name = ".claude"
    folder_variable = "CLAUDE_CONFIG_DIR"
    hooks_template = "claude/hooks/hooks.json"
    hooks_name = "settings.json"
    # This file is also the plugin's, which other hosts install too, so it names no host.
    hook_command = '"${{CLAUDE_PLUGIN_ROOT}}/' + "/".join(installation.SCRIPTS) + '/precedent" hook {event}'
    watched_tools = "Bash|PowerShell|Edit|Write"

    def shipped_entries(self, event: EventName) -> list[dict[str, Any]]:
        entries = super().shipped_entries(event)
        if event == "pre-tool":
            entries[0]["matcher"] += "|ExitPlanMode"
        elif event == "post-tool":
            only_for_markdown = entries[0]["hooks"][0] | {"if": "Read(//**/*.md*)"}
            entries.append({"matcher": "Read", "hooks": [only_for_markdown]})
        return entries

    def mcp_file(self) -> SettingsFile:
        return self.file((self.folder if os.environ.get(self.folder_variable) else Path.home()) / ".claude.json")

    def enabled_plugins(self) -> list[str]:
        return [plugin for plugin, on in self.hooks_file().get("enabledPlugins", default={}).items() if on]

    def hooks_switched_off(self) -> str:
        file = self.hooks_file()
        return f"disableAllHooks in {file.path}" if file.get("disableAllHooks", default=False) else ""

    def statusline_program(self) -> str:
        """What the status line starts, if it is ours alone and not part of a longer command of the user's."""
        try:
            *start, last = shlex.split(self.hooks_file().get("statusLine", "command", default=""))
        except ValueError:
            return ""
        names = [os.path.basename(word) for word in start]
        is_ours = names == ["precedent"] or names[1:] == ["-I", "-X", "utf8", "precedent.py"]
        return start[0] if is_ours and last == "statusline" else ""

    def set_statusline(self, on: bool) -> None:
        """There is only one status line, so the user's own is never replaced."""
        if on and (self.statusline_program() or not self.hooks_file().get("statusLine", default={})):
            self.hooks_file().put("statusLine", "type", value="command")
            self.hooks_file().put("statusLine", "command", value=f"{shell.start_line()} statusline")
        elif self.statusline_program():
            self.hooks_file().put("statusLine", value=None)
