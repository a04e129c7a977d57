"""Copilot CLI's settings."""

from pathlib import Path
from typing import Any, ClassVar

from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.hosts.settings import Settings


class CopilotSettings(Settings):
    name = "copilot"
    title = "Copilot CLI"
    folder_name = ".copilot"
    folder_variable = "COPILOT_HOME"
    hooks_template = "copilot/hooks.json"
    hooks_name = "hooks/precedent.json"
    hooks_file_is_ours = True
    hooks_header: ClassVar[dict[str, Any]] = {"version": 1}
    hook_command = "precedent hook {event} --host copilot"
    mcp_name = "mcp-config.json"
    allows_comments = True
    allow_advice = "it saves approvals only for a whole program, which would allow every precedent command"

    def team_folder(self, repository: Path) -> Path:
        return repository / ".github"

    def posix_shell(self) -> str:
        return "bash"

    def _preferences(self) -> SettingsFile:
        return self.file(self.folder / "settings.json")

    def hooks_switched_off(self) -> str:
        if self._preferences().get("disableAllHooks", default=False):
            return f"disableAllHooks in {self._preferences().path}"
        return ""

    def enabled_plugins(self) -> list[str]:
        return [plugin for plugin, on in self._preferences().get("enabledPlugins", default={}).items() if on]

    def plugin_copies(self, name: str, marketplace: str) -> list[Path]:
        """A marketplace that is a folder is used where it stands."""
        if folder := self._preferences().get("extraKnownMarketplaces", marketplace, "source", "path", default=""):
            return [Path(folder)]
        return [self.folder / "installed-plugins" / marketplace / name]
