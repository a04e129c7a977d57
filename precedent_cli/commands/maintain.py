"""`maintain`: what in the store needs a look."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import operations
from precedent_cli.core.model import Decision, Operation
from precedent_cli.core.text import label, shell_word
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.upkeep import disagreements, finding, gaps, purging, redundancy, staleness

HELP = "Find clashes, stale decisions, near-duplicate names, missing reasons and dead paths"
EXAMPLE = "precedent maintain"


class Flags(parsing.CommonFlags):
    apply: bool


class Maintained(TypedDict):
    findings: list[finding.Problem]
    applied: list[finding.Problem]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--apply", action="store_true", help="make the repairs that need no judgment")


def run(context: Context, args: Flags) -> Maintained:
    applied: list[finding.Problem] = []
    if args.apply:
        with context.writing() as view:
            applied, changes = _repairs(view, view.all_decisions())
            view.append(*changes)
    staleness.look_at_checkouts(context)
    with context.reading() as view:
        decisions, projects = view.all_decisions(), queries.projects(view.graph)
        findings = [
            *disagreements.clashes(decisions),
            *disagreements.against_precedent(view, decisions),
            *disagreements.repeated_ids(decisions),
            *staleness.dropped_packages(view, decisions),
            *_stored_secrets(view),
            *staleness.due_reviews(decisions),
            *gaps.near_duplicates(view),
            *gaps.missing_reasons(decisions),
            *gaps.dead_paths(view),
            *gaps.moved_projects(view, projects),
            *_repairs(view, decisions)[0],
        ]
    return {"findings": findings, "applied": applied}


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


def print_table(result: Maintained) -> bool:
    if not result["findings"]:
        return False
    from precedent_cli.commands.support import tables

    tables.print_problems(result["findings"], result["applied"])
    return True


def render(result: Maintained) -> str:
    rows = [f"repaired: {found['message']}" for found in result["applied"]]
    if not result["findings"]:
        return "\n".join([*rows, "Nothing needs attention."])
    return "\n".join([*rows, *finding.render(result["findings"]), "next: put these to the user; fix what they confirm"])
