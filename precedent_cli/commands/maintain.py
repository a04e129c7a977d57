"""`maintain` and `consolidate`: what in the store needs a look, and decisions that repeat another."""

from collections.abc import Iterator

from precedent_cli.capture import record
from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.commands.support.command import Command, Output, option, switch
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Decision, Operation
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import label, shell_word
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.upkeep import disagreements, finding, gaps, purging, redundancy


class MaintainCommand(Command):
    HELP = "Find clashes, stale decisions, near-duplicate names, missing reasons and dead paths"
    EXAMPLE = "precedent maintain"

    apply: bool = switch("make the repairs that need no judgment")

    def run(self, context: Context) -> Output:
        applied: list[finding.Problem] = []
        if self.apply:
            with context.writing() as view:
                applied, changes = _repairs(view, view.all_decisions())
                view.append(*changes)
        gaps.look_at_checkouts(context)
        with context.reading() as view:
            decisions, projects = view.all_decisions(), queries.projects(view.graph)
            findings = [
                *disagreements.clashes(decisions),
                *disagreements.against_precedent(view, decisions),
                *disagreements.repeated_ids(decisions),
                *gaps.dropped_packages(view, decisions),
                *_stored_secrets(view),
                *gaps.due_reviews(decisions),
                *gaps.near_duplicates(view),
                *gaps.missing_reasons(decisions),
                *gaps.dead_paths(view),
                *gaps.moved_projects(view, projects),
                *_repairs(view, decisions)[0],
            ]
        rows = [f"repaired: {found['message']}" for found in applied] + finding.render(findings)
        rows.append("next: put these to the user; fix what they confirm" if findings else "Nothing needs attention.")
        return Output({"findings": findings, "applied": applied}, *rows)


def _stored_secrets(view: View) -> Iterator[finding.Problem]:
    """The records whose journal lines hold a secret from before such things were masked."""
    others = [regret["uid"] for regret in view.regrets()] + [principle["uid"] for principle in view.principles()]
    for uid in purging.holding_secrets(view):
        decision = view.decision(uid)
        fix = f"purge {shell_word(uid)} --yes, then record it again; change that secret too"
        if decision and not view.gate.hides(view.gate.real(decision["project"])):
            message = f"{finding.titled(decision)} was stored with a secret"
            yield finding.finding("stored-secret", message, fix, [decision])
        elif uid in others:
            yield finding.finding("stored-secret", f"[{label(operations.id_of(uid))}] was stored with a secret", fix)


def _repairs(view: View, decisions: list[Decision]) -> tuple[list[finding.Problem], list[Operation]]:
    found, changes = [], []
    for copy, first in redundancy.pairs(decisions):
        if redundancy.are_copies(copy, first) and copy["id"] == copy["uid"]:
            message = f"{finding.titled(copy)} is a word-for-word copy of [{first['id']}]"
            found.append(finding.finding("copy", message, "maintain --apply", [copy, first]))
            changes.append(operations.amend(copy["uid"], status="retracted", because=f"a copy of {first['id']}"))
    if any(member.former for member in view.lineage):  # any write moves them, even an empty one
        message = "it has a remote now, and its other clones cannot see the earlier decisions yet"
        found.append(finding.finding("new-remote", message, "maintain --apply", project=view.project["key"]))
    return found, changes


class ConsolidateCommand(Command):
    HELP = "List redundant decisions, or merge one named pair"
    EXAMPLE = "precedent consolidate --merge k7m2 --into p4xa"

    merge: str | None = option("the decision to fold away; its text is kept", metavar="ID")
    into: str | None = option("the decision that stays in force", metavar="ID")
    everywhere: bool = switch("look in every project")

    def run(self, context: Context) -> Output:
        if bool(self.merge) != bool(self.into):
            raise UsageError("--merge and --into go together", fix="pass both, or neither to list the candidates")
        with context.writing() if self.merge else context.reading() as view:
            merged = None
            if self.merge and self.into:
                merged = _merge(view, view.find(self.merge), view.find(self.into))
            everywhere = self.everywhere or not view.lineage[0].known
            findings = []
            decisions = view.all_decisions() if everywhere else view.decisions()
            for later, first in redundancy.pairs(decisions):
                fix = f"consolidate --merge {finding.handle(later)} --into {finding.handle(first)}"
                message = f"{finding.titled(later)} repeats {finding.titled(first)}"
                findings.append(finding.finding("redundant", message, fix, [later, first]))
        rows = [f"Merged into: {decision_line(merged)}"] if merged else []
        if findings:
            rows += [*finding.render(findings), "next: merge a pair only if the user approves it"]
        return Output({"findings": findings, "merged": merged}, *rows or ["No decision repeats another."])


def _merge(view: View, folded: Decision, kept: Decision) -> DecisionJson:
    if folded["uid"] == kept["uid"] or {folded["status"], kept["status"]} != {"accepted"}:
        raise UserError("only two different decisions in force can be merged", fix="bare `consolidate` lists pairs")
    if folded["project"] != kept["project"]:
        raise UserError("they belong to different projects", fix="if those are one project, use `merge-project`")
    rejected = parsing.distinct([*kept["rejected"], *folded["rejected"]])
    decision_flags.refuse_contradiction(view, {"topics": kept["topics"], "chose": kept["chose"], "rejected": rejected})
    alternatives = {each["name"]: each for each in (*folded["alternatives"], *kept["alternatives"])}
    considered = parsing.distinct([*kept["considered"], *folded["considered"]])
    reasons = dict.fromkeys(filter(None, (kept["rationale"], folded["rationale"])))
    review_dates = [date for date in (kept["review_by"], folded["review_by"]) if date]
    change = operations.amend(
        kept["uid"],
        rationale="\n\n".join(reasons) or None,
        topics=parsing.distinct([*kept["topics"], *folded["topics"]]),
        rejected=rejected,
        considered=[option for option in considered if option not in rejected],
        alternatives=list(alternatives.values()),
        constraints=list(dict.fromkeys([*kept["constraints"], *folded["constraints"]])),
        paths=list(dict.fromkeys([*kept["paths"], *folded["paths"]])),
        forbid=list(dict.fromkeys([*kept["forbid"], *folded["forbid"]])),
        review_by=min(review_dates, default=None),
        supersedes=[*kept["supersedes"], folded["uid"]],
    )
    view.append(change)
    return record.stored_json(view, kept["uid"])
