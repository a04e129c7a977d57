"""`review`: the inbox of drafts."""

import os
import sys
from argparse import ArgumentParser
from typing import Literal, TypedDict

from precedent_cli.capture import drafts, record
from precedent_cli.capture.drafts import DraftJson
from precedent_cli.capture.inbox import Inbox, sort_out
from precedent_cli.commands.support import decision_flags, parsing, review_prompt
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, some
from precedent_cli.identity.folders import known_folders
from precedent_cli.judge.results import Advice
from precedent_cli.judge.verdicts import WARNINGS
from precedent_cli.judge.wording import evidence
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

HELP = "Accept, edit or reject the drafts that wait"
EXAMPLE = "precedent review --everywhere"

Fate = Literal["accepted", "edited", "rejected"]
_DONE: tuple[Fate, ...] = ("accepted", "edited", "rejected")
_MOST_WARNINGS = 5


class Flags(decision_flags.DecisionFlags):
    accept: list[str]
    reject: list[str]
    edit: str | None
    accept_all: bool
    everywhere: bool
    show_drafts: str | None


class Reviewed(TypedDict):
    accepted: list[DecisionJson]
    edited: list[DecisionJson]
    rejected: list[DecisionJson]
    files: list[str]  # the shared ADR files that were written
    warnings: list[Advice]
    drafts: list[DraftJson]  # those that still wait, in the order in which to ask
    alike: list[list[str]]  # the ids of the drafts that are one decision
    needless: list[str]  # the ids of those that add nothing to the habits, and are not asked about
    show_drafts: bool
    _asked: list[list[DraftJson]]
    _everywhere: bool
    _was_asked: bool
    _waiting_elsewhere: int


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--everywhere", action="store_true", help="take in the drafts of every project")
    about = "put in force every listed draft of a scan or sweep that --reject does not name"
    parser.add_argument("--accept-all", action="store_true", help=about)
    parsing.add_list(parser, "--accept", parsing.text, metavar="ID", help="put drafts in force; ID+ takes those alike")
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
        "files": [],
        "warnings": [],
        "drafts": [],
        "alike": [],
        "needless": [],
        "show_drafts": False,
        "_asked": [],
        "_everywhere": args.everywhere,
        "_was_asked": False,
        "_waiting_elsewhere": 0,
    }
    if args.accept or args.accept_all or args.reject or args.edit or args.show_drafts:
        _settle(context, args, result)
    else:
        with context.reading() as view:
            _changes(view, args)
        if sys.stdin.isatty() and sys.stdout.isatty() and not args.json:
            result["_was_asked"] = True
            with context.reading() as view:
                asked = _shown(view, _inbox(view, args).asked)
            review_prompt.ask(asked, lambda words: _settle(context, parsing.parse("review", words), result))
    if result["_was_asked"] or args.accept_all or args.accept or args.reject:
        _withdraw_needless(context, args)
    with context.reading() as view:
        inbox = _inbox(view, args)
        result["_asked"] = _shown(view, inbox.asked)
        for group in [*result["_asked"], *_shown(view, [inbox.needless])]:
            result["drafts"] += group
        result["alike"] = [[draft["id"] for draft in group] for group in inbox.asked if len(group) > 1]
        result["needless"] = [draft["id"] for draft in inbox.needless]
        result["show_drafts"] = bool(view.setting("show_drafts"))
        if not result["drafts"] and not args.everywhere:
            result["_waiting_elsewhere"] = len(sort_out(view, drafts.waiting_everywhere(view)).asked)
    return result


def _inbox(view: View, args: Flags) -> Inbox:
    return sort_out(view, drafts.waiting_everywhere(view) if args.everywhere else drafts.waiting(view))


def _shown(view: View, groups: list[list[Decision]]) -> list[list[DraftJson]]:
    return [[drafts.draft_json(view, draft) for draft in group] for group in groups]


def _withdraw_needless(context: Context, args: Flags) -> None:
    """Once all else is settled, the drafts that nobody is asked about stop waiting."""
    with context.reading() as view:
        inbox = _inbox(view, args)
    if inbox.needless and not inbox.asked:
        steps = [drafts.turning_down(draft, "it adds nothing to the habits") for draft in inbox.needless]
        with context.writing() as view:
            view.append_all(steps, publish=False)


def _changes(view: View, args: Flags) -> Draft:
    changes = decision_flags.draft_from(view, args)
    if changes and (args.accept_all or len(args.accept) + bool(args.edit) != 1):
        raise UsageError("changes apply to one draft", fix="name it with --accept ID or --edit ID")
    if args.edit and not changes:
        raise UsageError("there is nothing to edit", fix="pass --title, --topic, --chose or --rationale")
    return changes


def _settle(context: Context, args: Flags, result: Reviewed) -> None:
    """Every id is looked up before anything is stored. Each draft is then settled in its own project."""
    with context.reading() as view:
        _changes(view, args)
        by_project: dict[str, dict[str, Fate]] = {}
        for uid, fate in _fates(view, args).items():
            by_project.setdefault(view.listed_decision(uid)["project"], {})[uid] = fate
        own_projects = set(view.depths)
    for project, fates in by_project.items():
        where = context if project in own_projects else _context_of(project, context)
        _settle_in(where, project, fates, args, result)
        context.wrote |= where.wrote
    if args.show_drafts:
        with context.writing() as view:
            view.append(operations.setting(view.project["key"], "show_drafts", args.show_drafts == "on"))


def _fates(view: View, args: Flags) -> dict[str, Fate]:
    """What the flags say is to become of each draft, by uid."""
    fates: dict[str, Fate] = {}
    with_those_alike = set()
    edited = [args.edit] if args.edit else []
    for fate, ids in zip(_DONE, (args.accept, edited, args.reject), strict=True):
        for written in ids:
            draft = drafts.find(view, written.removesuffix(drafts.ALIKE))
            if fates.setdefault(draft["uid"], fate) != fate:
                raise UsageError(f"{line(draft['id'])} is named for two things", fix="accept, edit or reject it")
            if written.endswith(drafts.ALIKE):
                with_those_alike.add(draft["uid"])
    if with_those_alike:
        for group in sort_out(view, drafts.waiting_everywhere(view) + drafts.waiting(view)).asked:
            for named in with_those_alike.intersection(draft["uid"] for draft in group):
                fates = {draft["uid"]: fates[named] for draft in group} | fates
    if args.accept_all:
        for group in _inbox(view, args).asked:
            for draft in filter(drafts.is_machine_draft, group):
                # A reason on record is not traded for a draft with none, unless the user names the draft.
                if draft["rationale"] or not draft["supersedes"]:
                    fates.setdefault(draft["uid"], "accepted")
    return fates


def _context_of(project: str, context: Context) -> Context:
    """The context of the project's checkout on this machine, where its shared files are, or else `context`."""
    folder = known_folders(context).get(project)
    if not folder or not os.path.isdir(folder):
        return context
    there = Context(context.store, folder, closing=context.closing)
    with there.reading() as view:
        return there if project in view.depths else context


def _settle_in(context: Context, project: str, fates: dict[str, Fate], args: Flags, result: Reviewed) -> None:
    with context.writing() as view:
        changes = _changes(view, args)
        steps = []
        for uid, fate in fates.items():
            draft = drafts.find(view, uid)
            if fate == "rejected":
                steps.append(drafts.turning_down(draft))
                continue
            edited = _edited(view, draft, changes, args)
            if fate == "accepted" and project in view.depths:
                result["warnings"] += [w for w in record.weigh_draft(view, edited) if w["verdict"] in WARNINGS]
            steps.append(drafts.changing(draft, changes, accept=fate == "accepted"))
        view.append(*steps)
        for uid, fate in fates.items():
            result[fate].append(record.stored_json(view, uid))
            if uid in view.shared:
                result["files"].append(os.path.join(view.folder, view.listed_decision(uid)["source"] or ""))
        context.note("read", project=view.project["key"], uids=list(fates))


def _edited(view: View, draft: Decision, changes: Draft, args: Flags) -> Draft:
    """What the draft will choose, reject and supersede."""
    decision_flags.keep_earlier(draft, changes, args)
    kept: Draft = {"topics": draft["topics"], "chose": draft["chose"], "rejected": draft["rejected"]}
    kept["supersedes"] = draft["supersedes"]
    if changes.keys() & {"chose", "rejected", "considered"}:
        decision_flags.refuse_contradiction(view, kept | changes)
    return kept | changes


def render(result: Reviewed) -> str:
    rows = []
    for fate in _DONE:
        if result["_was_asked"]:  # the user has just seen each
            rows += [f"{fate.title()} {len(result[fate])} draft(s)."] if result[fate] else []
            continue
        for done in result[fate]:
            where = f" in {line(done['project'], 80)}" if result["_everywhere"] else ""
            rows.append(f"{fate.title()}{where}: {decision_line(done)}")
            if fate == "accepted" and done["supersedes"]:
                rows[-1] += f"; it supersedes {some(done['supersedes'])}"
    rows += [f"Wrote {line(path, 500)}" for path in result["files"]]
    rows += _warning_rows(result["warnings"])
    if result["show_drafts"]:
        rows.append("This project's brief lists drafts, marked as unconfirmed.")
    return "\n".join(rows + _waiting_rows(result))


def _warning_rows(warnings: list[Advice]) -> list[str]:
    rows = ["this goes against precedent:"] if warnings else []
    for warning in warnings[:_MOST_WARNINGS]:
        rows += evidence(warning)
    if len(warnings) > _MOST_WARNINGS:
        rows.append(f"and {len(warnings) - _MOST_WARNINGS} more; `maintain` lists where your projects disagree")
    return rows


def _waiting_rows(result: Reviewed) -> list[str]:
    if result["_waiting_elsewhere"]:
        return [f"No drafts wait here. `review --everywhere` shows {result['_waiting_elsewhere']} in other projects."]
    asked = result["_asked"]
    everywhere = " --everywhere" if result["_everywhere"] else ""
    if not result["drafts"]:
        return ["No drafts wait."]
    if result["_was_asked"]:
        return [f"{len(asked)} draft(s) still wait; `precedent review{everywhere}` goes on with them."]
    rows = [f"== drafts ({len(asked)}) ==", *map(drafts.group_text, asked)]
    if result["needless"]:
        rows.append(f"{len(result['needless'])} more add nothing to the habits, and go when the review is done.")
    rows.append("next: the user decides. `review --accept ID [--title … --rationale …]`, `review --reject ID`")
    if result["alike"]:
        rows.append(f"      an id that ends in {drafts.ALIKE} settles the decision in each of its places")
    if len(result["drafts"]) > 1 or result["needless"]:
        rows.append(f"      or all but a few: `review{everywhere} --accept-all --reject ID,ID`")
    return rows
