"""`first-run-audit`: where to start in a project that has dependencies and few decisions."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import names
from precedent_cli.core.results import DependencyJson, SkippedFile
from precedent_cli.core.text import label, line, some
from precedent_cli.dependencies import observed
from precedent_cli.dependencies.inventory import Inventory, dependency_json, skipped_lines
from precedent_cli.guards.audit import Audit, AuditFinding
from precedent_cli.judge.lookup import judge
from precedent_cli.manifests.formats import Dependency
from precedent_cli.project.context import Context
from precedent_cli.project.kinship import Kinship
from precedent_cli.project.view import View

HELP = "List the dependencies with no reason on record; for a new project, start with `scan`"
EXAMPLE = "precedent first-run-audit"

MOST_LISTED = 15


Flags = parsing.CommonFlags


class Unexplained(DependencyJson):
    id: str | None  # of its observed entry
    topics: list[str]  # under which other projects weighed it


class Survey(TypedDict):
    project: str
    tags: list[str]
    decisions: int
    observing: bool
    unexplained: list[Unexplained]
    findings: list[AuditFinding]
    skipped: list[SkippedFile]


def add_arguments(parser: ArgumentParser) -> None:
    """It takes no flags of its own."""


def run(context: Context, args: Flags) -> Survey:
    inventory = Inventory(context)
    audit = Audit(context, strict=False)
    audit.check_manifests(inventory)
    found = audit.findings
    with context.reading() as view:
        kin = view.kinship()
        ids = {}
        for entry in observed.entries(view):
            for name in entry["chose"]:
                ids[names.key(name)] = entry["id"]
        unexplained: list[Unexplained] = []
        for key, dependency in observed.uncovered(view, inventory.own).items():
            topics = _topics_elsewhere(view, dependency, kin)
            unexplained.append({**dependency_json(dependency), "id": ids.get(key), "topics": topics})
        # A choice that was weighed before, or that is a whole technology, is likelier to have had a reason.
        unexplained.sort(key=lambda each: (not each["topics"], not names.is_well_known(each["name"])))
        return {
            "project": view.project["name"],
            "tags": view.project["tags"],
            "decisions": sum(decision["status"] == "accepted" for decision in view.decisions(inherited=True)),
            "observing": observed.is_observing(view),
            "unexplained": unexplained,
            "findings": found,
            "skipped": inventory.skipped(),
        }


def _topics_elsewhere(view: View, dependency: Dependency, kin: Kinship) -> list[str]:
    findings = judge(view, dependency.name, None, kin).findings
    topics: set[str] = set()
    for stances in findings.values():
        topics.update(stance.topic for stance in stances if stance.topic)
    return sorted(topics)


def render(result: Survey) -> str:
    unexplained = result["unexplained"]
    rows = [
        f"{result['project']}: {result['decisions']} decision(s) in force, {len(unexplained)} unexplained package(s)"
    ]
    if result["findings"]:
        rows += ["== against precedent ==", *(f"  {each['message']}" for each in result["findings"][:MOST_LISTED])]
    if unexplained:
        rows.append("== in use with no reason, likeliest decisions first ==")
    for each in unexplained[:MOST_LISTED]:
        topics = f"  on record under: {some(each['topics'], 3)}" if each["topics"] else ""
        rows.append(f"  {label(each['name'])}  ({line(each['manifest'])}){topics}")
    if len(unexplained) > MOST_LISTED:
        rows.append(f"  and {len(unexplained) - MOST_LISTED} more; --json has them all")
    return "\n".join([*rows, *skipped_lines(result["skipped"]), *(f"next: {step}" for step in _steps(result))])


def _steps(result: Survey) -> list[str]:
    steps = []
    if not result["tags"]:
        steps.append("`tag --add KIND,LANGUAGE`, so that comparable projects lend their decisions")
    if result["unexplained"]:
        command = "promote NAME" if result["observing"] else "record --title TITLE --chose NAME"
        steps.append(f"ask the user about the few that were real choices; `{command} --topic TOPIC --rationale REASON`")
        if not result["observing"]:
            steps.append("`observe` tracks the rest, without reasons")
    return steps
