"""`observe`: gives each runtime dependency that no decision covers an observed entry."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import operations
from precedent_cli.core.results import DependencyJson, SkippedFile
from precedent_cli.core.text import some
from precedent_cli.dependencies import observed
from precedent_cli.dependencies.inventory import Inventory, dependency_json, skipped_lines
from precedent_cli.project.context import Context

HELP = "Keep a list of the dependencies that no decision covers"
EXAMPLE = "precedent observe --dry-run"

MOST_NAMED = 40


class Flags(parsing.CommonFlags):
    dry_run: bool
    stop: bool


class Observed(TypedDict):
    dependencies: list[DependencyJson]
    added: list[str]
    removed: list[str]
    skipped: list[SkippedFile]
    dry_run: bool
    _stop: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and store nothing")
    parser.add_argument("--stop", action="store_true", help="drop the tracked entries, and stop tracking")


def run(context: Context, args: Flags) -> Observed:
    inventory = None if args.stop else Inventory(context)
    with context.reading() if args.dry_run else context.writing() as view:
        was_observing = observed.is_observing(view)
        if inventory:
            changes = observed.reconcile(view, inventory, "reconciliation" if was_observing else "seed")
        else:
            changes = observed.drop_all(view)
        if not args.dry_run:
            if was_observing == args.stop:
                view.append(operations.setting(view.project["key"], observed.SETTING, None if args.stop else True))
            observed.store(view, changes)
            if inventory:
                observed.remember(view, inventory)
    return {
        "dependencies": [dependency_json(each) for each in inventory.own] if inventory else [],
        "added": changes.added,
        "removed": changes.removed,
        "skipped": inventory.skipped() if inventory else [],
        "dry_run": args.dry_run,
        "_stop": args.stop,
    }


def render(result: Observed) -> str:
    manifests = list(dict.fromkeys(each["manifest"] for each in result["dependencies"]))
    if result["_stop"]:
        verb = "Would stop" if result["dry_run"] else "Stopped"
        rows = [f"{verb} tracking this project's dependencies."]
    elif manifests:
        rows = [f"{len(result['dependencies'])} direct dependencies in {some(manifests)}."]
    else:
        rows = ["No manifest that could be read lists a dependency."]
    verbs = ("would observe", "would drop") if result["dry_run"] else ("now observed", "dropped")
    for verb, changed in zip(verbs, (result["added"], result["removed"]), strict=True):
        if changed:
            rows.append(f"{verb} ({len(changed)}): {some(changed, MOST_NAMED)}")
    if manifests and len(rows) == 1:
        rows.append("nothing to change")
    if result["added"] and not result["dry_run"]:
        rows.append("next: where the user knows why one was chosen, `promote NAME --topic TOPIC --rationale REASON`")
    return "\n".join([*rows, *skipped_lines(result["skipped"])])
