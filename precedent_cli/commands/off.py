"""`off`: silences precedent in one project."""

from argparse import ArgumentParser, Namespace

from precedent_cli.commands.switching import switch
from precedent_cli.context import Context
from precedent_cli.model import Result

HELP = "Silence the hooks and the sweep in this project"
EXAMPLE = "precedent off"


def add_arguments(parser: ArgumentParser) -> None:
    """It has only the common flags."""


def run(context: Context, args: Namespace) -> Result:
    return switch(context, on=False)


def render(result: Result) -> str:
    return (
        f"precedent is {'now' if result['changed'] else 'already'} off in {result['project']}: no brief, no warnings "
        "and no sweep. Its decisions are kept and still count elsewhere, and commands still answer. `on` undoes this."
    )
