"""`first-run-audit`: where to start in a project that has dependencies and few decisions."""

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.core import names
from precedent_cli.core.model import Result
from precedent_cli.core.text import line, some
from precedent_cli.core.verdicts.kinship import Kinship
from precedent_cli.features.dependencies import observed
from precedent_cli.features.dependencies.inventory import Inventory, dependency_json, skipped_lines
from precedent_cli.features.guards.audit import findings
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.readers.manifests import Dependency

HELP = "List what to ask the user first: unexplained and rejected dependencies"
EXAMPLE = "precedent first-run-audit"

MOST_LISTED = 15


Flags = parsing.CommonFlags


def add_arguments(parser: ArgumentParser) -> None:
    """It takes no flags of its own."""


def run(context: Context, args: Flags) -> Result:
    inventory = Inventory(context)
    found = findings(context, inventory)
    with context.reading() as view:
        kin, ids = view.kinship(), {names.key(name): e["id"] for e in observed.entries(view) for name in e["chose"]}
        unexplained: list[Result] = [
            dependency_json(each) | {"id": ids.get(key), "topics": _topics_elsewhere(view, each, kin)}
            for key, each in observed.uncovered(view, inventory.own).items()
        ]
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
    findings = view.judge(dependency.name, None, kin).findings
    return sorted({stance.topic for stances in findings.values() for stance in stances if stance.topic})


def render(result: Result) -> str:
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
        rows.append(f"  {line(each['name'])}  ({line(each['manifest'])}){topics}")
    if len(unexplained) > MOST_LISTED:
        rows.append(f"  and {len(unexplained) - MOST_LISTED} more; --json has them all")
    return "\n".join([*rows, *skipped_lines(result), *(f"next: {step}" for step in _steps(result))])


def _steps(result: Result) -> list[str]:
    steps = []
    if not result["tags"]:
        steps.append("`tag --add KIND,LANGUAGE`, so that comparable projects lend their decisions")
    if result["unexplained"]:
        command = "promote NAME" if result["observing"] else "propose --dependency NAME"
        steps.append(f"ask the user about the few that were real choices; `{command} --topic TOPIC --rationale REASON`")
        if not result["observing"]:
            steps.append("`observe` tracks the rest, without reasons")
    return steps
