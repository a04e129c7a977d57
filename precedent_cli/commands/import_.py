"""`import`: brings in ADRs, an agent's rule file, or the store of another tool."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from precedent_cli.capture.importing import plan, stores
from precedent_cli.capture.scan.rule_files import is_rule_file
from precedent_cli.capture.scan.rule_import import import_rules
from precedent_cli.commands.support import terminal
from precedent_cli.commands.support.command import Command, Output, argument, option, switch
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Project
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.results import DecisionJson, SkippedFile
from precedent_cli.core.text import label, line, quote, shell_word
from precedent_cli.identity import place as identity
from precedent_cli.priors.editing import PriorJson
from precedent_cli.project.context import Context

_JSON_FIELDS = ("records", "skipped", "warnings", "priors", "others", "dry_run")
_MOST_ROWS = 25


class ImportedRecord(DecisionJson):
    change: str  # new, updated or unchanged


@dataclass
class Imported:
    project: Project
    dry_run: bool
    records: list[ImportedRecord] = field(default_factory=list)
    skipped: list[SkippedFile] = field(default_factory=list)
    warnings: list[SkippedFile] = field(default_factory=list)
    priors: list[PriorJson] = field(default_factory=list)
    others: dict[str, int] = field(default_factory=dict)  # how many operations of each other kind
    notes: list[str] = field(default_factory=list)


class ImportCommand(Command):
    HELP = "Import ADRs, a rule file such as CLAUDE.md, or another tool's store"
    EXAMPLE = "precedent import docs/adr --dry-run"

    path: str = argument("a file, a folder or a repository", metavar="PATH")
    dry_run: bool = switch("show what would be imported, and store nothing")
    date_order: Literal["dmy", "mdy"] | None = option("how to read a date such as 04/09/2021", choices=("dmy", "mdy"))

    def run(self, context: Context) -> Output:

        path = Path(os.path.realpath(os.path.expanduser(self.path)))
        if not path.exists():
            raise UserError(
                f"there is no file or folder {quote(self.path)}", fix="name an ADR, its folder or a repository"
            )
        # CLAUDE.md is often a link to a file of another name.
        if path.is_file() and any(is_rule_file(each.as_posix()) for each in (path, Path(self.path))):
            result = self._import_rules(context, path)
        else:
            result = self._import_records(context, path)
        changed = [record for record in result.records if record["change"] != "unchanged"]
        warned = {warning["file"] for warning in result.warnings}
        return Output(
            {name: getattr(result, name) for name in _JSON_FIELDS} | {"project": result.project["name"]},
            _headline(result),
            *_some_rows([f"  {record['change']}: {decision_line(record)}" for record in changed]),
            *_some_rows(
                [f"warning: {label(each['file'], 200)}: {line(each['reason'], 400)}" for each in result.warnings]
            ),
            *_skipped_rows([skip for skip in result.skipped if skip["file"] not in warned]),
            *result.notes,
            *(_next_steps(result, changed) if changed and not self.dry_run else []),
        )

    def _import_records(self, context: Context, path: Path) -> Imported:
        found = plan.read_path(context, path, self.date_order, _with_progress)
        changes = plan.plan_import(context, found) if self.dry_run else plan.apply_import(context, found)
        priors, unread = stores.copy_priors(path, context, dry_run=self.dry_run)
        result = Imported(changes.project, self.dry_run, priors=priors)
        for decision, is_new in changes.from_stores:
            result.records.append({**decision_json(decision), "change": "new" if is_new else "updated"})
        for outcome in changes.imported:
            result.records.append({**decision_json(outcome.decision), "source": outcome.file, "change": outcome.change})
        result.others = Counter(each["op"] for each in changes.operations if each["op"] not in ("record", "amend"))
        result.skipped = [{"file": remark.file, "reason": remark.reason} for remark in changes.skipped + unread]
        result.warnings = [{"file": remark.file, "reason": remark.reason} for remark in changes.warnings]
        home = identity.locate(str(found.folder)).root
        if home and found.has_adrs and home != context.place.root:
            way_out = f"`--project {shell_word(home)}` files them under that one"
            result.notes.append(f"these files are another repository's; {way_out}")
        return result

    def _import_rules(self, context: Context, file: Path) -> Imported:
        rules = import_rules(context, file, dry_run=self.dry_run)
        with context.reading() as view:
            result = Imported(
                view.project, self.dry_run, [{**decision_json(draft), "change": "new"} for draft in rules.new]
            )
        if not rules.found:
            result.skipped = [
                {"file": file.name, "reason": "no sentence in it sets one known technology against another"}
            ]
        if rules.new and not self.dry_run:
            result.notes = [
                "next: these are drafts, and `review` accepts them. Your agent can analyze the file's other rules"
            ]
        return result


def _with_progress(files: list[Path]) -> Iterable[Path]:
    for done, file in enumerate(files, 1):
        yield file
        terminal.show_progress(done, len(files), "files")


def _headline(result: Imported) -> str:
    counts = Counter(record["change"] for record in result.records)
    told = [f"{counts[change]} {change}" for change in ("new", "updated", "unchanged") if counts[change]]
    told += [f"{count} {kind}(s)" for kind, count in {**result.others, "prior": len(result.priors)}.items() if count]
    if not told:
        return "Nothing new was found to import."
    projects = {record["project"] for record in result.records} or {result.project["name"]}
    where = line(projects.pop()) if len(projects) == 1 else f"{len(projects)} projects"
    verb = "Would import" if result.dry_run else "Imported"
    return f"{verb} into {where}: {', '.join(told)}"


def _some_rows(rows: list[str]) -> list[str]:
    more = len(rows) - _MOST_ROWS
    if more <= 0:
        return rows
    return [*rows[:_MOST_ROWS], f"  and {more} more; --json lists them all"]


def _skipped_rows(skipped: list[SkippedFile]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for skip in skipped:
        by_reason.setdefault(skip["reason"], []).append(label(skip["file"], 100))
    rows = []
    for reason, files in by_reason.items():
        more = f" and {len(files) - 3} more" if len(files) > 3 else ""
        rows.append(f"skipped {', '.join(files[:3])}{more}: {line(reason)}")
    return _some_rows(rows)


def _next_steps(result: Imported, changed: list[ImportedRecord]) -> list[str]:
    rows = []

    in_force = [record for record in changed if record["status"] == "accepted"]
    if unread := sum(not record["card"] for record in in_force):
        rows.append(
            f"next: {unread} in force count only for what their text plainly says. "
            "Ask your agent to run `analyze`, which reads each once for the rule in it"
        )
    if not result.project["tags"] and any(record["project"] == result.project["name"] for record in changed):
        rows.append("this project has no tags, so it lends nothing to others yet; set some with `tag --add A,B`")
    return rows
