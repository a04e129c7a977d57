"""`review`: the inbox of drafts."""

import sys
from argparse import ArgumentParser
from typing import Literal, TypedDict

from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.present import decision_line, field_values
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, some
from precedent_cli.core.verdicts.judge import WARNINGS
from precedent_cli.core.verdicts.results import Advice
from precedent_cli.features import check
from precedent_cli.features.capture import drafts as inbox
from precedent_cli.features.capture import record
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

HELP = "Accept, edit or reject the drafts that wait"
EXAMPLE = "precedent review --accept k7m2"

Fate = Literal["accepted", "edited", "rejected"]
_DONE: tuple[Fate, ...] = ("accepted", "edited", "rejected")
_EDITABLE = {"title": "--title", "topics": "--topic", "chose": "--chose", "rationale": "--rationale"}


class Flags(decision_flags.DecisionFlags):
    accept: list[str]
    reject: list[str]
    edit: str | None
    show_drafts: str | None


class Reviewed(TypedDict):
    accepted: list[DecisionJson]
    edited: list[DecisionJson]
    rejected: list[DecisionJson]
    warnings: list[Advice]
    drafts: list[inbox.DraftJson]  # those that still wait
    show_drafts: bool


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_list(parser, "--accept", parsing.text, metavar="ID", help="put drafts in force")
    parsing.add_list(parser, "--reject", parsing.text, metavar="ID", help="turn drafts down for good")
    parser.add_argument("--edit", type=parsing.text, metavar="ID", help="change a draft with the flags below")
    about = "list this project's drafts in its brief, marked as unconfirmed, instead of asking for a review"
    parser.add_argument("--show-drafts", type=str.lower, choices=("on", "off"), help=about)
    decision_flags.add_arguments(parser, required=False)


def run(context: Context, args: Flags) -> Reviewed:
    result: Reviewed = {
        "accepted": [],
        "edited": [],
        "rejected": [],
        "warnings": [],
        "drafts": [],
        "show_drafts": False,
    }
    if args.accept or args.reject or args.edit or args.show_drafts:
        _settle(context, args, result)
    else:
        with context.reading() as view:
            _changes(view, args)
        if sys.stdin.isatty() and sys.stdout.isatty() and not args.json:
            _ask_about_each(context, result)
    with context.reading() as view:
        drafts = [inbox.draft_json(view, draft) for draft in inbox.waiting(view)]
        return {**result, "drafts": drafts, "show_drafts": bool(view.setting("show_drafts"))}


def _changes(view: View, args: Flags) -> Draft:
    changes = decision_flags.draft_from(view, args)
    if changes and len(args.accept) + bool(args.edit) != 1:
        raise UsageError("changes apply to one draft", fix="name it with --accept ID or --edit ID")
    if args.edit and not changes:
        raise UsageError("there is nothing to edit", fix="pass --title, --topic, --chose or --rationale")
    return changes


def _settle(context: Context, args: Flags, result: Reviewed) -> None:
    """All that `args` asks for, or nothing."""
    with context.writing() as view:
        changes = _changes(view, args)
        named = zip(_DONE, (args.accept, [args.edit] if args.edit else [], args.reject), strict=True)
        fates: dict[str, Fate] = {}
        steps = []
        for fate, written in ((fate, written) for fate, ids in named for written in ids):
            draft = inbox.find(view, written)
            if fates.setdefault(draft["uid"], fate) != fate:
                raise UsageError(f"{line(draft['id'])} is named for two things", fix="accept, edit or reject it")
            if fate == "rejected":
                steps.append(inbox.turning_down(draft))
                continue
            edited = _edited(view, draft, changes, args)
            if fate == "accepted":
                result["warnings"] += [w for w in record.weigh_draft(view, edited) if w["verdict"] in WARNINGS]
            status = {"status": "accepted"} if fate == "accepted" else {}
            steps.append(operations.amend(draft["uid"], **changes, **status))
        if args.show_drafts:
            steps.append(operations.setting(view.project["key"], "show_drafts", args.show_drafts == "on"))
        view.append(*steps)
        for uid, fate in fates.items():
            result[fate].append(record.stored_json(view, uid))
        context.note("read", project=view.project["key"], uids=list(fates))


def _edited(view: View, draft: Decision, changes: Draft, args: Flags) -> Draft:
    """What the draft will choose, reject and supersede."""
    decision_flags.keep_earlier(draft, changes, args)
    kept: Draft = {"topics": draft["topics"], "chose": draft["chose"], "rejected": draft["rejected"]}
    kept["supersedes"] = draft["supersedes"]
    if changes.keys() & {"chose", "rejected", "considered"}:
        decision_flags.refuse_contradiction(view, kept | changes)
    return kept | changes


def _ask_about_each(context: Context, result: Reviewed) -> None:
    with context.reading() as view:
        drafts = [inbox.draft_json(view, draft) for draft in inbox.waiting(view)]
    try:
        for draft in drafts:
            print(f"\n{inbox.draft_text(draft)}")
            answer = input("[a]ccept, [e]dit and accept, [r]eject, [s]kip or [q]uit? ").strip().lower()[:1]
            if answer == "q":
                break
            if answer in ("a", "e", "r"):
                words = [f"--{'reject' if answer == 'r' else 'accept'}={draft['uid']}"]
                words += _ask_for_changes(draft) if answer == "e" else []
                _settle(context, parsing.parse("review", words), result)
    except EOFError:
        print()


def _ask_for_changes(draft: inbox.DraftJson) -> list[str]:
    flags = []
    for name, flag in _EDITABLE.items():
        now = line(some(field_values(draft, name)), 80)
        if typed := input(f"  {flag[2:]} [{now}]: ").strip():
            flags.append(f"{flag}={typed}")
    return flags


def render(result: Reviewed) -> str:
    rows = []
    for fate in _DONE:
        for done in result[fate]:
            replaces = (
                f"; it supersedes {some(done['supersedes'])}" if fate == "accepted" and done["supersedes"] else ""
            )
            rows.append(f"{fate.title()}: {decision_line(done)}{replaces}")
    if result["warnings"]:
        rows += ["this goes against precedent:", *(row for each in result["warnings"] for row in check.evidence(each))]
    if result["show_drafts"]:
        rows.append("This project's brief lists drafts, marked as unconfirmed.")
    if not result["drafts"]:
        return "\n".join([*rows, "No drafts wait."])
    rows += [f"== drafts ({len(result['drafts'])}) ==", *map(inbox.draft_text, result["drafts"])]
    return "\n".join(
        [*rows, "next: the user decides. `review --accept ID [--title … --rationale …]`, `review --reject ID`"]
    )
