"""Claude Code's settings."""

import os
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

from precedent_cli.hosts import shell
from precedent_cli.hosts.additions import Addition
from precedent_cli.hosts.dialect import AFTER_A_FAILURE, EventName
from precedent_cli.hosts.dialects import ClaudeDialect
from precedent_cli.hosts.documents import SettingsFile
from precedent_cli.hosts.settings import Obstacle, Settings, uncovered
from precedent_cli.system import fixed_path

WRITABLE = ("sandbox", "filesystem", "allowWrite")


class ClaudeSettings(Settings):
    dialect = ClaudeDialect()
    title = "Claude Code"
    versions_run = ("2.1.358",)
    session_logs = "projects/*/*.jsonl"
    folder_name = ".claude"
    folder_variable = "CLAUDE_CONFIG_DIR"
    hooks_name = "settings.json"
    hooks_switch = ("disableAllHooks", True)
    has_statusline = True
    has_allow_rules = True

    def hooks_table(self, line_for: Callable[[EventName], str]) -> dict[str, list[Any]]:
        table = super().hooks_table(line_for)
        (after_a_tool,) = table["PostToolUse"]
        only_for_markdown = after_a_tool["hooks"][0] | {"if": "Read(//**/*.md*)"}
        table["PostToolUse"].append({"matcher": "Read", "hooks": [only_for_markdown]})
        # A command that fails may have changed a manifest first. An edit that fails changed nothing.
        shells = [name for name, kind in self.dialect.tools.items() if kind == "shell"]
        table[AFTER_A_FAILURE] = [after_a_tool | {"matcher": "|".join(shells)}]
        return table

    def hook_shell(self) -> str:
        if os.name == "nt" and (bash := shell.git_bash()):
            return bash
        return super().hook_shell()

    def hook_line(self, event: EventName) -> str:
        """Other hosts run these hooks too, so they name no host."""
        if self.repository:  # whoever cloned it has git, and so Git Bash
            return shell.team_line(f"hook {event}", any_shell=False)
        return shell.failing_safe(f"{shell.start_line(self.hook_shell())} hook {event}", event, self.hook_shell())

    def enabled_plugins(self) -> list[str]:
        return [plugin for plugin, on in self.hooks_file().get("enabledPlugins", default={}).items() if on]

    def mcp_file(self) -> SettingsFile:
        if os.environ.get(self.folder_variable):
            return self.file(self.folder / ".claude.json")
        return self.file(Path.home() / ".claude.json")

    def statusline_program(self) -> str:
        """Nothing where ours is only a part of a longer command of the user's."""
        try:
            *start, last = shlex.split(self.hooks_file().get("statusLine", "command", default="").removeprefix("& "))
        except ValueError:
            return ""
        names = [os.path.basename(word) for word in start]
        is_ours = names == ["precedent"] or names[1:] == ["-I", "-X", "utf8", "precedent.py"]
        if is_ours and last == "statusline":
            return start[0]
        return ""

    def set_statusline(self, on: bool) -> None:
        """There is only one status line, so the user's own is never replaced."""
        file = self.hooks_file()
        is_the_users = file.get("statusLine", default={}) and not self.statusline_program()
        if is_the_users:
            return
        if on:
            file.put("statusLine", "type", value="command")
            file.put("statusLine", "command", value=f"{shell.start_line(self.hook_shell())} statusline")
        elif self.statusline_program():
            file.put("statusLine", value=None)

    def allows(self, command: str) -> bool:
        return all(rule.is_in(self.preferences()) for rule in _rules(command))

    def set_allowed(self, commands: tuple[str, ...]) -> None:
        rules = []
        for command in commands:
            rules += _rules(command)
        self.receipt().keep_only("allow", rules, self.preferences())

    def sandbox_additions(self, folders: list[Path]) -> list[Addition]:
        """They do nothing while the sandbox is off, and a project may turn it on at any time."""
        return [Addition(WRITABLE, str(folder)) for folder in folders]

    def sandbox_obstacle(self, folders: list[Path], project: Path) -> Obstacle | None:
        is_on = False
        roots = []
        in_project = self.team_folder(project)
        for path in (self.hooks_file().path, in_project / "settings.json", in_project / "settings.local.json"):
            is_on = self.file(path).get("sandbox", "enabled", default=is_on)
            roots += self.file(path).get(*WRITABLE, default=[])
        if is_on and uncovered(folders, roots):
            return Obstacle("the sandbox can read the store but not write it", "", is_certain=True)
        return None

    def sandbox_way_out(self, install: str) -> str:
        if "CLAUDECODE" not in os.environ or "SANDBOX_RUNTIME" not in os.environ:
            return ""
        return (
            "Claude Code's sandbox does not allow it: ask to run this command outside the sandbox, or have the user "
            f"run `{install}` in a terminal, which adds the store to sandbox.filesystem.allowWrite"
        )


def _rules(command: str) -> list[Addition]:
    """A rule matches the command as it is typed, quotes and all."""
    typed = {"Bash": fixed_path.in_sh()}
    if os.name == "nt":
        typed["PowerShell"] = fixed_path.in_powershell()
    rules = []
    for tool, path in typed.items():
        escaped = path.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        rules.append(Addition(("permissions", "allow"), f"{tool}({escaped} {command} *)"))
    return rules
