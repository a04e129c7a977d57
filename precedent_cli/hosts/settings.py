"""What the hosts have in common: a folder of settings, with hooks, skills, MCP servers and permissions."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from precedent_cli.core.errors import UserError
from precedent_cli.hosts import activity, hook_entries, shell
from precedent_cli.hosts.additions import Addition, Receipt
from precedent_cli.hosts.dialect import GUARDED, Dialect, EventName
from precedent_cli.hosts.documents import SettingsFile, TextFile
from precedent_cli.system import locations

HOOKS_IN_PLUGIN = "adapters/claude/hooks/hooks.json"


@dataclass(frozen=True)
class Plugin:
    id: str
    root: Path

    def hooks(self) -> list[hook_entries.Hook]:
        return list(hook_entries.ours(SettingsFile(self.root / HOOKS_IN_PLUGIN)))


@dataclass(frozen=True)
class Obstacle:
    """Why a host's sandbox would refuse a write."""

    detail: str
    flags: str  # what `install` needs in order to clear it
    is_certain: bool  # the user chose this sandbox, so every session has it


class Settings:
    """One host's settings: the user's own, or those that a repository holds for its team.

    Changes stay in memory until `save`, so an unreadable file stops them all. A host overrides what it does
    differently. By default it has no plugin, status line, sandbox or allow rules.
    """

    dialect: ClassVar[Dialect]
    title: str
    versions_run: tuple[str, ...] = ()  # those that .ci/run installs
    folder_name: str  # in the home folder, and in a repository
    folder_variable = ""
    preferences_name = "settings.json"
    hooks_name = "hooks.json"
    hooks_switch = ("", False)  # the preference that stops every hook, and the value that does
    hooks_file_is_ours = False
    hooks_header: ClassVar[dict[str, Any]] = {}  # what a hooks file holds beside its hooks
    hook_timeout = 10
    posix_shell = "sh"
    session_logs = ""  # a pattern for the files in which it logs its sessions, in its folder
    mcp_name = "mcp.json"
    mcp_table = "mcpServers"
    has_statusline = False
    has_allow_rules = False
    allow_advice = ""  # what to do instead, where it has none that precedent can write
    trust_advice = ""

    def __init__(self, repository: Path | None = None) -> None:
        self.name = self.dialect.agent
        self.repository = repository
        self.folder = self.team_folder(repository) if repository else self.user_folder()
        self.skills_folder = self.folder / "skills"
        self.opened: dict[Path, TextFile] = {}

    # Files

    def user_folder(self) -> Path:
        return Path(os.environ.get(self.folder_variable) or Path.home() / self.folder_name).absolute()

    def team_folder(self, repository: Path) -> Path:
        return repository / self.folder_name

    def file(self, path: Path, *, is_ours: bool = False) -> SettingsFile:
        """A file that `is_ours`, or is in a repository, is deleted when it is left empty."""
        file = self.opened.get(path)
        if not isinstance(file, SettingsFile):
            self._refuse_link_out(path)
            file = self.opened[path] = SettingsFile(path, disposable=is_ours or bool(self.repository))
        return file

    def own_text(self, path: Path) -> TextFile:
        """A file that holds nothing but what precedent wrote."""
        if path not in self.opened:
            self._refuse_link_out(path)
            self.opened[path] = TextFile(path, disposable=True)
        return self.opened[path]

    def _refuse_link_out(self, path: Path) -> None:
        if self.repository and not path.resolve().is_relative_to(self.repository):
            raise UserError(f"{path} leads out of the repository", fix="replace that link with a file or folder")

    def preferences(self) -> SettingsFile:
        """The host's main file of settings. Our additions go there."""
        return self.file(self.folder / self.preferences_name)

    def receipt(self) -> Receipt:
        return Receipt(self.file(self._receipt_path(), is_ours=True))

    def _receipt_path(self) -> Path:
        return Path(locations.state_root(), "installed", f"{self.name}-{locations.digest(str(self.folder))}.json")

    def save(self) -> list[Path]:
        """Returns the host's files that changed."""
        if self._receipt_path() in self.opened:  # first, so that nothing is ever added without it
            self.opened.pop(self._receipt_path()).save()
        return [path for path, file in self.opened.items() if file.save()]

    def newest_session(self) -> activity.Session | None:
        return activity.newest_in(self.folder.glob(self.session_logs)) if self.session_logs else None

    # Hooks

    def hooks_file(self) -> SettingsFile:
        return self.file(self.folder / self.hooks_name, is_ours=self.hooks_file_is_ours)

    def hooks(self) -> list[hook_entries.Hook]:
        return list(hook_entries.ours(self.hooks_file()))

    def wiring(self) -> list[Path]:
        """The files through which the host reaches our hooks."""
        plugin = self.plugin()
        return [self.hooks_file().path, *([plugin.root / HOOKS_IN_PLUGIN] if plugin else [])]

    def hook_shell(self) -> str:
        """The shell in which this host runs a hook."""
        if os.name == "nt":
            return shell.POWERSHELL
        return self.posix_shell

    def hook_line(self, event: EventName) -> str:
        words = f"hook {event} --host {self.name}"
        if self.repository:
            return shell.team_line(words, any_shell=True)
        return shell.failing_safe(f"{shell.start_line(self.hook_shell())} {words}", event, self.hook_shell())

    def matcher(self, event: EventName) -> str:
        """Which occasions of an event the hook is for, or "" for all."""
        if event not in ("pre-tool", "post-tool"):
            return ""
        kinds = (*GUARDED, "plan") if event == "pre-tool" else GUARDED
        return "|".join(name for name, kind in self.dialect.tools.items() if kind in kinds)

    def entry(self, event: EventName, command: str) -> dict[str, Any]:
        hook: dict[str, Any] = {"type": "command", "command": command}
        if event != "session-end":  # there a host allows about a second, and Codex complains if asked for more
            hook["timeout"] = self.hook_timeout
        if matcher := self.matcher(event):
            return {"matcher": matcher, "hooks": [hook]}
        return {"hooks": [hook]}

    def hooks_table(self, line_for: Callable[[EventName], str]) -> dict[str, list[Any]]:
        """Our entries in a hooks file, under the host's own names for the events."""
        return {name: [self.entry(event, line_for(event))] for event, name in self.dialect.events.items()}

    def set_hooks(self, on: bool) -> None:
        file = self.hooks_file()
        had_ours = bool(self.hooks())
        if on:
            for key, value in self.hooks_header.items():
                file.data.setdefault(key, value)
        hook_entries.keep_only(file, self.hooks_table(self.hook_line) if on else {})
        if had_ours and file.disposable and file.data == self.hooks_header:
            file.data.clear()

    def why_hooks_are_outdated(self) -> str:
        if any(hook_entries.is_bare(hook.command) for hook in self.hooks()):
            return f"its hooks are an older version's, which can stop {self.title}'s tools if precedent moves"
        return ""

    def hooks_switched_off(self) -> str:
        """The setting that stops every hook, if it is set."""
        name, off = self.hooks_switch
        if name and self.preferences().get(*name.split("."), default=not off) == off:
            return f"{name} in {self.preferences().path}"
        return ""

    def untrusted_hooks(self) -> list[hook_entries.Hook]:
        """Ours that the host skips until the user trusts them."""
        return []

    # Plugin, MCP server and status line

    def enabled_plugins(self) -> list[str]:
        """Each as NAME@MARKETPLACE."""
        return []

    def plugin_copies(self, name: str, marketplace: str) -> list[Path]:
        return list((self.folder / "plugins/cache" / marketplace / name).glob("*"))

    def plugin(self) -> Plugin | None:
        """Our plugin, if it is installed and enabled."""
        for plugin in self.enabled_plugins():
            name, _, marketplace = plugin.partition("@")
            if name != "precedent":
                continue
            copies = [copy for copy in self.plugin_copies(name, marketplace) if (copy / HOOKS_IN_PLUGIN).is_file()]
            if copies:
                return Plugin(plugin, max(copies, key=os.path.getmtime))
        return None

    def mcp_file(self) -> SettingsFile:
        return self.file(self.folder / self.mcp_name)

    def mcp_server(self) -> dict[str, Any]:
        """The registered server if it is ours, else nothing."""
        words = self.mcp_file().get(self.mcp_table, "precedent", "args", default=[])
        if words[-1:] != ["mcp"]:
            return {}
        return dict(self.mcp_file().get(self.mcp_table, "precedent", default={}))

    def set_mcp(self, on: bool) -> None:
        file = self.mcp_file()
        if not on:
            if self.mcp_server():
                file.put(self.mcp_table, "precedent", value=None)
            return
        if not self.mcp_server() and file.get(self.mcp_table, "precedent", default={}):
            raise UserError(f"{file.path} has another MCP server named precedent", fix="rename it first")
        program, *words = shell.start_words()
        file.put(self.mcp_table, "precedent", "command", value=program)
        file.put(self.mcp_table, "precedent", "args", value=[*words, "mcp"])

    def statusline_program(self) -> str:
        """What the status line starts, if it is ours."""
        return ""

    def set_statusline(self, on: bool) -> None:
        """Only where the host `has_statusline`."""

    # Permissions

    def allows(self, command: str) -> bool:
        """Whether a rule lets the agent run this precedent command without asking."""
        return False

    def set_allowed(self, commands: tuple[str, ...]) -> None:
        """Makes these the commands that our rules allow. Only where the host `has_allow_rules`."""

    def sandbox_additions(self, folders: list[Path]) -> list[Addition]:
        """The settings that let the sandbox write these folders."""
        return []

    def sandbox_obstacle(self, folders: list[Path], project: Path) -> Obstacle | None:
        """What would stop a session in `project` from writing these folders."""
        return None

    def sandbox_way_out(self, install: str) -> str:
        """If this process runs in the host's sandbox, how to get a write through. `install` is the command."""
        return ""


def uncovered(folders: list[Path], roots: list[Any]) -> list[Path]:
    """Those of `folders` that are inside none of a sandbox's writable roots."""
    expanded = [Path(os.path.expanduser(str(root))) for root in roots]
    return [folder for folder in folders if not any(map(folder.is_relative_to, expanded))]
