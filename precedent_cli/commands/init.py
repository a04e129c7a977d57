"""`init`: makes the store, moves it, or starts sharing a project's decisions."""

import os
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.features.team import sharing
from precedent_cli.project.context import Context
from precedent_cli.store import moving
from precedent_cli.store.journal import Journal

HELP = "Create the store, or move it to another folder"
EXAMPLE = "precedent init ~/Dropbox/precedent"


class Flags(parsing.CommonFlags):
    location: str | None
    shared: bool


Placed = TypedDict("Placed", {"store": str, "from": str | None, "old_copy_kept": bool, "_named_by": str | None})


def add_arguments(parser: ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    where = "move the store here; a store that is already here is joined"
    choice.add_argument("location", nargs="?", type=parsing.text, metavar="LOCATION", help=where)
    sharing = "also keep this project's decisions as ADR files in its repository"
    choice.add_argument("--shared", action="store_true", help=sharing)


def run(context: Context, args: Flags) -> Placed | sharing.Sharing:
    if args.shared:
        return sharing.start(context)
    new = Journal(os.path.realpath(os.path.expanduser(args.location)) if args.location else context.store)
    result: Placed = {"store": new.store, "from": None, "old_copy_kept": False, "_named_by": None}
    if new.store == context.store:
        moving.create(new)
    elif named_by := _named_by(args):
        moving.copy(context.journal, new)
        result |= {"from": context.store, "old_copy_kept": True, "_named_by": named_by}
    else:
        result |= {"from": context.store, "old_copy_kept": moving.move(context.journal, new)}
    return result


def _named_by(args: Flags) -> str | None:
    """These outrank the place that `init` remembers, so they would go on naming the old folder."""
    if args.home:
        return "--home"
    return "PRECEDENT_HOME" if os.environ.get("PRECEDENT_HOME") else None


def render(result: Placed | sharing.Sharing) -> str:
    if "from" not in result:
        return sharing.describe(result)
    if not result["from"]:
        return f"The store is {result['store']}"
    old_journal = os.path.join(result["from"], "journal")
    if result["_named_by"]:
        return (
            f"Copied the store to {result['store']}\n"
            f"{result['_named_by']} still names the old one. Point it at the new folder, then delete {old_journal}"
        )
    rows = [f"Moved the store to {result['store']}"]
    if result["old_copy_kept"]:
        rows.append(f"Other machines wrote to {old_journal}, so it stays. Delete it once none of them uses it.")
    return "\n".join([*rows, "If your agent has a sandbox, run `precedent install` again to open it."])
