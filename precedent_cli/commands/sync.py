"""`sync`: exchanges operations with the user's other machines, through a git remote."""

import sys
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.project_keys import folder_of, remote_key
from precedent_cli.core.text import line, shell_word
from precedent_cli.identity.lineage import stored_spellings
from precedent_cli.project.context import Context
from precedent_cli.store import queries
from precedent_cli.store.sync import address
from precedent_cli.store.sync import settings as sync_settings
from precedent_cli.store.sync.git import StoppedByHook
from precedent_cli.store.sync.run import Sync
from precedent_cli.store.sync.settings import BACKGROUND, FAILING_SINCE, REMOTE, WITHOUT_HOOKS

HELP = "Exchange the store with your other machines, through a private git repository"
EXAMPLE = "precedent sync --remote git@example.com:me/decisions.git"

_LOGIN_DROPPED = (
    "the login in the address was neither used nor saved: git's credential helper or an ssh key supplies it"
)


class Flags(parsing.CommonFlags):
    remote: str | None
    dry_run: bool
    background: str | None
    git_hooks: str | None
    forget: bool


class Synced(TypedDict):
    remote: str | None
    dry_run: bool
    synced: bool
    received: int
    sent: int
    erased_here: int
    erased_there: int
    notes: list[str]
    background: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remote", type=parsing.text, metavar="URL", help="remember this repository, then sync")
    parser.add_argument("--dry-run", action="store_true", help="show what would travel, and change nothing")
    parser.add_argument("--background", choices=("on", "off"), help="also sync when a session starts and ends")
    parser.add_argument("--git-hooks", choices=("on", "off"), help="whether your own pre-push hook runs (default: on)")
    parser.add_argument("--forget", action="store_true", help="stop syncing this machine; no record is deleted")


def run(context: Context, args: Flags) -> Synced:
    _refuse_contradiction(args)
    settings = context.settings
    given = args.remote and address.from_anywhere(args.remote)
    remote = address.without_credentials(given) if given else settings.get(REMOTE)
    result: Synced = {
        "remote": remote,
        "dry_run": args.dry_run,
        "synced": False,
        "received": 0,
        "sent": 0,
        "erased_here": 0,
        "erased_there": 0,
        "notes": [_LOGIN_DROPPED] if given and given != remote else [],
        "background": False,
    }
    if args.forget:
        for name in (BACKGROUND, REMOTE, FAILING_SINCE, WITHOUT_HOOKS):
            settings.set(name, None)
        return {**result, "remote": None}
    if not remote and args.background != "off":
        raise UserError("no remote is set", fix="make a private git repository, then run `sync --remote URL`")
    if given and remote != settings.get(REMOTE):
        _refuse_a_shared_repository(context, remote)
    if given and not args.dry_run and not settings.get(REMOTE):  # one that works is replaced only by one that works
        settings.set(REMOTE, remote)
    if args.git_hooks:
        settings.set(WITHOUT_HOOKS, args.git_hooks == "off" or None)
    if args.background:
        settings.set(BACKGROUND, args.background == "on" or None)
    if given or not args.background:
        sync = _sync(context, remote, result["notes"], dry_run=args.dry_run)
        result["synced"] = not args.dry_run
        result["received"] = sync.received
        result["sent"] = sync.sent
        result["erased_here"] = sync.erased_here
        result["erased_there"] = sync.erased_there
    return {**result, "background": bool(settings.get(BACKGROUND))}


def _refuse_contradiction(args: Flags) -> None:
    if args.forget and any((args.remote, args.background, args.git_hooks, args.dry_run)):
        raise UsageError("--forget takes no other flag", fix="run it alone")
    if args.dry_run and (args.background or args.git_hooks):
        raise UsageError("--dry-run changes no setting", fix="leave out --background and --git-hooks")


def _refuse_a_shared_repository(context: Context, remote: str) -> None:
    """Everyone who can read a client's repository could read the journal there, with all other clients' words."""
    key = remote_key(remote)
    if folder_of(key):
        return
    with context.reading() as view:
        if not stored_spellings(view.graph, view.vocabulary, key):
            return
        owner = view.owners.of(key)
        holds_others = any(view.owners.of(each["key"]) != owner for each in queries.stored_projects(view.graph))
        if holds_others and view.gate.kind(owner) != "mine":
            cause = f"{line(remote)} is a project's own repository, and would get the words of all your other projects"
            raise UserError(cause, fix=f"use an empty private repository, or say `owner {shell_word(owner)} mine`")


def _sync(context: Context, remote: str, notes: list[str], *, dry_run: bool) -> Sync:
    settings = context.settings
    saved_remote = settings.get(REMOTE)
    may_ask = sys.stdin is not None and sys.stdin.isatty()
    sync = Sync(context.journal, remote, may_ask=may_ask, run_hooks=not settings.get(WITHOUT_HOOKS), dry_run=dry_run)
    try:
        sync.run()
    except UserError as error:
        advice = [*notes, "nothing is lost"]
        if not isinstance(error, StoppedByHook):
            advice[-1] += ": check the address and your access, then run `sync` again"
        if saved_remote and saved_remote != remote:
            advice.append(f"this machine still syncs with {line(saved_remote)}")
        elif not dry_run:
            sync_settings.note_outcome(settings, failed=True)
        raise UserError(f"could not sync with {line(remote)}: {error}", fix="; ".join(advice)) from None
    if not dry_run:
        sync_settings.note_outcome(settings, failed=False)
        if remote != saved_remote:
            settings.set(REMOTE, remote)
    return sync


def render(result: Synced) -> str:
    if not result["remote"]:
        return "This machine does not sync."
    if not (result["synced"] or result["dry_run"]):
        if result["background"]:
            return "Background sync is on: it runs when a session starts and ends."
        return "Background sync is off."
    return "\n".join([_summary(result), *_erasures(result), *(f"note: {note}" for note in result["notes"])])


def _summary(result: Synced) -> str:
    remote, received, sent = line(result["remote"]), result["received"], result["sent"]
    if not (received or sent):
        return f"Up to date with {remote}"
    if result["dry_run"]:
        return f"Would receive {received} and send {sent} operation(s), with {remote}"
    return f"Received {received} and sent {sent} operation(s), with {remote}"


def _erasures(result: Synced) -> list[str]:
    verb = "Would erase" if result["dry_run"] else "Erased"
    rows = []
    if count := result["erased_here"]:
        rows.append(f"{verb} {count} purged operation(s) from this store")
    if count := result["erased_there"]:
        rows.append(f"{verb} {count} purged operation(s) from the remote's files; its git history still holds them")
    return rows
