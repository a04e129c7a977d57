"""Installs precedent in a host, and takes it out again."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.hosts import shell
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.hosts.documents import Unreadable
from precedent_cli.hosts.settings import Settings
from precedent_cli.setup import allowing, sandbox, skill_links
from precedent_cli.system import files, fixed_path, installation, mentions


@dataclass(frozen=True)
class Wishes:
    """What to install beside the hooks and skills. What is there already stays, wished for or not."""

    mcp: bool = False
    statusline: bool = False
    sandbox: bool = True
    allow: allowing.Level | None = None


@dataclass
class Plan:
    """What will change in one host. Making a plan reads every file that it needs, and writes none."""

    host: Settings
    skills: list[Path] | None = None  # None leaves the links as they are
    folders: list[Path] = field(default_factory=list)
    needs_fixed_path: bool = False
    notes: list[str] = field(default_factory=list)

    def carry_out(self) -> list[Path]:
        """Returns what changed."""
        changed = []
        for folder in self.folders:
            files.make_private_folder(str(folder))
        if self.needs_fixed_path and fixed_path.point_here():
            changed.append(Path(fixed_path.location()))
        if self.needs_fixed_path and self.host.repository:
            _team_mark().touch()
        elif self.needs_fixed_path:
            note_rules_are_known(self.host)
        if self.skills is not None and skill_links.keep_only(self.host.skills_folder, self.skills):
            changed.append(self.host.skills_folder)
        return self.host.save() + changed


def installing(host: Settings, store: str, project: Path, wishes: Wishes) -> Plan:
    """The plan to install for every project of this user. Optional parts already there are pointed at this copy."""
    plan = Plan(host)
    _wire_hooks_and_skills(plan)
    if wishes.mcp or host.mcp_server():
        host.set_mcp(True)
    if host.has_statusline and (wishes.statusline or host.statusline_program()):
        host.set_statusline(True)
        if not host.statusline_program():
            badge = f"{shell.start_line(host.hook_shell())} statusline"
            plan.notes.append(f"Your own status line was kept. For the badge, pipe its input to: {badge}")
    if host.trust_advice:
        plan.notes.append(host.trust_advice)
    _wire_allow_rules(plan, wishes.allow)
    if wishes.sandbox and not host.mcp_server():
        _open_sandbox(plan, store, project)
    return plan


def runs_precedent(host: Settings) -> bool:
    """Whether the user's own settings bring our hooks. Settings that cannot be read bring none."""
    try:
        return bool(host.plugin() or host.hooks())
    except Unreadable:
        return False


def unwired_agents() -> list[Settings]:
    """The agents that have been used on this machine, and do not run precedent yet."""
    hosts = [settings() for settings in AGENTS.values()]
    return [host for host in hosts if host.folder.is_dir() and not runs_precedent(host)]


def wire(host: Settings, store: str, project: Path) -> list[str]:
    """Installs for all projects, with no allow rules, and says what came of it."""
    try:
        plan = installing(host, store, project, Wishes())
        plan.carry_out()
    except UserError as error:
        return [f"{host.title} was left out: {error}"]
    return [f"Wired {host.title}; it takes effect in the next session.", *plan.notes]


def starting(repository: Path, named: list[str]) -> tuple[list[Plan], list[str]]:
    """For `init --yes`: a plan for each agent that does not run precedent here yet, and a note on each other one."""
    if installation.FROM_ACR:
        return [], ["ACR already manages this project's hooks and skills."]
    in_use = [name for name, own in AGENTS.items() if own().folder.is_dir() or (repository / own.folder_name).is_dir()]
    plans, notes = [], []
    for name in dict.fromkeys(named or in_use or ["claude-code"]):
        if runs_precedent(AGENTS[name]()):
            notes.append(f"{AGENTS[name].title} already runs precedent in all your projects.")
            continue
        try:
            plans.append(installing_for_a_team(AGENTS[name](repository)))
        except UserError as error:
            if named or len(in_use) < 2:
                raise
            notes.append(f"{AGENTS[name].title} was left out: {error}")
    return plans, notes


def allowing_only(host: Settings, level: allowing.Level) -> Plan:
    plan = Plan(host)
    _wire_allow_rules(plan, level)
    return plan


def installing_for_a_team(host: Settings) -> Plan:
    if installation.FROM_ACR:
        raise UserError("ACR already manages this project's hooks and skills", fix="run this from a clone instead")
    plan = Plan(host, needs_fixed_path=True)
    host.set_hooks(True)
    for path in skill_links.copy_for_a_team(host):
        plan.notes.append(f"{path} is not ours and was kept.")
    plan.notes.append(f"Commit {host.folder}. Where precedent is not installed, its hooks do nothing.")
    if host.trust_advice:
        plan.notes.append(host.trust_advice)
    return plan


def _wire_hooks_and_skills(plan: Plan) -> None:
    host = plan.host
    if installation.FROM_ACR:
        plan.notes.append("ACR manages this copy's hooks and skills. For user-wide ones, install from a clone.")
    elif plugin := host.plugin():
        host.set_hooks(False)
        plan.skills = []
        plan.notes.append(f"The plugin {plugin.id} brings the hooks and skills, so there is no second set.")
    else:
        host.set_hooks(True)
        plan.skills = skill_links.shipped()
        for path in skill_links.taken(host.skills_folder):
            plan.notes.append(f"{path} is not ours and was kept.")


def _wire_allow_rules(plan: Plan, level: allowing.Level | None) -> None:
    host = plan.host
    if level and host.has_allow_rules:
        commands = allowing.COMMANDS[level]
        host.set_allowed(commands)
        plan.notes.append(f"{host.title} now runs these without asking you: {', '.join(commands)}.")
    elif level:
        plan.notes.append(f"No allow rule was written for {host.title}: {host.allow_advice}.")
    elif asks_before_lookups(host):
        plan.notes.append(f"{host.title} will ask before each lookup. `--allow reads` stops that.")
    plan.needs_fixed_path = host.allows("check")


def _open_sandbox(plan: Plan, store: str, project: Path) -> None:
    host = plan.host
    if additions := host.sandbox_additions(sandbox.folders(store)):
        host.receipt().keep_only("sandbox", additions, host.preferences())
        plan.folders = sandbox.folders(store)  # a sandbox ignores a folder that does not exist
        plan.notes.append(f"{host.title}'s sandbox may now write the store and its cache.")
    try:
        obstacle = sandbox.obstacle(host, store, project)
    except Unreadable:  # a project's own settings, which `doctor` reports
        return
    if obstacle and obstacle.flags:
        plan.notes.append(f"In {host.title}, {obstacle.detail}. `{obstacle.flags}` lets recording through.")


def asks_before_lookups(host: Settings) -> bool:
    """Whether the host prompts for each precedent command, and an allow rule would end that."""
    return host.dialect.asks_before_lookups and not host.allows("check")


def note_rules_are_known(host: Settings) -> None:
    """Notes that the user knows of the allow rules, so that no session mentions them."""
    mentions.is_first(f"allow-{host.name}")


def uninstalling(host: Settings) -> Plan:
    host.set_hooks(False)
    if host.repository:
        skill_links.remove_copies(host)
        return Plan(host)
    plan = Plan(host, skills=[])
    host.set_mcp(False)
    host.set_statusline(False)
    host.set_allowed(())
    if host.receipt().listed("sandbox"):
        host.receipt().keep_only("sandbox", [], host.preferences())
    host.receipt().file.data.clear()
    if plugin := host.plugin():
        plan.notes.append(f"The plugin {plugin.id} is still on; remove it in {host.title} itself.")
    return plan


def remove_fixed_path(*, even_for_teams: bool) -> list[Path]:
    """Removes it once no allow rule or repository needs it, and returns what changed."""
    if not fixed_path.exists() or (_team_mark().exists() and not even_for_teams):
        return []
    for host in AGENTS.values():
        try:
            if host().allows("check"):
                return []
        except Unreadable:  # it may hold a rule
            return []
    fixed_path.remove()
    _team_mark().unlink(missing_ok=True)
    return [Path(fixed_path.location())]


def _team_mark() -> Path:
    """This file says that some repository's hooks start precedent by the fixed path."""
    return Path(fixed_path.location()).with_name("used-by-repositories")


def try_start(*words: str) -> str:
    """Starts precedent as a host will, so that any download happens now. Returns why it failed, if it did."""
    done = subprocess.run([*shell.start_words(), *words], stdin=subprocess.DEVNULL, capture_output=True)
    if not done.returncode:
        return ""
    last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("precedent: ")
    return line(last_words or f"it exited with {done.returncode}", 600)


def check_mcp_starts() -> None:
    if cause := try_start("mcp"):
        raise UserError(f"the MCP server does not start, so nothing was installed: {cause}")
