"""Gemini CLI's settings."""

import json
import os
import shutil
from pathlib import Path

from precedent_cli.hosts.activity import Session
from precedent_cli.hosts.dialect import EventName
from precedent_cli.hosts.dialects import GeminiDialect
from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.hosts.settings import Settings
from precedent_cli.system import fixed_path

PRIORITY = 100  # among the user's own policies, from 0 to 999


class GeminiSettings(Settings):
    dialect = GeminiDialect()
    title = "Gemini CLI"
    versions_run = ("0.61.0",)
    session_logs = "tmp/*/chats/session-*.json*"
    folder_name = ".gemini"
    hooks_name = "settings.json"
    hook_timeout = 10_000  # in milliseconds
    hooks_switch = ("hooksConfig.enabled", False)
    posix_shell = "bash"
    mcp_name = "settings.json"
    has_allow_rules = True

    def user_folder(self) -> Path:
        return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), self.folder_name).absolute()

    def newest_session(self) -> Session | None:
        """Its logs name no version, but its npm package does."""
        session = super().newest_session()
        return session and Session(session.began, _version_on_the_path())

    def matcher(self, event: EventName) -> str:
        if event == "pre-compact":
            return "manual"  # "auto" comes before every request, whether or not anything is compacted
        tools = super().matcher(event)
        return tools and f"^({tools})$"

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


def _version_on_the_path() -> str:
    for folder in Path(shutil.which("gemini") or "/").resolve().parents:
        try:
            package = json.loads((folder / "package.json").read_bytes())
            if package["name"] == "@google/gemini-cli":
                return str(package["version"])
        except (OSError, LookupError, TypeError, ValueError):
            continue
    return ""


def _prefix(command: str) -> str:
    if os.name == "nt":
        return f"{fixed_path.in_powershell()} {command}"
    return f"{fixed_path.in_sh()} {command}"
