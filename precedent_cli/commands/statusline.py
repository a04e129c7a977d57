"""`statusline`: the badge in Claude Code's status line. It is drawn often, so it never waits and never fails."""

import json
import os
import sys
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UserError
from precedent_cli.core.stances import BINDING
from precedent_cli.project.context import Context


class Badge(TypedDict):
    state: str  # on, off or unavailable
    decisions: int
    drafts: int


HELP = "Print the [PRECEDENT] badge for Claude Code's status line"
EXAMPLE = "precedent statusline"
MOST_INPUT_BYTES = 1_000_000


Flags = parsing.CommonFlags


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own: the folder comes from the host's JSON on stdin."""


def run(context: Context, args: Flags) -> Badge:
    folder = context.folder if args.project else _host_folder() or context.folder
    try:
        with Context(context.store, folder, in_hook=True).reading() as view:
            standings = [headline.standing for headline in view.lineage_headlines()]
            state = "off" if view.setting("off") else "on"
    except (UserError, OSError):
        standings, state = [], "unavailable"
    in_force = sum(standing in BINDING for standing in standings)
    return {"state": state, "decisions": in_force, "drafts": standings.count("proposed")}


def _host_folder() -> str | None:
    try:
        payload = json.loads("{}" if sys.stdin.isatty() else sys.stdin.buffer.read(MOST_INPUT_BYTES).decode())
        folder = payload.get("workspace", {}).get("current_dir") or payload.get("cwd")
    except (AttributeError, ValueError):
        return None
    return folder if isinstance(folder, str) and os.path.isdir(folder) else None


def render(result: Badge) -> str:
    if result["state"] != "on":
        return f"[PRECEDENT] {result['state']}"
    counts = {"decided": result["decisions"], "to review": result["drafts"]}
    return f"[PRECEDENT] {', '.join(f'{count} {what}' for what, count in counts.items() if count)}".rstrip()
