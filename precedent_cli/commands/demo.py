"""`demo`: shows the main loop."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.project.context import Context
from precedent_cli.setup import demo

HELP = "Show the loop on a throwaway store"
EXAMPLE = "precedent demo"


Flags = parsing.CommonFlags


class Played(TypedDict):
    steps: list[demo.Step]


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(context: Context, args: Flags) -> Played:
    return {"steps": demo.play()}


def render(result: Played) -> str:
    steps = []
    for step in result["steps"]:
        steps.append(f"# {step['about']}\n{step['project']}$ {step['command']}\n{step['output']}")
    return "\n\n".join([*steps, "# That store was a throwaway. Yours was not touched."])
