"""`on`: undoes `off`."""

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.switching import Switched, switch
from precedent_cli.project.context import Context

HELP = "Let the hooks speak in this project again"
EXAMPLE = "precedent on"


Flags = parsing.CommonFlags


def add_arguments(parser: ArgumentParser) -> None:
    """It has only the common flags."""


def run(context: Context, args: Flags) -> Switched:
    return switch(context, on=True)


def render(result: Switched) -> str:
    when = "now" if result["changed"] else "already"
    return f"precedent is {when} on in {result['project']}."
