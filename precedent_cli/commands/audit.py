"""`audit`: fails where a manifest or a change uses what was turned down."""

import os
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.adr.shared import sparse
from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.project_keys import folder_of, project_name
from precedent_cli.core.results import SkippedFile
from precedent_cli.core.text import label, line, some
from precedent_cli.dependencies.inventory import Inventory, skipped_lines
from precedent_cli.guards import git_changes
from precedent_cli.guards.audit import Audit, AuditFinding, doubts
from precedent_cli.identity.folders import known_folders
from precedent_cli.project.context import Context
from precedent_cli.store import queries

HELP = "Fail where a manifest or a change uses what was turned down"
EXAMPLE = "precedent audit --base main --format github"


class Flags(parsing.CommonFlags):
    staged: bool
    base: str | None
    everywhere: bool
    strict: bool
    format: str


class Audited(TypedDict):
    findings: list[AuditFinding]
    checked: int
    skipped: list[SkippedFile]
    warnings: list[str]
    incomplete: bool  # whether some decisions could not be read
    _counted: str  # what `checked` counts
    _strict: bool
    _format: str
    _within: str  # the project's folder, from the top of its repository


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--staged", action="store_true", help="judge only what the next commit adds or removes")
    parser.add_argument("--base", type=parsing.text, metavar="REF", help="judge only what changed since leaving REF")
    parser.add_argument("--everywhere", action="store_true", help="check the manifests of every known project")
    parser.add_argument(
        "--strict", action="store_true", help="fail also on another project's rejection, and on unreadable decisions"
    )
    parser.add_argument("--format", choices=("text", "github"), default="text", help="github prints annotations")


def run(context: Context, args: Flags) -> Audited:
    if args.staged + bool(args.base) + args.everywhere > 1:
        raise UsageError("--staged, --base and --everywhere each choose what is checked", fix="pass one of them")
    with context.reading() as view:
        unread = doubts(view)
        has_records = queries.decision_count(view.graph) or view.shared or view.regrets() or view.principles()
        folder = view.folder
    project_folders = [member.folder for member in view.lineage]
    if context.place.root and (left_out := sparse.left_out(project_folders)):
        unread.append(f"{some(left_out, 3)} may bear on this, but the sparse checkout leaves that out")
    result: Audited = {
        "findings": [],
        "checked": 0,
        "skipped": [],
        "warnings": unread,
        "_counted": "changed file(s)" if args.staged or args.base else "dependencies",
        "incomplete": bool(unread),
        "_strict": args.strict,
        "_format": args.format,
        "_within": os.path.relpath(folder, context.place.root or folder),
    }
    if result["incomplete"] and args.strict:
        result["warnings"].append("--strict fails, since not every decision could be read")
    if not has_records:
        result["warnings"].append(
            "no decisions are on record here, so nothing could be found; see --home, or `init --shared`"
        )
    if args.everywhere:
        _audit_everywhere(context, args, result)
    else:
        audit = _audit_here(context, args)
        result["findings"] = audit.findings
        result["checked"] = audit.checked
        result["skipped"] = audit.skipped
        if audit.left_out:
            more = f"{audit.left_out} more rest only on your own store, which the team lacks"
            result["warnings"].append(f"{more}; --strict includes them")
    result["findings"].sort(key=lambda finding: finding["severity"])
    return result


def _audit_here(context: Context, args: Flags) -> Audit:
    audit = Audit(context, strict=args.strict)
    if (args.staged or args.base) and not context.place.root:
        raise UserError("this folder is in no git repository, so it has no changes", fix="run plain `audit`")
    if args.base:
        audit.check_changes(git_changes.since(audit.folder, args.base))
    elif args.staged:
        audit.check_changes(git_changes.staged(audit.folder))
    else:
        audit.check_manifests(Inventory(context))
    return audit


def _audit_everywhere(context: Context, args: Flags, result: Audited) -> None:
    folders, absent = _project_folders(context)
    for folder in folders:
        try:
            audit = _audit_here(Context(context.store, folder), args)
        except UserError as error:
            result["skipped"].append({"file": folder, "reason": line(error.cause)})
            continue
        for each in audit.findings:
            result["findings"].append(
                {**each, "project": audit.project, "folder": folder, "decided_in": each["project"]}
            )
        for skipped in audit.skipped:
            result["skipped"].append({"file": os.path.join(folder, skipped["file"]), "reason": skipped["reason"]})
        result["checked"] += audit.checked
    with context.reading() as view:
        if view.graph.hidden:
            result["warnings"].append("confidential projects were not checked; run `audit` in each")
    if absent:
        result["warnings"].append(f"not checked, as no folder on this machine is known for them: {some(absent, 10)}")


def _project_folders(context: Context) -> tuple[list[str], list[str]]:
    """Each known repository's folder, and the names of those with none. A module is audited with its repository."""
    with context.reading() as view:
        remembered = known_folders(context)
        repositories: dict[str, str] = {}
        for project in queries.projects(view.graph):
            repositories[project["key"].partition("#")[0]] = ""
        if context.place.root:
            repositories[view.lineage[-1].key] = context.place.root
        named_by_keys = [(key, folder_of(key)) for key in repositories]
        for key, folder in [*remembered.items(), *named_by_keys]:
            repository = view.vocabulary.project(key).partition("#")[0]
            if repositories.get(repository) == "" and folder and os.path.isdir(folder):
                repositories[repository] = Context(context.store, folder).place.root or folder
    absent = [project_name(key) for key, folder in repositories.items() if not folder]
    return sorted(set(filter(None, repositories.values()))), absent


def exit_code(result: Audited) -> int:
    if result["_strict"] and result["incomplete"]:
        return 1
    return int(any(each["severity"] == "error" for each in result["findings"]))


def render(result: Audited) -> str:
    found = result["findings"]
    errors = sum(each["severity"] == "error" for each in found)
    rows = _annotations(result) if result["_format"] == "github" else _plain_rows(result)
    summary = f"{result['checked']} {result['_counted']} checked: {errors} error(s), {len(found) - errors} note(s)"
    if result["skipped"]:
        summary += f", {len(result['skipped'])} file(s) skipped"
    rows.append(summary + ".")
    if found and found[0]["way_ahead"]:
        rows.append(f"next: undo it or, if it is meant, record that: `{found[0]['way_ahead']}`")
    return "\n".join(rows)


def _plain_rows(result: Audited) -> list[str]:
    rows = []
    for each in result["findings"]:
        path = line(os.path.join(each.get("folder", ""), each["file"]), 1000)
        rows.append(f"{path}:{each['line']}: {each['severity']}: {each['message']}  [{label(each['id'], 60)}]")
    return [*rows, *skipped_lines(result["skipped"]), *result["warnings"]]


def _annotations(result: Audited) -> list[str]:
    """The findings as lines that GitHub Actions shows beside the code."""

    def place(folder: str, file: str) -> str:
        path = os.path.normpath(os.path.join(folder, file)).replace(os.sep, "/")
        return "file=" + _escaped(path).replace(":", "%3A").replace(",", "%2C")

    rows = []
    for each in result["findings"]:
        level = "error" if each["severity"] == "error" else "notice"
        where = f"{place(each.get('folder', result['_within']), each['file'])},line={each['line']}"
        rows.append(f"::{level} {where},title=precedent::{_escaped(each['message'])} [{_escaped(each['id'])}]")
    for skipped in result["skipped"]:
        rows.append(f"::warning {place(result['_within'], skipped['file'])}::Skipped: {_escaped(skipped['reason'])}")
    return rows + [f"::warning::{_escaped(warning)}" for warning in result["warnings"]]


def _escaped(text: str) -> str:
    return line(text, 1000).replace("%", "%25")
