"""`purge`: erases a record for good."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import line
from precedent_cli.project.context import Context
from precedent_cli.upkeep import purging

HELP = "Erase a record's text from the store and its caches"
EXAMPLE = "precedent purge k7m2 --yes"


class Flags(parsing.CommonFlags):
    id: str
    yes: bool


class Purged(TypedDict):
    id: str
    still_held: list[str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=parsing.text, metavar="ID", help="a decision, regret or principle")
    parser.add_argument("--yes", action="store_true", help="confirm: this cannot be undone")


def run(context: Context, args: Flags) -> Purged:
    if not args.yes:
        raise UsageError("purge cannot be undone", fix="add --yes, or use `retract`, which keeps the text")
    purged_id, still_held = purging.purge(context, args.id)
    return {"id": purged_id, "still_held": still_held}


def render(result: Purged) -> str:
    exceptions = ", except as listed" if result["still_held"] else ""
    rows = [f"Purged {line(result['id'])}: its text is gone from this store and its caches{exceptions}."]
    rows += [f"still held: {note}" for note in result["still_held"]]
    return "\n".join([*rows, "Backups, exports, git history and agents' transcripts that hold a copy are not touched."])
