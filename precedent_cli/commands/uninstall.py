"""`uninstall`: takes out what `install` put in. The store stays."""

from argparse import ArgumentParser
from pathlib import Path

from precedent_cli.commands.support import agent_flags
from precedent_cli.features.setup import block, install
from precedent_cli.hosts.documents import TextFile
from precedent_cli.project.context import Context

HELP = "Remove what `install` added, and keep your decisions"
EXAMPLE = "precedent uninstall --agent codex"


Flags = agent_flags.AgentFlags


class Uninstalled(agent_flags.Wiring):
    store: str


def add_arguments(parser: ArgumentParser) -> None:
    agent_flags.add(parser, "the agent to remove it from (default: all)", "take the instructions out of this file")


def run(context: Context, args: Flags) -> Uninstalled:
    names = args.agent if args.agent or args.block else install.HOSTS
    plans = [install.uninstalling(install.HOSTS[name](), context.store) for name in dict.fromkeys(names)]
    instructions = TextFile(Path(context.folder, args.block)) if args.block else None
    if instructions:
        block.remove(instructions)
    return {**agent_flags.carry_out(plans, instructions, []), "store": context.store}


def render(result: Uninstalled) -> str:
    return agent_flags.render(result, f"Uninstalled. Your decisions stay in {result['store']}", "Nothing to remove.")
