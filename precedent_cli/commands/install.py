"""`install`: user-wide wiring, without a marketplace or ACR."""

from argparse import ArgumentParser
from pathlib import Path

from precedent_cli.commands.support import agent_flags
from precedent_cli.core.errors import UsageError
from precedent_cli.features.setup import block, install
from precedent_cli.hosts.documents import TextFile
from precedent_cli.project.context import Context
from precedent_cli.system import locations

HELP = "Wire the hooks and skills into Claude Code, Codex or Cursor, for every project"
EXAMPLE = "precedent install --agent claude-code"


class Flags(agent_flags.AgentFlags):
    mcp: bool
    statusline: bool


def add_arguments(parser: ArgumentParser) -> None:
    agent_flags.add(parser, "the agent to install in", "for an agent with no hooks: put instructions in this file")
    parser.add_argument("--mcp", action="store_true", help="register the MCP server; Codex's sandbox then stays as is")
    parser.add_argument("--statusline", action="store_true", help="show the badge in Claude Code's status line")


def run(context: Context, args: Flags) -> agent_flags.Wiring:
    if not args.agent and (args.mcp or not args.block):
        raise UsageError("no agent was named", fix=f"pass --agent {'|'.join(install.HOSTS)}, or --block for any other")
    if args.statusline and "claude-code" not in args.agent:
        raise UsageError("only Claude Code has a status line", fix="add --agent claude-code")
    hosts = [install.HOSTS[name]() for name in dict.fromkeys(args.agent)]
    plans = [install.installing(host, context.store, mcp=args.mcp, statusline=args.statusline) for host in hosts]
    instructions = TextFile(Path(context.folder, args.block)) if args.block else None
    if instructions:
        block.add(instructions)
    if args.mcp:
        install.check_mcp_starts()
    notes = _about_starting(context) if plans else []
    return agent_flags.carry_out(plans, instructions, notes)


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
