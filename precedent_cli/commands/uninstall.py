"""`uninstall`: takes out what `install` put in. The store stays."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from precedent_cli.commands import agent_flags
from precedent_cli.context import Context
from precedent_cli.hosts import block, wiring
from precedent_cli.hosts.documents import TextFile
from precedent_cli.model import Result

HELP = "Remove what `install` added, and keep your decisions"
EXAMPLE = "precedent uninstall --agent codex"


def add_arguments(parser: ArgumentParser) -> None:
    agent_flags.add(parser, "the agent to remove it from (default: all)", "take the instructions out of this file")


def run(context: Context, args: Namespace) -> Result:
    names = args.agent if args.agent or args.block else wiring.HOSTS
    plans = [wiring.uninstalling(wiring.HOSTS[name](), context.store) for name in dict.fromkeys(names)]
    instructions = TextFile(Path(context.folder, args.block)) if args.block else None
    if instructions:
        block.remove(instructions)
    return agent_flags.carry_out(plans, instructions, []) | {"store": context.store}


def render(result: Result) -> str:
    return agent_flags.render(result, f"Uninstalled. Your decisions stay in {result['store']}", "Nothing to remove.")
