"""`guard`: whether the hooks only warn of an act against a decision, or pause it once."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import operations
from precedent_cli.project.context import Context

HELP = "Warn of an act against a decision, or pause it once"
EXAMPLE = "precedent guard pause"

_EFFECTS = {
    "warn": "the agent is told the reason, and no call is refused.",
    "pause": "a call that uses what is rejected, forbidden or regretted is refused once, with the reason.",
}


class Flags(parsing.CommonFlags):
    mode: str | None


class GuardMode(TypedDict):
    project: str
    mode: str
    changed: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("mode", nargs="?", type=str.lower, choices=tuple(_EFFECTS), help="leave it out to see the mode")


def run(context: Context, args: Flags) -> GuardMode:
    """A module follows the project that contains it until it is given a mode of its own."""
    with context.writing() if args.mode else context.reading() as view:
        mode = "pause" if view.setting("guard") == "pause" else "warn"
        changed = args.mode not in (None, mode)
        if changed:
            view.append(operations.setting(view.project["key"], "guard", args.mode))
        return {"project": view.project["name"], "mode": args.mode or mode, "changed": changed}


def render(result: GuardMode) -> str:
    now = "now " if result["changed"] else ""
    return f"The guard in {result['project']} is {now}set to {result['mode']}: {_EFFECTS[result['mode']]}"
