"""`consolidate`: folds a redundant decision into the one that it repeats."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.capture import record
from precedent_cli.commands.support import decision_flags, parsing
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Decision
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.upkeep import finding, redundancy

HELP = "List redundant decisions, or merge one named pair"
EXAMPLE = "precedent consolidate --merge k7m2 --into p4xa"


class Flags(parsing.CommonFlags):
    merge: str | None
    into: str | None
    everywhere: bool


class Consolidated(TypedDict):
    findings: list[finding.Problem]
    merged: DecisionJson | None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--merge", type=parsing.text, metavar="ID", help="the decision to fold away; its text is kept")
    parser.add_argument("--into", type=parsing.text, metavar="ID", help="the decision that stays in force")
    parser.add_argument("--everywhere", action="store_true", help="look in every project")


def run(context: Context, args: Flags) -> Consolidated:
    if bool(args.merge) != bool(args.into):
        raise UsageError("--merge and --into go together", fix="pass both, or neither to list the candidates")
    with context.writing() if args.merge else context.reading() as view:
        merged = None
        if args.merge and args.into:
            merged = _merge(view, view.find(args.merge), view.find(args.into))
        everywhere = args.everywhere or not view.lineage[0].known
        findings = []
        decisions = view.all_decisions() if everywhere else view.decisions()
        for later, first in redundancy.pairs(decisions):
            fix = f"consolidate --merge {finding.handle(later)} --into {finding.handle(first)}"
            message = f"{finding.titled(later)} repeats {finding.titled(first)}"
            findings.append(finding.finding("redundant", message, fix, [later, first]))
        return {"findings": findings, "merged": merged}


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


def render(result: Consolidated) -> str:
    rows = []
    if result["merged"]:
        rows.append(f"Merged into: {decision_line(result['merged'])}")
    if not result["findings"]:
        return "\n".join(rows) or "No decision repeats another."
    return "\n".join([*rows, *finding.render(result["findings"]), "next: merge a pair only if the user approves it"])
