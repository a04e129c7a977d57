"""`install` and `uninstall`: wire an agent, for this user or for a repository's team, and take that out again."""

from collections.abc import Callable, Iterable
from pathlib import Path

from precedent_cli.commands.support import terminal
from precedent_cli.commands.support.command import Command, Output, option, repeated, switch
from precedent_cli.core.errors import UsageError
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.hosts.documents import TextFile
from precedent_cli.hosts.settings import Settings
from precedent_cli.project.context import Context
from precedent_cli.setup import allowing, block, install
from precedent_cli.system import locations

_RULES = f"reads: {', '.join(allowing.READS)}; all: also {', '.join(allowing.RECORDING)}"


class _Wiring(Command):
    agent: list[str] = repeated("the agent; `uninstall` without it means all", choices=list(AGENTS))
    scope: str | None = option(
        "user (default): your own settings, for every project; project: this repository's, for its team",
        choices=("user", "project"),
    )
    block: str | None = option(
        "for an agent with no hooks: the file of its instructions (default: AGENTS.md)",
        kind=str,
        nargs="?",
        const="AGENTS.md",
        metavar="FILE",
    )

    def repository(self, context: Context) -> Path | None:
        """The repository whose settings are meant, or None for the user's own."""
        if self.project and not (self.scope or self.block):
            fix = "add --scope project for the repository's settings, or --scope user for your own"
            raise UsageError("--project alone does not say whose settings to change", fix=fix)
        if self.scope != "project":
            return None
        root = Path(context.place.root or context.folder)
        if root == Path.home().resolve():
            raise UsageError("the settings in the home folder are your own", fix="run this in a repository")
        return root


class InstallCommand(_Wiring):
    HELP = "Wire the hooks and skills into a coding agent, for you or for a repository's team"
    EXAMPLE = "precedent install --agent claude-code --allow reads"

    allow: allowing.Level | None = option(
        f"let the agent run these without asking. {_RULES}", choices=list(allowing.COMMANDS)
    )
    mcp: bool = switch("register the MCP server; a sandbox then stays as it is")
    statusline: bool = switch("show the badge in Claude Code's status line")

    def run(self, context: Context) -> Output:
        repository = self.repository(context)
        hosts = [AGENTS[name](repository) for name in dict.fromkeys(self.agent)]
        self._refuse_bad_usage(hosts)
        plans = []
        for host in hosts:
            plans += self._plans(context, host)
        instructions = None
        if self.block:
            instructions = TextFile(Path(context.folder, self.block))
            block.add(instructions, for_a_team=bool(repository))
        if self.mcp:
            install.check_mcp_starts()
        notes = _about_starting(context) if plans else []
        done = "Installed. It takes effect in the next session; `precedent doctor` tests it."
        return carry_out(plans, instructions, notes, done, "Already installed; nothing changed.")

    def _refuse_bad_usage(self, hosts: list[Settings]) -> None:
        needs_an_agent = self.mcp or self.allow or not self.block
        if needs_an_agent and not hosts:
            raise UsageError("no agent was named", fix=f"pass --agent {'|'.join(AGENTS)}, or --block for any other")
        if self.statusline and not any(host.has_statusline for host in hosts):
            raise UsageError("only Claude Code has a status line", fix="add --agent claude-code")
        if self.scope == "project" and (self.mcp or self.statusline):
            raise UsageError(
                "--mcp and --statusline name a path on this machine", fix="pass them without --scope project"
            )

    def _plans(self, context: Context, host: Settings) -> list[install.Plan]:
        if not host.repository:
            wishes = install.Wishes(mcp=self.mcp, statusline=self.statusline, allow=self.allow or _offer_rules(host))
            return [install.installing(host, context.store, Path(context.place.root or context.folder), wishes)]
        plans = [install.installing_for_a_team(host)]
        if self.allow:
            plans.append(install.allowing_only(AGENTS[host.name](), self.allow))
            plans[-1].notes.append("Allow rules go in your own settings: a repository grants nothing.")
        return plans


def _offer_rules(host: Settings) -> allowing.Level | None:
    """On a terminal, asks whether to write allow rules. Anything but a clear yes is a no."""
    if not terminal.can_ask() or not install.asks_before_lookups(host):
        return None
    terminal.say(f"{host.title} asks before each precedent command. Let it run these without asking?")
    terminal.say(f"  reads  {', '.join(allowing.READS)}\n  all    also {', '.join(allowing.RECORDING)}")
    answer = (terminal.ask("reads, all or no [no]:") or "").casefold()
    install.note_rules_are_known(host)
    if answer == "all":
        return "all"
    if answer in ("reads", "read", "y", "yes"):
        return "reads"
    return None


def _about_starting(context: Context) -> list[str]:
    notes = []
    if cause := install.try_start("--version"):
        notes.append(f"The launcher is not ready, and will try again when a session starts: {cause}")
    if context.store != locations.store_folder():
        notes.append(
            f"Hooks do not see --home. Set PRECEDENT_HOME to {context.store}, or run `precedent init` with it."
        )
    return notes


def carry_out(
    plans: list[install.Plan],
    instructions: TextFile | None,
    notes: list[str],
    done: str,
    unchanged: str,
    last_step: Callable[[], Iterable[object]] = list,
) -> Output:
    """Changes the files. `last_step` returns those that it changed too."""
    changed = [str(path) for plan in plans for path in plan.carry_out()]
    if instructions and instructions.save():
        changed.append(str(instructions.path))
    changed += map(str, last_step())
    notes = [note for plan in plans for note in plan.notes] + notes
    data = {"agents": list(dict.fromkeys(plan.host.name for plan in plans)), "changed": changed, "notes": notes}
    return Output(data, done if changed else unchanged, *(f"  changed {path}" for path in changed), *notes)


class UninstallCommand(_Wiring):
    HELP = "Remove what `install` added, and keep your decisions"
    EXAMPLE = "precedent uninstall --agent codex"

    def run(self, context: Context) -> Output:
        repository = self.repository(context)
        everywhere = not self.agent and not self.block
        agents = AGENTS if everywhere else dict.fromkeys(self.agent)
        plans = [install.uninstalling(AGENTS[name](repository)) for name in agents]
        instructions = None
        if self.block:
            instructions = TextFile(Path(context.folder, self.block))
            block.remove(instructions)

        def remove_launcher() -> Iterable[object]:
            return install.remove_fixed_path(even_for_teams=everywhere) if plans and not repository else []

        done = f"Uninstalled. Your decisions stay in {context.store}"
        output = carry_out(plans, instructions, [], done, "Nothing to remove.", remove_launcher)
        return Output({**output.data, "store": context.store}, output.text)
