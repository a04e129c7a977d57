"""Gemini CLI's settings."""

import os
from pathlib import Path

from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.hosts.settings import Settings
from precedent_cli.system import fixed_path

PRIORITY = 100  # among the user's own policies, from 0 to 999


class GeminiSettings(Settings):
    name = "gemini"
    title = "Gemini CLI"
    folder_name = ".gemini"
    hooks_template = "gemini/hooks.json"
    hooks_name = "settings.json"
    hook_command = "precedent hook {event} --host gemini"
    hook_timeout = 10_000  # in milliseconds
    watched_tools = "^(run_shell_command|replace|write_file)$"
    mcp_name = "settings.json"
    allows_comments = True
    has_allow_rules = True

    def user_folder(self) -> Path:
        return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), self.folder_name).absolute()

    def posix_shell(self) -> str:
        return "bash"

    def hooks_switched_off(self) -> str:
        if self.hooks_file().get("hooksConfig", "enabled", default=True):
            return ""
        return f"hooksConfig.enabled in {self.hooks_file().path}"

    def _policy(self) -> SettingsFile:
        return self.file(self.folder / "policies" / "precedent.toml", is_ours=True)

    def allows(self, command: str) -> bool:
        return any(_prefix(command) in rule.get("commandPrefix", ()) for rule in self._policy().get("rule", default=[]))

    def set_allowed(self, commands: tuple[str, ...]) -> None:
        """Gemini also asks before it loads a skill, so ours are allowed too."""
        allow = {"decision": "allow", "priority": PRIORITY}
        rules = [
            {"toolName": "run_shell_command", "commandPrefix": list(map(_prefix, commands)), **allow},
            {"toolName": "activate_skill", "argsPattern": '"name":"precedent[a-z-]*"', **allow},
        ]
        self._policy().put("rule", value=rules if commands else None)


def _prefix(command: str) -> str:
    if os.name == "nt":
        return f"{fixed_path.in_powershell()} {command}"
    return f"{fixed_path.in_sh()} {command}"
