"""`observe` and `first-run-audit`: the dependencies that no decision covers."""

from precedent_cli.commands.support.command import Command, Output, switch
from precedent_cli.core import names, operations
from precedent_cli.core.results import DependencyJson
from precedent_cli.core.text import label, line, some
from precedent_cli.dependencies import observed
from precedent_cli.dependencies.inventory import Inventory, dependency_json, skipped_lines
from precedent_cli.guards.audit import Audit
from precedent_cli.judge.lookup import judge
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

MOST_NAMED = 40
MOST_LISTED = 15


class ObserveCommand(Command):
    HELP = "Keep a list of the dependencies that no decision covers"
    EXAMPLE = "precedent observe --dry-run"

    dry_run: bool = switch("show what would change, and store nothing")
    stop: bool = switch("drop the tracked entries, and stop tracking")

    def run(self, context: Context) -> Output:
        inventory = None if self.stop else Inventory(context)
        with context.reading() if self.dry_run else context.writing() as view:
            was_observing = observed.is_observing(view)
            if inventory:
                changes = observed.reconcile(view, inventory, "reconciliation" if was_observing else "seed")
            else:
                changes = observed.drop_all(view)
            if not self.dry_run:
                if was_observing == self.stop:
                    view.append(operations.setting(view.project["key"], observed.SETTING, None if self.stop else True))
                observed.store(view, changes)
                if inventory:
                    observed.remember(view, inventory)
        found = [dependency_json(each) for each in inventory.own] if inventory else []
        skipped = inventory.skipped() if inventory else []
        manifests = list(dict.fromkeys(each["manifest"] for each in found))
        if self.stop:
            rows = [f"{'Would stop' if self.dry_run else 'Stopped'} tracking this project's dependencies."]
        elif manifests:
            rows = [f"{len(found)} direct dependencies in {some(manifests)}."]
        else:
            rows = ["No manifest that could be read lists a dependency."]
        verbs = ("would observe", "would drop") if self.dry_run else ("now observed", "dropped")
        for verb, changed in zip(verbs, (changes.added, changes.removed), strict=True):
            if changed:
                rows.append(f"{verb} ({len(changed)}): {some(changed, MOST_NAMED)}")
        if manifests and len(rows) == 1:
            rows.append("nothing to change")
        if changes.added and not self.dry_run:
            rows.append(
                "next: where the user knows why one was chosen, `promote NAME --topic TOPIC --rationale REASON`"
            )
        data = {"dependencies": found, "added": changes.added, "removed": changes.removed, "skipped": skipped}
        return Output({**data, "dry_run": self.dry_run}, *rows, *skipped_lines(skipped))


class Unexplained(DependencyJson):
    id: str | None  # of its observed entry
    topics: list[str]  # under which other projects weighed it


class FirstRunAuditCommand(Command):
    HELP = "List the dependencies with no reason on record; for a new project, start with `scan`"
    EXAMPLE = "precedent first-run-audit"

    def run(self, context: Context) -> Output:
        inventory = Inventory(context)
        audit = Audit(context, strict=False)
        audit.check_manifests(inventory)
        with context.reading() as view:
            name, tags, observing = view.project["name"], view.project["tags"], observed.is_observing(view)
            in_force = sum(decision["status"] == "accepted" for decision in view.decisions(inherited=True))
            unexplained = _unexplained(view, inventory)
        rows = [f"{name}: {in_force} decision(s) in force, {len(unexplained)} unexplained package(s)"]
        if audit.findings:
            rows += ["== against precedent ==", *(f"  {each['message']}" for each in audit.findings[:MOST_LISTED])]
        if unexplained:
            rows.append("== in use with no reason, likeliest decisions first ==")
        for each in unexplained[:MOST_LISTED]:
            topics = f"  on record under: {some(each['topics'], 3)}" if each["topics"] else ""
            rows.append(f"  {label(each['name'])}  ({line(each['manifest'])}){topics}")
        if len(unexplained) > MOST_LISTED:
            rows.append(f"  and {len(unexplained) - MOST_LISTED} more; --json has them all")
        rows += skipped_lines(inventory.skipped())
        if not tags:
            rows.append("next: `tag --add KIND,LANGUAGE`, so that comparable projects lend their decisions")
        if unexplained:
            command = "promote NAME" if observing else "record --title TITLE --chose NAME"
            command += " --topic TOPIC --rationale REASON"
            rows.append(f"next: ask the user about the few that were real choices; `{command}`")
            if not observing:
                rows.append("next: `observe` tracks the rest, without reasons")
        data = {
            "project": name,
            "tags": tags,
            "decisions": in_force,
            "observing": observing,
            "unexplained": unexplained,
        }
        return Output({**data, "findings": audit.findings, "skipped": inventory.skipped()}, *rows)


def _unexplained(view: View, inventory: Inventory) -> list[Unexplained]:
    kin = view.kinship()
    ids = {names.key(name): entry["id"] for entry in observed.entries(view) for name in entry["chose"]}
    found: list[Unexplained] = []
    for key, dependency in observed.uncovered(view, inventory.own).items():
        findings = judge(view, dependency.name, None, kin).findings
        topics = {stance.topic for stances in findings.values() for stance in stances if stance.topic}
        found.append({**dependency_json(dependency), "id": ids.get(key), "topics": sorted(topics)})
    # A choice that was weighed before, or that is a whole technology, is likelier to have had a reason.
    return sorted(found, key=lambda each: (not each["topics"], not names.is_well_known(each["name"])))
