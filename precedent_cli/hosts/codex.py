"""Codex's settings, its sandbox and its trust in hooks."""

import json
import os
import re
import sys
from pathlib import Path

from precedent_cli.hosts import shell
from precedent_cli.hosts.additions import Addition
from precedent_cli.hosts.dialects import CodexDialect
from precedent_cli.hosts.documents import TextFile
from precedent_cli.hosts.hook_entries import Hook
from precedent_cli.hosts.settings import HOOKS_IN_PLUGIN, Obstacle, Settings, uncovered
from precedent_cli.system import fixed_path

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
    dialect = CodexDialect()
    title = "Codex"
    versions_run = ("0.177.3",)
    session_logs = "sessions/*/*/*/rollout-*.jsonl"
    folder_name = ".codex"
    folder_variable = "CODEX_HOME"
    preferences_name = mcp_name = "config.toml"
    hooks_switch = ("features.hooks", False)
    mcp_table = "mcp_servers"
    has_allow_rules = True
    trust_advice = "Codex skips new or changed hooks until you trust them: start it and review them in /hooks."

    def hook_shell(self) -> str:
        """Codex takes the account's login shell, whatever $SHELL says. For one such as fish, it takes the usual one."""
        if os.name == "nt":
            return shell.POWERSHELL
        login_shell = shell.of_the_account()
        if os.path.basename(login_shell) in ("sh", "bash", "zsh"):
            return login_shell
        return "zsh" if sys.platform == "darwin" else "bash"

    def untrusted_hooks(self) -> list[Hook]:
        source, hooks = str(self.hooks_file().path), self.hooks()
        if plugin := self.plugin():
            source, hooks = f"{plugin.id}:{HOOKS_IN_PLUGIN}", plugin.hooks()
        known = self.dialect.events.values()  # the plugin also lists events that only Claude Code has
        return [hook for hook in hooks if hook.event in known and not self._is_trusted(source, hook)]

    def _is_trusted(self, source: str, hook: Hook) -> bool:
        """Trust is kept in the user's own settings, for a repository's hooks too."""
        event = re.sub(r"(?<=.)(?=[A-Z])", "_", hook.event).lower()
        group, index = hook.position
        config = CodexSettings().preferences() if self.repository else self.preferences()
        state = config.get("hooks", "state", f"{source}:{event}:{group}:{index}", default={})
        return bool(state.get("trusted_hash") and state.get("enabled", True))

    def enabled_plugins(self) -> list[str]:
        plugins = self.preferences().get("plugins", default={})
        return [plugin for plugin in plugins if self.preferences().get("plugins", plugin, "enabled", default=True)]

    def set_mcp(self, on: bool) -> None:
        super().set_mcp(on)
        if on and "env_vars" not in self.mcp_server():
            self.preferences().put(self.mcp_table, "precedent", "env_vars", value=FORWARDED)

    def _rules_file(self) -> TextFile:
        return self.own_text(self.folder / "rules" / "precedent.rules")

    def allows(self, command: str) -> bool:
        return _rule(command) in self._rules_file().text

    def set_allowed(self, commands: tuple[str, ...]) -> None:
        """Codex runs an allowed command outside its sandbox."""
        self._rules_file().text = "".join(map(_rule, commands))

    def _sandbox(self) -> str:
        """The mode or permission profile that the settings choose, or "". A mode outranks a profile."""
        return str(self.preferences().get("sandbox_mode", default="") or self._profile())

    def _profile(self) -> str:
        return str(self.preferences().get("default_permissions", default=""))

    def _own_profile(self) -> str:
        """The profile in force, if the user defined it. A built-in one starts with a colon and takes no additions."""
        if self._sandbox() == self._profile() and not self._profile().startswith(":"):
            return self._profile()
        return ""

    def _writable_roots(self) -> list[str]:
        if profile := self._own_profile():
            access = self.preferences().get("permissions", profile, "filesystem", default={})
            return [path for path in access if access[path] == "write"]
        return list(self.preferences().get(*ROOTS, default=[]))

    def sandbox_additions(self, folders: list[Path]) -> list[Addition]:
        if profile := self._own_profile():
            table = ("permissions", profile, "filesystem")
            return [Addition((*table, str(folder)), "write", in_list=False) for folder in folders]
        if self._sandbox().startswith(":"):
            return []
        return [Addition(ROOTS, str(folder)) for folder in folders]

    def sandbox_obstacle(self, folders: list[Path], project: Path) -> Obstacle | None:
        sandbox = self._sandbox()
        if sandbox.endswith("danger-full-access") or self.allows("record"):
            return None
        if sandbox == "read-only" or sandbox.startswith(":"):
            return Obstacle(f"the sandbox {sandbox} cannot be opened for the store", "--allow all", is_certain=True)
        if uncovered(folders, self._writable_roots()):
            return Obstacle("the sandbox can read the store but not write it", "", is_certain=bool(sandbox))
        is_trusted = self.preferences().get("projects", str(project), "trust_level", default="") == "trusted"
        if not sandbox and not is_trusted:
            detail = "in a project that you have not trusted, the sandbox is read-only and refuses to record"
            return Obstacle(detail, "--allow all", is_certain=False)
        return None

    def sandbox_way_out(self, install: str) -> str:
        if "CODEX_THREAD_ID" not in os.environ and "CODEX_SANDBOX" not in os.environ:
            return ""
        return (
            "Codex's sandbox does not allow it: ask to run this command outside the sandbox, or have the user run "
            f"`{install} --allow all` in a terminal. That adds the store to writable_roots, and lets the next session "
            "record past a read-only sandbox or a permission profile"
        )


def _rule(command: str) -> str:
    start = [f"{fixed_path.location()}.ps1"] if os.name == "nt" else fixed_path.sh_words()
    return f'prefix_rule(pattern={json.dumps([*start, command], ensure_ascii=False)}, decision="allow")\n'
