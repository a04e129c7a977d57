"""Installs precedent in a host, and takes it out again."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.features.setup import skill_links
from precedent_cli.hosts import by_agent_name, shell
from precedent_cli.hosts.claude.settings import ClaudeSettings
from precedent_cli.hosts.codex.settings import CodexSettings
from precedent_cli.hosts.settings import Settings
from precedent_cli.system import files, installation, locations

HOSTS = {name: host.load_settings for name, host in by_agent_name().items()}


def sandbox_folders(store: str) -> list[Path]:
    """What a sandboxed agent must be able to write. Nothing in them is ever executed."""
    return [Path(store), Path(locations.cache_root())]


def try_start(*words: str) -> str:
    """Starts precedent as a host will, so that any download happens now. Returns why it failed, if it did."""
    done = subprocess.run([*shell.start_words(), *words], stdin=subprocess.DEVNULL, capture_output=True)
    last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("precedent: ")
    return line(last_words or f"it exited with {done.returncode}", 600) if done.returncode else ""


@dataclass
class Plan:
    """What will change in one host. Making a plan reads every file that it needs, and writes none."""

    host: Settings
    skills: list[Path] | None = None  # None leaves the links as they are
    folders: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def carry_out(self) -> list[Path]:
        """Returns what changed."""
        for folder in self.folders:
            files.make_private_folder(str(folder))
        relinked = self.skills is not None and skill_links.keep_only(self.host.skills_folder, self.skills)
        return self.host.save() + ([self.host.skills_folder] if relinked else [])


def installing(
    host: Settings, store: str, *, mcp: bool = False, statusline: bool = False, sandbox: bool = True
) -> Plan:
    """Optional parts that are already there stay, and are pointed at this copy."""
    plan = Plan(host)
    _wire_hooks_and_skills(plan)
    if mcp or host.mcp_server():
        host.set_mcp(True)
    if isinstance(host, ClaudeSettings) and (statusline or host.statusline_program()):
        host.set_statusline(True)
        if not host.statusline_program():
            badge = f"{shell.start_line()} statusline"
            plan.notes.append(f"Your own status line was kept. For the badge, pipe its input to: {badge}")
    if isinstance(host, CodexSettings):
        if sandbox and not host.mcp_server():
            plan.folders = sandbox_folders(store)  # Codex ignores a root that does not exist
            host.set_writable(plan.folders, True)
        plan.notes.append("Codex skips new or changed hooks until you trust them: start it and review them in /hooks.")
    return plan


def _wire_hooks_and_skills(plan: Plan) -> None:
    host = plan.host
    if installation.FROM_ACR:
        plan.notes.append("ACR manages this copy's hooks and skills. For user-wide ones, install from a clone.")
        return
    plugin = host.plugin()
    host.set_hooks(not plugin)
    plan.skills = [] if plugin else skill_links.shipped()
    if plugin:
        plan.notes.append(f"The plugin {plugin.id} brings the hooks and skills, so there is no second set.")
    else:
        plan.notes += [f"{path} is not ours and was kept." for path in skill_links.taken(host.skills_folder)]


def uninstalling(host: Settings, store: str) -> Plan:
    plan = Plan(host, skills=[])
    host.set_hooks(False)
    host.set_mcp(False)
    if isinstance(host, ClaudeSettings):
        host.set_statusline(False)
    if isinstance(host, CodexSettings):
        host.set_writable(sandbox_folders(store), False)
    if plugin := host.plugin():
        plan.notes.append(f"The plugin {plugin.id} is still on; remove it in {host.title} itself.")
    return plan


def check_mcp_starts() -> None:
    if cause := try_start("mcp"):
        raise UserError(f"the MCP server does not start, so nothing was installed: {cause}")
