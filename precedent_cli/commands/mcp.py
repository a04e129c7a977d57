"""`mcp`: serves the loop's commands to any MCP client, over stdin and stdout."""

import os
from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.project.context import Context
from precedent_cli.setup.extras import require

HELP = "Run an MCP server on stdio"
EXAMPLE = "precedent mcp"


Flags = parsing.CommonFlags


def add_arguments(parser: ArgumentParser) -> None:
    """The common flags are all that it takes."""


def run(context: Context, args: Flags) -> dict[str, object]:
    require("mcp", "mcp")
    from precedent_cli.mcp.server import serve

    # Left to each call, an unnamed store is found again after `init` has moved it.
    home = context.store if args.home or os.environ.get("PRECEDENT_HOME") else None
    os.chdir(context.folder)
    serve(home)
    return {}


def render(result: dict[str, object]) -> str:
    return ""
