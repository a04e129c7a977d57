"""`init`: makes the store, moves it, or starts sharing a project's decisions."""

import os
import sys
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.features.team import sharing
from precedent_cli.project.context import Context
from precedent_cli.store import moving
from precedent_cli.store.journal import Journal

HELP = "Create the store, or move it to another folder"
EXAMPLE = "precedent init ~/Dropbox/precedent"


class Flags(parsing.CommonFlags):
    location: str | None
    shared: bool
    dry_run: bool


Placed = TypedDict("Placed", {"store": str, "from": str | None, "old_copy_kept": bool, "_named_by": str | None})


def add_arguments(parser: ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    where = "move the store here; a store that is already here is joined"
    choice.add_argument("location", nargs="?", type=parsing.text, metavar="LOCATION", help=where)
    sharing = "also keep this project's decisions as ADR files in its repository"
    choice.add_argument("--shared", action="store_true", help=sharing)
    parser.add_argument("--dry-run", action="store_true", help="with --shared, only show what it would write or change")


def run(context: Context, args: Flags) -> Placed | sharing.Sharing:
    if args.shared:
        return _share(context, args)
    if args.dry_run:
        raise UsageError("--dry-run goes with --shared", fix="add --shared, or leave it out")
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


def _share(context: Context, args: Flags) -> sharing.Sharing:
    """On a terminal, asks before it changes a file that the team wrote."""
    is_on_a_terminal = sys.stdin is not None and sys.stdin.isatty()
    if is_on_a_terminal and not args.dry_run:
        changes = sharing.describe_changes(sharing.start(context, dry_run=True))
        if changes:
            print(*changes, "Make these changes? [y/N] ", sep="\n", end="", file=sys.stderr, flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise UserError("nothing was changed", fix="`amend` the record first, or run this again and answer y")
    return sharing.start(context, dry_run=args.dry_run)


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
