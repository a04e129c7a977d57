"""`import`: brings in ADRs, an agent's rule file, or the store of another tool."""

import os
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UserError
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.results import DecisionJson, SkippedFile
from precedent_cli.core.text import label, line, quote, shell_word
from precedent_cli.identity import place as identity
from precedent_cli.priors.editing import PriorJson
from precedent_cli.project.context import Context

HELP = "Import ADRs, a rule file such as CLAUDE.md, or another tool's store"
EXAMPLE = "precedent import docs/adr --dry-run"

_MOST_ROWS = 25
_FILES_WORTH_A_BAR = 100


class Flags(parsing.CommonFlags):
    path: str
    dry_run: bool
    date_order: Literal["dmy", "mdy"] | None


class ImportedRecord(DecisionJson):
    change: str  # new, updated or unchanged


class Imported(TypedDict):
    records: list[ImportedRecord]  # a whole store may bring very many
    skipped: list[SkippedFile]
    warnings: list[SkippedFile]
    priors: list[PriorJson]
    others: dict[str, int]  # how many operations of each other kind
    project: str
    dry_run: bool
    _untagged: bool
    _other_repository: str | None
    _is_rule_file: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=parsing.text, metavar="PATH", help="a file, a folder or a repository")
    parser.add_argument("--dry-run", action="store_true", help="show what would be imported, and store nothing")
    parser.add_argument("--date-order", choices=("dmy", "mdy"), help="how to read a date such as 04/09/2021")


def run(context: Context, args: Flags) -> Imported:
    # `help` loads every command, and the readers are slow to load.
    from precedent_cli.capture.importing import plan, stores
    from precedent_cli.capture.scan.rule_files import is_rule_file

    path = Path(os.path.realpath(os.path.expanduser(args.path)))
    if not path.exists():
        raise UserError(f"there is no file or folder {quote(args.path)}", fix="name an ADR, its folder or a repository")
    # CLAUDE.md is often a link to a file of another name.
    if path.is_file() and any(is_rule_file(each.as_posix()) for each in (path, Path(args.path))):
        return _import_rules(context, path, args)
    found = plan.read_path(context, path, args.date_order, _with_progress)
    if args.dry_run:
        changes = plan.plan_import(context, found)
    else:
        changes = plan.apply_import(context, found)
    priors, unread = stores.copy_priors(path, context, dry_run=args.dry_run)
    home = identity.locate(str(found.folder)).root
    records: list[ImportedRecord] = []
    for decision, is_new in changes.from_stores:
        records.append({**decision_json(decision), "change": "new" if is_new else "updated"})
    for outcome in changes.imported:
        records.append({**decision_json(outcome.decision), "source": outcome.file, "change": outcome.change})
    others: Counter[str] = Counter()
    for operation in changes.operations:
        if operation["op"] not in ("record", "amend"):
            others[operation["op"]] += 1
    return {
        "records": records,
        "skipped": [{"file": remark.file, "reason": remark.reason} for remark in changes.skipped + unread],
        "warnings": [{"file": remark.file, "reason": remark.reason} for remark in changes.warnings],
        "priors": priors,
        "others": dict(others),
        "project": changes.project["name"],
        "dry_run": args.dry_run,
        "_untagged": not changes.project["tags"],
        "_other_repository": home if found.has_adrs and home != context.place.root else None,
        "_is_rule_file": False,
    }


def _import_rules(context: Context, file: Path, args: Flags) -> Imported:
    from precedent_cli.capture.scan.rule_import import import_rules

    rules = import_rules(context, file, dry_run=args.dry_run)
    records: list[ImportedRecord] = []
    for draft in rules.new:
        records.append({**decision_json(draft), "change": "new"})
    nothing: SkippedFile = {"file": file.name, "reason": "no sentence in it sets one known technology against another"}
    with context.reading() as view:
        project = view.project
    return {
        "records": records,
        "skipped": [] if rules.found else [nothing],
        "warnings": [],
        "priors": [],
        "others": {},
        "project": project["name"],
        "dry_run": args.dry_run,
        "_untagged": not project["tags"],
        "_other_repository": None,
        "_is_rule_file": True,
    }


def _with_progress(files: list[Path]) -> Iterable[Path]:
    if len(files) < _FILES_WORTH_A_BAR or not sys.stderr.isatty():
        return files
    from rich.console import Console
    from rich.progress import track

    return track(files, "Reading", console=Console(stderr=True), transient=True)


def render(result: Imported) -> str:
    records, warned = result["records"], {warning["file"] for warning in result["warnings"]}
    changed = [record for record in records if record["change"] != "unchanged"]
    skipped = [skip for skip in result["skipped"] if skip["file"] not in warned]
    change_rows = [f"  {record['change']}: {decision_line(record)}" for record in changed]
    warning_rows = []
    for warning in result["warnings"]:
        warning_rows.append(f"warning: {label(warning['file'], 200)}: {line(warning['reason'], 400)}")
    rows = [_headline(result), *_some_rows(change_rows), *_some_rows(warning_rows)]
    return "\n".join([*rows, *_skipped_rows(skipped), *_next_steps(result, changed)])


def _headline(result: Imported) -> str:
    counts = Counter(record["change"] for record in result["records"])
    told = []
    for change in ("new", "updated", "unchanged"):
        if counts[change]:
            told.append(f"{counts[change]} {change}")
    for kind, count in (result["others"] | {"prior": len(result["priors"])}).items():
        if count:
            told.append(f"{count} {kind}(s)")
    if not told:
        return "Nothing new was found to import."
    projects = {record["project"] for record in result["records"]} or {result["project"]}
    where = line(projects.pop()) if len(projects) == 1 else f"{len(projects)} projects"
    verb = "Would import" if result["dry_run"] else "Imported"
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
    if other := result["_other_repository"]:
        rows.append(f"these files are another repository's; `--project {shell_word(other)}` files them under that one")
    if result["dry_run"] or not changed:
        return rows
    if result["_is_rule_file"]:
        rows.append("next: these are drafts, and `review` accepts them. Your agent can analyze the file's other rules")
    in_force = [record for record in changed if record["status"] == "accepted"]
    if unread := sum(not record["card"] for record in in_force):
        rows.append(
            f"next: {unread} in force count only for what their text plainly says. "
            "Ask your agent to run `analyze`, which reads each once for the rule in it"
        )
    if result["_untagged"] and any(record["project"] == result["project"] for record in changed):
        rows.append("this project has no tags, so it lends nothing to others yet; set some with `tag --add A,B`")
    return rows
