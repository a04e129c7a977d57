"""`sync`: exchanges operations with the user's other machines, through a git remote."""

from precedent_cli.commands.support import terminal
from precedent_cli.commands.support.command import Command, Output, option, switch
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

_COUNTS = ("received", "sent", "erased_here", "erased_there")
_LOGIN_DROPPED = (
    "the login in the address was neither used nor saved: git's credential helper or an ssh key supplies it"
)


class SyncCommand(Command):
    HELP = "Exchange the store with your other machines, through a private git repository"
    EXAMPLE = "precedent sync --remote git@example.com:me/decisions.git"

    remote: str | None = option("remember this repository, then sync", metavar="URL")
    dry_run: bool = switch("show what would travel, and change nothing")
    background: str | None = option("also sync when a session starts and ends", choices=("on", "off"))
    git_hooks: str | None = option("whether your own pre-push hook runs (default: on)", choices=("on", "off"))
    forget: bool = switch("stop syncing this machine; no record is deleted")

    def run(self, context: Context) -> Output:
        self._refuse_contradiction()
        settings = context.settings
        given = self.remote and address.from_anywhere(self.remote)
        remote = address.without_credentials(given) if given else settings.get(REMOTE)
        notes = [_LOGIN_DROPPED] if given and given != remote else []
        data = {"remote": remote, "dry_run": self.dry_run, "synced": False, **dict.fromkeys(_COUNTS, 0), "notes": notes}
        if self.forget:
            for name in (BACKGROUND, REMOTE, FAILING_SINCE, WITHOUT_HOOKS):
                settings.set(name, None)
            return Output(data | {"remote": None, "background": False}, "This machine does not sync.")
        if not remote and self.background != "off":
            raise UserError("no remote is set", fix="make a private git repository, then run `sync --remote URL`")
        if given and remote != settings.get(REMOTE):
            _refuse_a_shared_repository(context, remote)
        if given and not self.dry_run and not settings.get(REMOTE):  # one that works is replaced only by one that works
            settings.set(REMOTE, remote)
        if self.git_hooks:
            settings.set(WITHOUT_HOOKS, self.git_hooks == "off" or None)
        if self.background:
            settings.set(BACKGROUND, self.background == "on" or None)
        data["background"] = bool(settings.get(BACKGROUND))
        if self.background and not given:
            state = "on: it runs when a session starts and ends" if data["background"] else "off"
            return Output(data, f"Background sync is {state}." if remote else "This machine does not sync.")
        sync = _sync(context, remote, notes, dry_run=self.dry_run)
        data |= {"synced": not self.dry_run} | {name: getattr(sync, name) for name in _COUNTS}
        return Output(data, *self._rows(sync, line(remote)), *(f"note: {note}" for note in notes))

    def _refuse_contradiction(self) -> None:
        if self.forget and any((self.remote, self.background, self.git_hooks, self.dry_run)):
            raise UsageError("--forget takes no other flag", fix="run it alone")
        if self.dry_run and (self.background or self.git_hooks):
            raise UsageError("--dry-run changes no setting", fix="leave out --background and --git-hooks")

    def _rows(self, sync: Sync, remote: str) -> list[str]:
        got, sent, erased = ("Would receive", "send", "Would erase") if self.dry_run else ("Received", "sent", "Erased")
        rows = [f"Up to date with {remote}"]
        if sync.received or sync.sent:
            rows = [f"{got} {sync.received} and {sent} {sync.sent} operation(s), with {remote}"]
        if sync.erased_here:
            rows.append(f"{erased} {sync.erased_here} purged operation(s) from this store")
        if count := sync.erased_there:
            rows.append(
                f"{erased} {count} purged operation(s) from the remote's files; its git history still holds them"
            )
        return rows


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
    may_ask = terminal.can_ask()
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
