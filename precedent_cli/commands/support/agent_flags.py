"""The flags and the result that `install` and `uninstall` share."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.features.setup import install
from precedent_cli.hosts.documents import TextFile


class AgentFlags(parsing.CommonFlags):
    agent: list[str]
    block: str | None


class Wiring(TypedDict):
    agents: list[str]
    changed: list[str]
    notes: list[str]


def add(parser: ArgumentParser, agent_help: str, block_help: str) -> None:
    parser.add_argument("--agent", action="append", choices=list(install.HOSTS), default=[], help=agent_help)
    parser.add_argument(
        "--block", nargs="?", const="AGENTS.md", metavar="FILE", help=f"{block_help} (default: AGENTS.md)"
    )


def carry_out(plans: list[install.Plan], instructions: TextFile | None, notes: list[str]) -> Wiring:
    changed = [path for plan in plans for path in plan.carry_out()]
    if instructions and instructions.save():
        changed.append(instructions.path)
    return {
        "agents": [plan.host.name for plan in plans],
        "changed": [str(path) for path in changed],
        "notes": [*(note for plan in plans for note in plan.notes), *notes],
    }


def render(result: Wiring, done: str, unchanged: str) -> str:
    changes = [f"  changed {path}" for path in result["changed"]]
    return "\n".join([done if changes else unchanged, *changes, *result["notes"]])
