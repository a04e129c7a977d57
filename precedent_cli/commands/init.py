"""`init`: makes the store."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from precedent_cli.context import Context
    from precedent_cli.model import Result

HELP = "Create the store"
EXAMPLE = "precedent init"


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(context: Context, args: Namespace) -> Result:
    context.journal.lock().release()
    return {"store": context.store}


def render(result: Result) -> str:
    return f"The store is {result['store']}"
