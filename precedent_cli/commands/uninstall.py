"""`uninstall`: takes out what `install` put in. The store stays."""

from argparse import ArgumentParser
from pathlib import Path

from precedent_cli.commands.support import agent_flags
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.hosts.documents import TextFile
from precedent_cli.project.context import Context
from precedent_cli.setup import block, install

HELP = "Remove what `install` added, and keep your decisions"
EXAMPLE = "precedent uninstall --agent codex"


Flags = agent_flags.AgentFlags


class Uninstalled(agent_flags.Wiring):
    store: str


def add_arguments(parser: ArgumentParser) -> None:
    agent_flags.add(parser, "the agent to remove it from (default: all)", "take the instructions out of this file")


def run(context: Context, args: Flags) -> Uninstalled:
    repository = agent_flags.repository(context, args)
    everywhere = not args.agent and not args.block
    agents = AGENTS if everywhere else dict.fromkeys(args.agent)
    plans = [install.uninstalling(AGENTS[name](repository)) for name in agents]
    instructions = None
    if args.block:
        instructions = TextFile(Path(context.folder, args.block))
        block.remove(instructions)
    done = agent_flags.carry_out(plans, instructions, [])
    if plans and not repository:
        done["changed"] += map(str, install.remove_fixed_path(even_for_teams=everywhere))
    return {**done, "store": context.store}


def render(result: Uninstalled) -> str:
    return agent_flags.render(result, f"Uninstalled. Your decisions stay in {result['store']}", "Nothing to remove.")
