"""What the hosts have in common: a folder of settings in the user's home, with hooks, skills and MCP servers."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from precedent_cli.core.errors import UserError
from precedent_cli.hosts import hook_entries, shell
from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.system import installation

if TYPE_CHECKING:
    from precedent_cli.hosts.dialect import EventName

HOOKS_IN_PLUGIN = "adapters/claude/hooks/hooks.json"


@dataclass(frozen=True)
class Plugin:
    id: str
    root: Path

    def hooks(self) -> list[hook_entries.Hook]:
        return list(hook_entries.ours(SettingsFile(self.root / HOOKS_IN_PLUGIN)))


class Settings:
    """One host's user-wide settings. Changes stay in memory until `save`, so an unreadable file stops them all."""

    name: str
    title: str
    folder_name: str
    folder_variable = ""
    hooks_template: str
    hooks_name = "hooks.json"
    hooks_header: ClassVar[dict[str, Any]] = {}  # what a hooks file holds beside its hooks
    hook_command: str
    hook_timeout = 10
    watched_tools = "Bash|Edit|Write"
    mcp_table = "mcpServers"
    uses_powershell = False

    def __init__(self) -> None:
        self.folder = Path(os.environ.get(self.folder_variable) or Path.home() / self.folder_name).absolute()
        self.skills_folder = self.folder / "skills"
        self.opened: dict[Path, SettingsFile] = {}

    def file(self, path: Path) -> SettingsFile:
        if path not in self.opened:
            self.opened[path] = SettingsFile(path)
        return self.opened[path]

    def save(self) -> list[Path]:
        """Returns the files that changed."""
        return [path for path, file in self.opened.items() if file.save()]

    def hooks_file(self) -> SettingsFile:
        return self.file(self.folder / self.hooks_name)

    def mcp_file(self) -> SettingsFile:
        return self.file(self.folder / "mcp.json")

    def hooks(self) -> list[hook_entries.Hook]:
        return list(hook_entries.ours(self.hooks_file()))

    def shipped_entries(self, event: EventName) -> list[dict[str, Any]]:
        """What the shipped hooks file lists for one event."""
        hook: dict[str, Any] = {"type": "command", "command": self.hook_command.format(event=event)}
        if event != "session-end":  # there a host allows about a second, and Codex complains if asked for more
            hook["timeout"] = self.hook_timeout
        if event in ("pre-tool", "post-tool"):
            return [{"matcher": self.watched_tools, "hooks": [hook]}]
        return [{"hooks": [hook]}]

    def wanted_hooks(self) -> dict[str, list[Any]]:
        template = SettingsFile(Path(installation.adapters(), self.hooks_template))
        return hook_entries.started_by(template, shell.start_line(powershell=self.uses_powershell))

    def set_hooks(self, on: bool) -> None:
        if on:
            for key, value in self.hooks_header.items():
                self.hooks_file().data.setdefault(key, value)
        hook_entries.keep_only(self.hooks_file(), self.wanted_hooks() if on else {})

    def mcp_server(self) -> dict[str, Any]:
        """The registered server if it is ours, else nothing."""
        server = self.mcp_file().get(self.mcp_table, "precedent", default={})
        words = self.mcp_file().get(self.mcp_table, "precedent", "args", default=[])
        return dict(server) if words[-1:] == ["mcp"] else {}

    def set_mcp(self, on: bool) -> None:
        program, *words = shell.start_words()
        if on and not self.mcp_server() and self.mcp_file().get(self.mcp_table, "precedent", default={}):
            raise UserError(f"{self.mcp_file().path} has another MCP server named precedent", fix="rename it first")
        if on:
            self.mcp_file().put(self.mcp_table, "precedent", "command", value=program)
            self.mcp_file().put(self.mcp_table, "precedent", "args", value=[*words, "mcp"])
        elif self.mcp_server():
            self.mcp_file().put(self.mcp_table, "precedent", value=None)

    def enabled_plugins(self) -> list[str]:
        """Each as NAME@MARKETPLACE."""
        return []

    def plugin(self) -> Plugin | None:
        """Our plugin, if it is installed and enabled."""
        for plugin in self.enabled_plugins():
            name, _, marketplace = plugin.partition("@")
            versions = (self.folder / "plugins/cache" / marketplace / name).glob("*")
            copies = [copy for copy in versions if name == "precedent" and (copy / HOOKS_IN_PLUGIN).is_file()]
            if copies:
                return Plugin(plugin, max(copies, key=os.path.getmtime))
        return None

    def hooks_switched_off(self) -> str:
        """The setting that stops every hook, if it is set."""
        return ""
