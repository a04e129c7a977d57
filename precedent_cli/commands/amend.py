"""`amend`: corrects the words of a decision. Its id stays."""

from typing import Any, cast

from precedent_cli.capture import record
from precedent_cli.capture.importing.gaps import was_amended
from precedent_cli.commands.support import batch_input, decision_flags
from precedent_cli.commands.support.command import Output, option, switch
from precedent_cli.core import names, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.present import decision_line
from precedent_cli.core.text import quote, shell_word
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

_MAY_BE_CLEARED = ("statement", "rationale", "body", "review_by")


class AmendCommand(decision_flags.DecisionFlags):
    HELP = "Fix a decision's words, or fill in what it lacks"
    EXAMPLE = 'precedent amend --id k7m2 --title "Postgres for all bot state"'

    id: str | None = option("the decision, or a unique start of its id", group="mode")
    batch: bool = switch("read a JSON list of {id, topics, chose, …} on stdin; store all or none", group="mode")

    def run(self, context: Context) -> Output:
        if not (self.id or self.batch):
            raise UsageError("one of the arguments --id --batch is required", fix="see `precedent amend --help`")
        if self.id is None:
            return self._run_batch(context)
        with context.writing() as view:
            old = view.find(self.id)
            draft = decision_flags.draft_from(view, self)
            cleared = {name: None for name in _MAY_BE_CLEARED if getattr(self, name) == ""}
            draft |= cast(Draft, decision_flags.repeated_texts(self.forbid, self.cue, self.sign))
            if not draft and not cleared:
                raise UsageError("there is nothing to amend", fix="pass --title, --statement, --rationale or --topic")
            _refuse_a_new_choice(old, draft)
            decision_flags.amended(view, old, draft, self)
            changed = {name: value for name, value in {**draft, **cleared}.items() if old.get(name) != value}
            [shown], rows = _store(view, {old["uid"]: changed})
        return Output(shown, *rows)

    def _run_batch(self, context: Context) -> Output:
        if any(getattr(self, name) for name in decision_flags.DecisionFlags.__annotations__):
            raise UsageError("--batch takes its fields from stdin, not from flags", fix="put them in each item")
        items = batch_input.read_stdin()  # before the lock, as stdin may be slow
        if not items:
            return Output({"decisions": []}, "The batch is empty.")
        with context.writing() as view:
            changes: dict[str, dict[str, Any]] = {}  # by uid
            for number, (written, fields) in enumerate(items, 1):
                try:
                    old = view.find(written)
                    if old["uid"] in changes:
                        raise UsageError("the batch names it twice", fix="merge the two items")
                    changes[old["uid"]] = _changes_of_item(view, old, fields)
                except UserError as error:
                    raise type(error)(f"nothing was amended: item {number}, {quote(written, 60)}: {error}") from None
            shown, rows = _store(view, changes)
        return Output({"decisions": shown}, *rows)


def _changes_of_item(view: View, old: Decision, fields: dict[str, Any]) -> dict[str, Any]:
    """The fields to store for one item of a batch. Raises where they do not fit the decision."""
    for name in batch_input.LINKS:
        if name in fields:
            fields[name] = decision_flags.uids(view, fields[name])
    if "topics" in fields:
        fields["topics"] = decision_flags.topics_in_use(view, fields["topics"])
    _refuse_a_new_choice(old, cast(Draft, fields))
    if fields.keys() & {"chose", "rejected", "considered"}:
        decision_flags.refuse_contradiction(view, cast(Draft, {**old, **fields}))
    changed = {}
    for name, value in fields.items():
        # Even an unchanged or empty list overrules what is inferred, and outlasts the next import.
        overrules_the_file = name in batch_input.NAMES and old["source"] and not was_amended(old, name)
        if old.get(name) != value or overrules_the_file:
            changed[name] = value
    operations.check_limits(changed)
    return changed


def _refuse_a_new_choice(old: Decision, draft: Draft) -> None:
    if old["uid"] in draft.get("supersedes", []):
        raise UsageError("a decision cannot supersede itself", fix="pass the id of the one that it replaces")
    before = set(map(names.key, old["chose"]))
    is_another_choice = bool(before) and before != set(map(names.key, draft.get("chose", old["chose"])))
    is_imported = old["source"] and old["body"]  # its option is often a whole phrase, which may be cut to a name
    if is_another_choice and old["status"] == "accepted" and not is_imported:
        supersede = f"record … --supersedes {shell_word(old['id'])}"
        raise UserError("amend does not change what was chosen", fix=f"for a change of mind, `{supersede}`")


def _store(view: View, changes: dict[str, dict[str, Any]]) -> tuple[list[dict[str, object]], list[str]]:
    """Stores the changed fields of each uid. Returns each decision as JSON, and as a row of text."""
    view.append(*(operations.amend(uid, **changed) for uid, changed in changes.items() if changed))
    shown, rows = [], []
    for uid, changed in changes.items():
        decision = record.stored_json(view, uid)
        shown.append({**decision, "changed": sorted(changed)})
        outcome = f"Amended {', '.join(sorted(changed))}" if changed else "Unchanged"
        rows.append(f"{outcome}: {decision_line(decision)}")
    return shown, rows
