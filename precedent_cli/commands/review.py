"""`review`: the inbox of drafts."""

import os
import sys
from dataclasses import dataclass, field
from typing import Literal

from precedent_cli.capture import drafts, record
from precedent_cli.capture.drafts import DraftJson
from precedent_cli.capture.inbox import Inbox, sort_out
from precedent_cli.commands.support import decision_flags, parsing, review_prompt, terminal
from precedent_cli.commands.support.command import Output, listed, option, switch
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

Fate = Literal["accepted", "edited", "rejected"]
_DONE: tuple[Fate, ...] = ("accepted", "edited", "rejected")
_MOST_WARNINGS = 5


@dataclass
class Reviewed:
    """What has been settled so far."""

    done: dict[Fate, list[DecisionJson]] = field(default_factory=lambda: {fate: [] for fate in _DONE})
    files: list[str] = field(default_factory=list)  # the shared ADR files that were written
    warnings: list[Advice] = field(default_factory=list)
    was_asked: bool = False


class ReviewCommand(decision_flags.DecisionFlags):
    HELP = "Accept, edit or reject the drafts that wait"
    EXAMPLE = "precedent review --everywhere"

    everywhere: bool = switch("take in the drafts of every project")
    accept_all: bool = switch("put in force every listed draft of a scan or sweep that --reject does not name")
    accept: list[str] = listed("put drafts in force; ID+ takes those alike", kind=parsing.text, metavar="ID")
    reject: list[str] = listed("turn drafts down for good", kind=parsing.text, metavar="ID")
    edit: str | None = option("change a draft with the flags above", metavar="ID")
    show_drafts: str | None = option(
        "list this project's drafts in its brief, marked as unconfirmed, instead of asking for a review",
        choices=("on", "off"),
    )

    def run(self, context: Context) -> Output:
        result = Reviewed()
        if self.accept or self.accept_all or self.reject or self.edit or self.show_drafts:
            self._settle(context, result)
        else:
            result.was_asked = terminal.can_ask() and sys.stdout.isatty() and not self.json
            with context.reading() as view:
                self._changes(view)
                asked = _shown(view, self._inbox(view).asked) if result.was_asked else []
            parser = self.parser(prog="precedent review")
            review_prompt.ask(asked, lambda words: parser.parse_args(words, ReviewCommand())._settle(context, result))
        rows = self._settled_rows(result)
        if result.was_asked or self.accept_all or self.accept or self.reject:
            rows += self._withdraw_needless(context)
        with context.reading() as view:
            inbox = self._inbox(view)
            *asked, needless = _shown(view, [*inbox.asked, inbox.needless])
            if show_drafts := bool(view.setting("show_drafts")):
                rows.append("This project's brief lists drafts, marked as unconfirmed.")
            if asked or needless:
                rows += self._waiting_rows(asked, len(needless), was_asked=result.was_asked)
            elif not self.everywhere and (elsewhere := len(sort_out(view, drafts.waiting_everywhere(view)).asked)):
                rows.append(f"No drafts wait here. `review --everywhere` shows {elsewhere} in other projects.")
            else:
                rows.append("No drafts wait.")
        data = {
            **{str(fate): done for fate, done in result.done.items()},
            "files": result.files,
            "warnings": result.warnings,
            "drafts": [draft for group in (*asked, needless) for draft in group],  # in the order in which to ask
            "alike": [[draft["id"] for draft in group] for group in asked if len(group) > 1],
            "needless": [draft["id"] for draft in needless],
            "show_drafts": show_drafts,
        }
        return Output(data, *rows)

    def _inbox(self, view: View) -> Inbox:
        return sort_out(view, drafts.waiting_everywhere(view) if self.everywhere else drafts.waiting(view))

    def _withdraw_needless(self, context: Context) -> list[str]:
        """Once all else is settled, the drafts that nobody is asked about stop waiting."""
        with context.reading() as view:
            inbox = self._inbox(view)
        if inbox.asked or not inbox.needless:
            return []
        steps = [drafts.turning_down(draft, "it adds nothing to the habits") for draft in inbox.needless]
        with context.writing() as view:
            view.append_all(steps, publish=False)
        return [f"Withdrew {len(steps)} needless draft(s); `list --everywhere --status retracted` shows them."]

    def _changes(self, view: View) -> Draft:
        changes = decision_flags.draft_from(view, self)
        if changes and (self.accept_all or len(self.accept) + bool(self.edit) != 1):
            raise UsageError("changes apply to one draft", fix="name it with --accept ID or --edit ID")
        if self.edit and not changes:
            raise UsageError("there is nothing to edit", fix="pass --title, --topic, --chose or --rationale")
        return changes

    def _settle(self, context: Context, result: Reviewed) -> None:
        """Every id is looked up before anything is stored. Each draft is then settled in its own project."""
        with context.reading() as view:
            self._changes(view)
            by_project: dict[str, dict[str, Fate]] = {}
            for uid, fate in self._fates(view).items():
                by_project.setdefault(view.listed_decision(uid)["project"], {})[uid] = fate
            own_projects = set(view.depths)
        for project, fates in by_project.items():
            where = context if project in own_projects else _context_of(project, context)
            self._settle_in(where, project, fates, result)
            context.wrote |= where.wrote
        if self.show_drafts:
            with context.writing() as view:
                view.append(operations.setting(view.project["key"], "show_drafts", self.show_drafts == "on"))

    def _fates(self, view: View) -> dict[str, Fate]:
        """What the flags say is to become of each draft, by uid."""
        fates: dict[str, Fate] = {}
        with_those_alike = set()
        edited = [self.edit] if self.edit else []
        for fate, ids in zip(_DONE, (self.accept, edited, self.reject), strict=True):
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
        if self.accept_all:
            for group in self._inbox(view).asked:
                for draft in filter(drafts.is_machine_draft, group):
                    # A reason on record is not traded for a draft with none, unless the user names the draft.
                    if draft["rationale"] or not draft["supersedes"]:
                        fates.setdefault(draft["uid"], "accepted")
        return fates

    def _settle_in(self, context: Context, project: str, fates: dict[str, Fate], result: Reviewed) -> None:
        with context.writing() as view:
            changes = self._changes(view)
            steps = []
            for uid, fate in fates.items():
                draft = drafts.find(view, uid)
                if fate == "rejected":
                    steps.append(drafts.turning_down(draft))
                    continue
                edited = decision_flags.amended(view, draft, changes, self)
                if fate == "accepted" and project in view.depths:
                    result.warnings += [w for w in record.weigh_draft(view, edited) if w["verdict"] in WARNINGS]
                steps.append(drafts.changing(draft, changes, accept=fate == "accepted"))
            view.append(*steps)
            for uid, fate in fates.items():
                result.done[fate].append(record.stored_json(view, uid))
                if uid in view.shared:
                    result.files.append(os.path.join(view.folder, view.listed_decision(uid)["source"] or ""))
            context.note("read", project=view.project["key"], uids=list(fates))

    def _waiting_rows(self, asked: list[list[DraftJson]], needless: int, *, was_asked: bool) -> list[str]:
        everywhere = " --everywhere" if self.everywhere else ""
        if was_asked:
            return [f"{len(asked)} draft(s) still wait; `precedent review{everywhere}` goes on with them."]
        rows = [f"== drafts ({len(asked)}) ==", *map(drafts.group_text, asked)]
        if needless:
            rows.append(f"{needless} more are dated, or give no reason where a habit answers, and go with the review.")
        rows.append("next: the user decides. `review --accept ID [--title … --rationale …]`, `review --reject ID`")
        if any(len(group) > 1 for group in asked):
            rows.append(f"      an id that ends in {drafts.ALIKE} settles the decision in each of its places")
        if sum(map(len, asked)) > 1 or needless:
            rows.append(f"      or all but a few: `review{everywhere} --accept-all --reject ID,ID`")
        return rows

    def _settled_rows(self, result: Reviewed) -> list[str]:
        rows = []
        for fate, settled in result.done.items():
            if result.was_asked:  # the user has just seen each
                rows += [f"{fate.title()} {len(settled)} draft(s)."] if settled else []
                continue
            for done in settled:
                where = f" in {line(done['project'], 80)}" if self.everywhere else ""
                rows.append(f"{fate.title()}{where}: {decision_line(done)}")
                if fate == "accepted" and done["supersedes"]:
                    rows[-1] += f"; it supersedes {some(done['supersedes'])}"
        return rows + [f"Wrote {line(path, 500)}" for path in result.files] + _warning_rows(result.warnings)


def _shown(view: View, groups: list[list[Decision]]) -> list[list[DraftJson]]:
    return [[drafts.draft_json(view, draft) for draft in group] for group in groups]


def _context_of(project: str, context: Context) -> Context:
    """The context of the project's checkout on this machine, where its shared files are, or else `context`."""
    folder = known_folders(context).get(project)
    if not folder or not os.path.isdir(folder):
        return context
    there = Context(context.store, folder, closing=context.closing)
    with there.reading() as view:
        return there if project in view.depths else context


def _warning_rows(warnings: list[Advice]) -> list[str]:
    rows = ["this goes against precedent:"] if warnings else []
    for warning in warnings[:_MOST_WARNINGS]:
        rows += evidence(warning)
    if len(warnings) > _MOST_WARNINGS:
        rows.append(f"and {len(warnings) - _MOST_WARNINGS} more; `maintain` lists where your projects disagree")
    return rows
