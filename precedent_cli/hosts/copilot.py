"""Copilot CLI's settings."""

from pathlib import Path
from typing import Any, ClassVar

from precedent_cli.hosts.dialects import CopilotDialect
from precedent_cli.hosts.settings import Settings


class CopilotSettings(Settings):
    dialect = CopilotDialect()
    title = "Copilot CLI"
    versions_run = ("1.0.102",)
    session_logs = "session-state/*/events.jsonl"
    folder_name = ".copilot"
    folder_variable = "COPILOT_HOME"
    hooks_name = "hooks/precedent.json"
    hooks_file_is_ours = True
    hooks_header: ClassVar[dict[str, Any]] = {"version": 1}
    hooks_switch = ("disableAllHooks", True)
    posix_shell = "bash"
    mcp_name = "mcp-config.json"
    allow_advice = "it saves approvals only for a whole program, which would allow every precedent command"

    def team_folder(self, repository: Path) -> Path:
        return repository / ".github"

    def enabled_plugins(self) -> list[str]:
        return [plugin for plugin, on in self.preferences().get("enabledPlugins", default={}).items() if on]

    def plugin_copies(self, name: str, marketplace: str) -> list[Path]:
        """A marketplace that is a folder is used where it stands."""
        if folder := self.preferences().get("extraKnownMarketplaces", marketplace, "source", "path", default=""):
            return [Path(folder)]
        return [self.folder / "installed-plugins" / marketplace / name]
