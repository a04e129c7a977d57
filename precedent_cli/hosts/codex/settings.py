"""Codex's settings, its sandbox and its trust in hooks."""

import re
from pathlib import Path

from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.hosts.hook_entries import Hook
from precedent_cli.hosts.settings import Settings

ROOTS = ("sandbox_workspace_write", "writable_roots")
# Codex starts a server with almost no environment, and without these it could open another store than the hooks do.
FORWARDED = [
    "PRECEDENT_HOME",
    "PRECEDENT_PYTHON",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
]


class CodexSettings(Settings):
    name = "codex"
    title = "Codex"
    folder_name = ".codex"
    folder_variable = "CODEX_HOME"
    hooks_template = "codex/hooks.json"
    hook_command = "precedent hook {event} --host codex"
    mcp_table = "mcp_servers"

    def config(self) -> SettingsFile:
        return self.file(self.folder / "config.toml")

    def mcp_file(self) -> SettingsFile:
        return self.config()

    def set_mcp(self, on: bool) -> None:
        super().set_mcp(on)
        if on and "env_vars" not in self.mcp_server():
            self.config().put(self.mcp_table, "precedent", "env_vars", value=FORWARDED)

    def enabled_plugins(self) -> list[str]:
        plugins = self.config().get("plugins", default={})
        return [plugin for plugin in plugins if self.config().get("plugins", plugin, "enabled", default=True)]

    def hooks_switched_off(self) -> str:
        return "" if self.config().get("features", "hooks", default=True) else f"features.hooks in {self.config().path}"

    def untrusted(self, source: str, hooks: list[Hook]) -> list[Hook]:
        """The hooks from this file or plugin that the user has not trusted, or has switched off."""

        def is_trusted(hook: Hook) -> bool:
            event = re.sub(r"(?<=.)(?=[A-Z])", "_", hook.event).lower()
            state = self.config().get("hooks", "state", "{}:{}:{}:{}".format(source, event, *hook.position), default={})
            return bool(state.get("trusted_hash") and state.get("enabled", True))

        return [hook for hook in hooks if not is_trusted(hook)]

    def unwritable(self, folders: list[Path]) -> list[Path]:
        """Those of `folders` that the sandbox may not write."""
        roots = [Path(str(root)).expanduser() for root in self.config().get(*ROOTS, default=[])]
        return [folder for folder in folders if not any(folder.is_relative_to(root) for root in roots)]

    def set_writable(self, folders: list[Path], on: bool) -> None:
        roots = self.config().get(*ROOTS, default=[])
        for folder in self.unwritable(folders) if on else []:
            roots.append(str(folder))
        for folder in [] if on else folders:
            if str(folder) in roots:
                roots.remove(str(folder))
        self.config().put(*ROOTS, value=roots)
