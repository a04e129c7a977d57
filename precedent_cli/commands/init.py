"""`init`: makes or moves the store, sets up one repository, or starts sharing its decisions."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import TypedDict, final

from precedent_cli.commands import observe
from precedent_cli.commands.support import agent_flags, parsing
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.project.context import Context
from precedent_cli.setup import install
from precedent_cli.store import moving
from precedent_cli.store.journal import Journal
from precedent_cli.team import sharing

HELP = "Create or move the store; with --yes, set up this repository"
EXAMPLE = "precedent init ~/Dropbox/precedent"


class Flags(parsing.CommonFlags):
    location: str | None
    shared: bool
    dry_run: bool
    yes: bool
    agent: list[str]


Placed = TypedDict("Placed", {"store": str, "from": str | None, "old_copy_kept": bool, "_named_by": str | None})


@final
class Started(TypedDict):
    store: str
    observed: observe.Observed
    wiring: agent_flags.Wiring


def add_arguments(parser: ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    where = "move the store here; a store that is already here is joined"
    choice.add_argument("location", nargs="?", type=parsing.text, metavar="LOCATION", help=where)
    sharing = "also keep this project's decisions as ADR files in its repository"
    choice.add_argument("--shared", action="store_true", help=sharing)
    about = "track this repository's dependencies, and wire your agents into it"
    choice.add_argument("--yes", "-y", action="store_true", help=about)
    about = "with --yes, the agent to wire (default: those that you have used)"
    parser.add_argument("--agent", action="append", choices=list(AGENTS), default=[], help=about)
    parser.add_argument("--dry-run", action="store_true", help="with --shared, only show what it would write or change")


def run(context: Context, args: Flags) -> Placed | Started | sharing.Sharing:
    if args.agent and not args.yes:
        raise UsageError("--agent goes with --yes", fix="add --yes, or run `install`")
    if args.shared:
        return _share(context, args)
    if args.dry_run:
        raise UsageError("--dry-run goes with --shared", fix="add --shared, or leave it out")
    if args.yes:
        return _start(context, args)
    location = context.store
    if args.location:
        location = os.path.realpath(os.path.expanduser(args.location))
    new = Journal(location)
    result: Placed = {"store": new.store, "from": None, "old_copy_kept": False, "_named_by": None}
    if new.store == context.store:
        moving.create(new)
    elif named_by := _named_by(args):
        moving.copy(context.journal, new)
        result |= {"from": context.store, "old_copy_kept": True, "_named_by": named_by}
    else:
        result |= {"from": context.store, "old_copy_kept": moving.move(context.journal, new)}
    return result


def _start(context: Context, args: Flags) -> Started:
    """Sets everything up for `--yes`.

    The agents' settings are read first, so that a broken one stops it before anything has changed.
    """
    root = context.place.root
    if not root or Path(root) == Path.home().resolve():
        raise UserError("--yes sets up a repository, and this folder is in none", fix="run it in one, or run `install`")
    plans, notes = install.starting(Path(root), args.agent)
    observed = observe.run(context, parsing.parse("observe", []))
    if plans and (cause := install.try_start("--version")):
        notes.append(f"The launcher is not ready, and will try again when a session starts: {cause}")
    return {"store": context.store, "observed": observed, "wiring": agent_flags.carry_out(plans, None, notes)}


def _share(context: Context, args: Flags) -> sharing.Sharing:
    """Makes the project a shared one. On a terminal, it asks before it changes a file that the team wrote."""
    is_on_a_terminal = sys.stdin is not None and sys.stdin.isatty()
    if is_on_a_terminal and not args.dry_run:
        changes = sharing.describe_changes(sharing.start(context, dry_run=True))
        if changes:
            print(*changes, "Make these changes? [y/N] ", sep="\n", end="", file=sys.stderr, flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise UserError("nothing was changed", fix="`amend` the record first, or run this again and answer y")
    return sharing.start(context, dry_run=args.dry_run)


def _named_by(args: Flags) -> str | None:
    """The flag or variable that names the store, if any. It would go on naming the old folder after a move."""
    if args.home:
        return "--home"
    return "PRECEDENT_HOME" if os.environ.get("PRECEDENT_HOME") else None


def _render_start(result: Started) -> str:
    wiring = result["wiring"]
    done = f"Wired {', '.join(wiring['agents'])} into this repository. It takes effect in the next session."
    rows = [f"The store is {result['store']}", observe.render(result["observed"])]
    rows.append(agent_flags.render(wiring, done, "No wiring needed a change."))
    return "\n".join([*rows, "next: `precedent scan .` proposes tags, and finds what this repository has settled"])


def render(result: Placed | Started | sharing.Sharing) -> str:
    if "from" not in result:
        if "wiring" in result:
            return _render_start(result)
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
