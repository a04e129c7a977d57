"""`install`: wires an agent, for this user or for a repository's team."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from precedent_cli.commands.support import agent_flags
from precedent_cli.core.errors import UsageError
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.hosts.documents import TextFile
from precedent_cli.hosts.settings import Settings
from precedent_cli.project.context import Context
from precedent_cli.setup import allowing, block, install
from precedent_cli.system import locations

HELP = "Wire the hooks and skills into a coding agent, for you or for a repository's team"
EXAMPLE = "precedent install --agent claude-code --allow reads"


class Flags(agent_flags.AgentFlags):
    allow: allowing.Level | None
    mcp: bool
    statusline: bool


def add_arguments(parser: ArgumentParser) -> None:
    agent_flags.add(parser, "the agent to install in", "for an agent with no hooks: put instructions in this file")
    about = f"let the agent run these without asking. reads: {', '.join(allowing.READS)}; all: also "
    parser.add_argument("--allow", choices=list(allowing.COMMANDS), help=about + ", ".join(allowing.RECORDING))
    parser.add_argument("--mcp", action="store_true", help="register the MCP server; a sandbox then stays as it is")
    parser.add_argument("--statusline", action="store_true", help="show the badge in Claude Code's status line")


def run(context: Context, args: Flags) -> agent_flags.Wiring:
    repository = agent_flags.repository(context, args)
    hosts = [AGENTS[name](repository) for name in dict.fromkeys(args.agent)]
    _refuse_bad_usage(args, hosts)
    plans = []
    for host in hosts:
        plans += _plans(context, args, host)
    instructions = None
    if args.block:
        instructions = TextFile(Path(context.folder, args.block))
        block.add(instructions, for_a_team=bool(repository))
    if args.mcp:
        install.check_mcp_starts()
    notes = _about_starting(context) if plans else []
    return agent_flags.carry_out(plans, instructions, notes)


def _refuse_bad_usage(args: Flags, hosts: list[Settings]) -> None:
    needs_an_agent = args.mcp or args.allow or not args.block
    if needs_an_agent and not hosts:
        raise UsageError("no agent was named", fix=f"pass --agent {'|'.join(AGENTS)}, or --block for any other")
    if args.statusline and not any(host.has_statusline for host in hosts):
        raise UsageError("only Claude Code has a status line", fix="add --agent claude-code")
    if args.scope == "project" and (args.mcp or args.statusline):
        raise UsageError("--mcp and --statusline name a path on this machine", fix="pass them without --scope project")


def _plans(context: Context, args: Flags, host: Settings) -> list[install.Plan]:
    if not host.repository:
        wishes = install.Wishes(mcp=args.mcp, statusline=args.statusline, allow=args.allow or _offer_rules(host))
        return [install.installing(host, context.store, Path(context.place.root or context.folder), wishes)]
    plans = [install.installing_for_a_team(host)]
    if args.allow:
        plans.append(install.allowing_only(AGENTS[host.name](), args.allow))
        plans[-1].notes.append("Allow rules go in your own settings: a repository grants nothing.")
    return plans


def _offer_rules(host: Settings) -> allowing.Level | None:
    """On a terminal, asks whether to write allow rules. Anything but a clear yes is a no."""
    is_on_a_terminal = sys.stdin is not None and sys.stdin.isatty()
    if not is_on_a_terminal or not install.asks_before_lookups(host):
        return None
    print(f"{host.title} asks before each precedent command. Let it run these without asking?", file=sys.stderr)
    print(f"  reads  {', '.join(allowing.READS)}\n  all    also {', '.join(allowing.RECORDING)}", file=sys.stderr)
    print("reads, all or no [no]: ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline().strip().casefold()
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


def render(result: agent_flags.Wiring) -> str:
    done = "Installed. It takes effect in the next session; `precedent doctor` tests it."
    return agent_flags.render(result, done, "Already installed; nothing changed.")
