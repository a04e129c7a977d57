"""`deprecate`, `retract` and `purge`: three ways to end a record."""

from precedent_cli.capture import record
from precedent_cli.commands.support.command import Command, Output, argument, option, switch
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.present import decision_line
from precedent_cli.core.text import line, some
from precedent_cli.project.context import Context
from precedent_cli.store import queries
from precedent_cli.upkeep import purging


class DeprecateCommand(Command):
    HELP = "End a decision that nothing replaces"
    EXAMPLE = 'precedent deprecate k7m2 --because "the feature is gone"'

    id: str = argument("the decision", metavar="ID")
    because: str = option("why it ended", required=True, metavar="REASON")

    def run(self, context: Context) -> Output:
        with context.writing() as view:
            old = view.find(self.id)
            if old["status"] not in ("accepted", "observed", "deprecated", "rejected"):
                raise UserError(f"{old['id']} is {old['status']}, not in force", fix="if it is wrong, `retract` it")
            if (old["status"], old["because"]) != ("deprecated", self.because):
                view.append(operations.amend(old["uid"], status="deprecated", because=self.because))
            shown = record.stored_json(view, old["uid"])
        return Output(shown, f"No longer in force: {decision_line(shown)}")


class RetractCommand(Command):
    HELP = "Withdraw a decision or regret that was entered by mistake"
    EXAMPLE = 'precedent retract k7m2 --because "we never decided this"'

    id: str = argument("the decision or regret", metavar="ID")
    because: str = option("what was wrong", required=True, metavar="REASON")

    def run(self, context: Context) -> Output:
        with context.writing() as view:
            old = view.find_entry(self.id, queries.regrets(view.graph))
            if old["status"] != "retracted":
                view.append(operations.amend(old["uid"], status="retracted", because=self.because))
            replaced = filter(None, map(view.decision, old["supersedes"]))
            restored = [each["id"] for each in replaced if each["status"] == "accepted"]
        again = f" In force again: {some(restored)}." if restored else ""
        text = f"Retracted {line(old['id'])}: it counts nowhere now.{again} `purge` would erase its text too."
        return Output({"id": old["id"], "restored": restored}, text)


class PurgeCommand(Command):
    HELP = "Erase a record's text from the store and its caches"
    EXAMPLE = "precedent purge k7m2 --yes"

    id: str = argument("a decision, regret or principle", metavar="ID")
    yes: bool = switch("confirm: this cannot be undone")

    def run(self, context: Context) -> Output:
        if not self.yes:
            raise UsageError("purge cannot be undone", fix="add --yes, or use `retract`, which keeps the text")
        purged_id, still_held = purging.purge(context, self.id)
        exceptions = ", except as listed" if still_held else ""
        return Output(
            {"id": purged_id, "still_held": still_held},
            f"Purged {line(purged_id)}: its text is gone from this store and its caches{exceptions}.",
            *(f"still held: {note}" for note in still_held),
            "Backups, exports, git history and agents' transcripts that hold a copy are not touched.",
        )
