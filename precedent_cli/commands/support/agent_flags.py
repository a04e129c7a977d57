"""The flags and the result that `install` and `uninstall` share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Literal, TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.hosts.documents import TextFile
from precedent_cli.project.context import Context
from precedent_cli.setup import install


class AgentFlags(parsing.CommonFlags):
    agent: list[str]
    block: str | None
    scope: Literal["user", "project"] | None


class Wiring(TypedDict):
    agents: list[str]
    changed: list[str]
    notes: list[str]


def add(parser: ArgumentParser, agent_help: str, block_help: str) -> None:
    parser.add_argument("--agent", action="append", choices=list(AGENTS), default=[], help=agent_help)
    about = "user (default): your own settings, for every project; project: this repository's, for its team"
    parser.add_argument("--scope", choices=("user", "project"), help=about)
    parser.add_argument(
        "--block", nargs="?", const="AGENTS.md", metavar="FILE", help=f"{block_help} (default: AGENTS.md)"
    )


def repository(context: Context, args: AgentFlags) -> Path | None:
    """The repository whose settings are meant, or None for the user's own."""
    if args.project and not (args.scope or args.block):
        fix = "add --scope project for the repository's settings, or --scope user for your own"
        raise UsageError("--project alone does not say whose settings to change", fix=fix)
    if args.scope != "project":
        return None
    root = Path(context.place.root or context.folder)
    if root == Path.home().resolve():
        raise UsageError("the settings in the home folder are your own", fix="run this in a repository")
    return root


def carry_out(plans: list[install.Plan], instructions: TextFile | None, notes: list[str]) -> Wiring:
    changed = []
    host_notes = []
    for plan in plans:
        changed += plan.carry_out()
        host_notes += plan.notes
    if instructions and instructions.save():
        changed.append(instructions.path)
    return {
        "agents": list(dict.fromkeys(plan.host.name for plan in plans)),
        "changed": [str(path) for path in changed],
        "notes": host_notes + notes,
    }


def render(result: Wiring, done: str, unchanged: str) -> str:
    changes = [f"  changed {path}" for path in result["changed"]]
    return "\n".join([done if changes else unchanged, *changes, *result["notes"]])
