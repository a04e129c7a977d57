"""`amend`: corrects the words of a decision. Its id stays."""

from argparse import ArgumentParser
from typing import Any, TypedDict, cast

from precedent_cli.capture import record
from precedent_cli.capture.importing.gaps import was_amended
from precedent_cli.commands.support import batch_input, decision_flags, parsing
from precedent_cli.core import names, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import quote, shell_word
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

HELP = "Fix a decision's words, or fill in what it lacks"
EXAMPLE = 'precedent amend --id k7m2 --title "Postgres for all bot state"'


class Flags(decision_flags.DecisionFlags):
    id: str | None
    batch: bool


class Amended(DecisionJson):
    changed: list[str]  # the names of the fields


class AmendedBatch(TypedDict):
    decisions: list[Amended]


def add_arguments(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--id", type=parsing.text, help="the decision, or a unique start of its id")
    which.add_argument(
        "--batch", action="store_true", help="read a JSON list of {id, topics, chose, …} on stdin; store all or none"
    )
    decision_flags.add_arguments(parser, required=False)


def run(context: Context, args: Flags) -> Amended | AmendedBatch:
    if args.id is None:
        return _run_batch(context, args)
    with context.writing() as view:
        old = view.find(args.id)
        draft = decision_flags.draft_from(view, args)
        cleared: dict[str, None] = {}
        for name in ("statement", "rationale", "body", "review_by"):
            if getattr(args, name) == "":
                cleared[name] = None
        draft |= cast(Draft, decision_flags.repeated_texts(args.forbid, args.cue, args.sign))
        if not draft and not cleared:
            raise UsageError("there is nothing to amend", fix="pass --title, --statement, --rationale or --topic")
        _refuse_a_new_choice(old, draft)
        decision_flags.keep_earlier(old, draft, args)
        kept: Draft = {"topics": old["topics"], "chose": old["chose"], "rejected": old["rejected"]}
        if draft.keys() & {"chose", "rejected", "considered"}:
            decision_flags.refuse_contradiction(view, kept | draft)
        wanted = {**draft, **cleared}
        changed = {name: value for name, value in wanted.items() if old.get(name) != value}
        if changed:
            view.append(operations.amend(old["uid"], **changed))
        return {**record.stored_json(view, old["uid"]), "changed": sorted(changed)}


def _run_batch(context: Context, args: Flags) -> AmendedBatch:
    if any(getattr(args, name) for name in decision_flags.DecisionFlags.__annotations__):
        raise UsageError("--batch takes its fields from stdin, not from flags", fix="put them in each item")
    items = batch_input.read_stdin()  # before the lock, as stdin may be slow
    if not items:
        return {"decisions": []}
    with context.writing() as view:
        changes: dict[str, dict[str, Any]] = {}  # by uid
        for number, item in enumerate(items, 1):
            try:
                old = view.find(item.id)
                if old["uid"] in changes:
                    raise UsageError("the batch names it twice", fix="merge the two items")
                changes[old["uid"]] = _changes_of_item(view, old, item)
            except UserError as error:
                raise type(error)(f"nothing was amended: item {number}, {quote(item.id, 60)}: {error}") from None
        amendments = []
        for uid, changed in changes.items():
            if changed:
                amendments.append(operations.amend(uid, **changed))
        view.append(*amendments)
        decisions: list[Amended] = []
        for uid, changed in changes.items():
            decisions.append({**record.stored_json(view, uid), "changed": sorted(changed)})
        return {"decisions": decisions}


def _changes_of_item(view: View, old: Decision, item: batch_input.Item) -> dict[str, Any]:
    """The fields to store for one item of a batch. Raises where they do not fit the decision."""
    fields = dict(item.fields)
    for name in batch_input.LINKS:
        if name in fields:
            fields[name] = decision_flags.uids(view, fields[name])
    if "topics" in fields:
        fields["topics"] = parsing.distinct([view.spelling("topic", topic) for topic in fields["topics"]])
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


def render(result: Amended | AmendedBatch) -> str:
    if "decisions" not in result:
        return _line(result)
    return "\n".join(map(_line, cast(AmendedBatch, result)["decisions"])) or "The batch is empty."


def _line(result: Amended) -> str:
    if not result["changed"]:
        return f"Unchanged: {decision_line(result)}"
    return f"Amended {', '.join(result['changed'])}: {decision_line(result)}"
