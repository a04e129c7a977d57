"""`off`: silences precedent in one project."""

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.switching import Switched, switch
from precedent_cli.project.context import Context

HELP = "Silence the hooks and the sweep in this project"
EXAMPLE = "precedent off"


Flags = parsing.CommonFlags


def add_arguments(parser: ArgumentParser) -> None:
    """It has only the common flags."""


def run(context: Context, args: Flags) -> Switched:
    return switch(context, on=False)


def render(result: Switched) -> str:
    when = "now" if result["changed"] else "already"
    return (
        f"precedent is {when} off in {result['project']}: no brief, no warnings "
        "and no sweep. Its decisions are kept and still count elsewhere, and commands still answer. `on` undoes this."
        "\nTo keep its decisions out of other projects, use `confidential on`."
    )
