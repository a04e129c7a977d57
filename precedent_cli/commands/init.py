"""`init`: makes or moves the store, sets up one repository, or starts sharing its decisions."""

import os
from pathlib import Path

from precedent_cli.commands.install import carry_out
from precedent_cli.commands.observe import ObserveCommand
from precedent_cli.commands.support import terminal
from precedent_cli.commands.support.command import Command, Output, argument, repeated, switch
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.hosts.agents import AGENTS
from precedent_cli.project.context import Context
from precedent_cli.setup import install
from precedent_cli.store import moving
from precedent_cli.store.journal import Journal
from precedent_cli.team import sharing


class InitCommand(Command):
    HELP = "Create or move the store; with --yes, set up this repository"
    EXAMPLE = "precedent init ~/Dropbox/precedent"

    location: str | None = argument(
        "move the store here; a store that is already here is joined", nargs="?", metavar="LOCATION", group="mode"
    )
    shared: bool = switch("also keep this project's decisions as ADR files in its repository", group="mode")
    yes: bool = switch(
        "track this repository's dependencies, and wire your agents into it", group="mode", names=("--yes", "-y")
    )
    agent: list[str] = repeated(
        "with --yes, the agent to wire (default: those that you have used)", choices=list(AGENTS)
    )
    dry_run: bool = switch("with --shared, only show what it would write or change")

    def run(self, context: Context) -> Output:
        if self.agent and not self.yes:
            raise UsageError("--agent goes with --yes", fix="add --yes, or run `install`")
        if self.shared:
            shared = self._share(context)
            return Output(shared, sharing.describe(shared))
        if self.dry_run:
            raise UsageError("--dry-run goes with --shared", fix="add --shared, or leave it out")
        if self.yes:
            return self._start(context)
        return self._place(context)

    def _start(self, context: Context) -> Output:
        """Sets everything up for `--yes`.

        The agents' settings are read first, so that a broken one stops it before anything has changed.
        """
        root = context.place.root
        if not root or Path(root) == Path.home().resolve():
            raise UserError(
                "--yes sets up a repository, and this folder is in none", fix="run it in one, or run `install`"
            )
        plans, notes = install.starting(Path(root), self.agent)
        observed = ObserveCommand().run(context)
        if plans and (cause := install.try_start("--version")):
            notes.append(f"The launcher is not ready, and will try again when a session starts: {cause}")
        agents = ", ".join(dict.fromkeys(plan.host.name for plan in plans))
        done = f"Wired {agents} into this repository. It takes effect in the next session."
        wiring = carry_out(plans, None, notes, done, "No wiring needed a change.")
        data = {"store": context.store, "observed": observed.data, "wiring": wiring.data}
        step = "next: `precedent scan .` proposes tags, and finds what this repository has settled"
        return Output(data, f"The store is {context.store}", observed.text, wiring.text, step)

    def _share(self, context: Context) -> sharing.Sharing:
        """Makes the project a shared one. On a terminal, it asks before it changes a file that the team wrote."""
        if terminal.can_ask() and not self.dry_run:
            changes = sharing.describe_changes(sharing.start(context, dry_run=True))
            if changes and not terminal.agrees("\n".join([*changes, "Make these changes?"])):
                raise UserError("nothing was changed", fix="`amend` the record first, or run this again and answer y")
        return sharing.start(context, dry_run=self.dry_run)

    def _place(self, context: Context) -> Output:
        new = Journal(os.path.realpath(os.path.expanduser(self.location)) if self.location else context.store)
        if new.store == context.store:
            moving.create(new)
            return Output({"store": new.store, "from": None, "old_copy_kept": False}, f"The store is {new.store}")
        old_journal = os.path.join(context.store, "journal")
        if self.home or os.environ.get("PRECEDENT_HOME"):  # it would go on naming the old folder after a move
            moving.copy(context.journal, new)
            is_kept, named_by = True, "--home" if self.home else "PRECEDENT_HOME"
            rows = [f"Copied the store to {new.store}"]
            rows.append(f"{named_by} still names the old one. Point it at the new folder, then delete {old_journal}")
        else:
            rows = [f"Moved the store to {new.store}"]
            if is_kept := moving.move(context.journal, new):
                rows.append(f"Other machines wrote to {old_journal}, so it stays. Delete it once none of them uses it.")
            rows.append("If your agent has a sandbox, run `precedent install` again to open it.")
        return Output({"store": new.store, "from": context.store, "old_copy_kept": is_kept}, *rows)
