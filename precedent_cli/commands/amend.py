"""`amend`: corrects the words of a decision. Its id stays."""

from argparse import ArgumentParser

from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core import names, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import shell_word
from precedent_cli.features.capture import record
from precedent_cli.project.context import Context

HELP = "Fix a decision's words, or fill in what it lacks"
EXAMPLE = 'precedent amend --id k7m2 --title "Postgres for all bot state"'


class Flags(decision_flags.DecisionFlags):
    id: str


class Amended(DecisionJson):
    changed: list[str]  # the names of the fields


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--id", type=parsing.text, required=True, help="the decision, or a unique start of its id")
    decision_flags.add_arguments(parser, required=False)


def run(context: Context, args: Flags) -> Amended:
    with context.writing() as view:
        old = view.find(args.id)
        draft = decision_flags.draft_from(view, args)
        cleared = {name: None for name in ("statement", "rationale", "body") if getattr(args, name) == ""}
        if args.forbid:  # `--forbid ""` leaves none
            draft["forbid"] = decision_flags.forbidden(args.forbid)
        if not draft and not cleared:
            raise UsageError("there is nothing to amend", fix="pass --title, --statement, --rationale or --topic")
        _refuse_a_new_choice(old, draft)
        decision_flags.keep_earlier(old, draft, args)
        kept: Draft = {"topics": old["topics"], "chose": old["chose"], "rejected": old["rejected"]}
        if draft.keys() & {"chose", "rejected", "considered"}:
            decision_flags.refuse_contradiction(view, kept | draft)
        changed = {name: value for name, value in {**draft, **cleared}.items() if old.get(name) != value}
        if changed:
            view.append(operations.amend(old["uid"], **changed))
        return {**record.stored_json(view, old["uid"]), "changed": sorted(changed)}


def _refuse_a_new_choice(old: Decision, draft: Draft) -> None:
    if old["uid"] in draft.get("supersedes", []):
        raise UsageError("a decision cannot supersede itself", fix="pass the id of the one that it replaces")
    before, now = ({names.key(option) for option in chose} for chose in (old["chose"], draft.get("chose", [])))
    # An imported option is often a whole phrase, which may be cut down to its name.
    if before and now and before != now and old["status"] == "accepted" and not (old["source"] and old["body"]):
        supersede = f"record … --supersedes {shell_word(old['id'])}"
        raise UserError("amend does not change what was chosen", fix=f"for a change of mind, `{supersede}`")


def render(result: Amended) -> str:
    done = f"Amended {', '.join(result['changed'])}" if result["changed"] else "Unchanged"
    return f"{done}: {decision_line(result)}"
