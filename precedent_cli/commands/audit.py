"""`audit`: fails where a manifest holds an option that was turned down."""

import os
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.results import SkippedFile
from precedent_cli.core.text import line, shell_word
from precedent_cli.features.dependencies.inventory import Inventory, skipped_lines
from precedent_cli.features.guards.audit import AuditFinding, findings
from precedent_cli.project.context import Context
from precedent_cli.store import queries

HELP = "Fail where a manifest holds a rejected or regretted option"
EXAMPLE = "precedent audit --strict --format github"


class Flags(parsing.CommonFlags):
    strict: bool
    format: str


class Audited(TypedDict):
    findings: list[AuditFinding]
    checked: int
    skipped: list[SkippedFile]
    warnings: list[str]
    incomplete: bool  # whether some decisions could not be read
    _strict: bool
    _format: str
    _within: str  # the project's folder, from the top of its repository


def add_arguments(parser: ArgumentParser) -> None:
    strict = "fail also on what only a comparable project rejected, and where decisions cannot be read"
    parser.add_argument("--strict", action="store_true", help=strict)
    parser.add_argument("--format", choices=("text", "github"), default="text", help="github prints annotations")


def run(context: Context, args: Flags) -> Audited:
    inventory = Inventory(context)
    found = findings(context, inventory)
    if args.strict:
        for finding in found:
            finding["severity"] = "error"
    with context.reading() as view:
        doubts = []
        if not (queries.decision_count(view.graph) or view.shared or view.regrets()):
            doubts.append("no decisions are on record here, so nothing could be found; see --home, or `init --shared`")
        if unread := view.graph.skipped_lines():
            doubts.append(f"{unread} journal line(s) could not be read and may bear on this; see `doctor`")
        doubts += [f"{line(file)} may bear on this, but {line(why)}" for file, why in sorted(view.unread_files.items())]
        incomplete = bool(unread or view.unread_files)
    if incomplete and args.strict:
        doubts.append("--strict fails, since not every decision could be read")
    return {
        "findings": found,
        "checked": sum(map(len, inventory.by_project.values())),
        "skipped": inventory.skipped(),
        "warnings": doubts,
        "incomplete": incomplete,
        "_strict": args.strict,
        "_format": args.format,
        "_within": os.path.relpath(inventory.tree.folder, inventory.tree.top),
    }


def exit_code(result: Audited) -> int:
    if result["_strict"] and result["incomplete"]:
        return 1
    return int(any(each["severity"] == "error" for each in result["findings"]))


def render(result: Audited) -> str:
    found = result["findings"]
    errors = sum(each["severity"] == "error" for each in found)
    rows = _annotations(result) if result["_format"] == "github" else _plain_rows(result)
    unread = f", {len(result['skipped'])} manifest(s) skipped" if result["skipped"] else ""
    rows.append(f"{result['checked']} dependencies checked: {errors} error(s), {len(found) - errors} note(s){unread}.")
    if found:
        flags = (
            f"--topic {shell_word(found[0]['topic'] or 'TOPIC')} --chose {shell_word(found[0]['option'] or 'OPTION')}"
        )
        rows.append(f"next: remove it, or record the exception: `diverge {flags} --because REASON`")
    return "\n".join(rows)


def _plain_rows(result: Audited) -> list[str]:
    rows = [
        f"{line(each['manifest'])}:{each['line']}: {each['severity']}: {each['message']}  [{line(each['id'], 60)}]"
        for each in result["findings"]
    ]
    return [*rows, *skipped_lines(result["skipped"]), *result["warnings"]]


def _annotations(result: Audited) -> list[str]:
    def place(manifest: str) -> str:
        path = os.path.normpath(os.path.join(result["_within"], manifest)).replace(os.sep, "/")
        return "file=" + _escaped(path).replace(":", "%3A").replace(",", "%2C")

    rows = [
        f"::{'error' if each['severity'] == 'error' else 'notice'} {place(each['manifest'])},line={each['line']},"
        f"title=precedent::{_escaped(each['message'])} [{_escaped(each['id'])}]"
        for each in result["findings"]
    ]
    rows += [f"::warning {place(each['file'])}::Skipped: {_escaped(each['reason'])}" for each in result["skipped"]]
    return rows + [f"::warning::{_escaped(warning)}" for warning in result["warnings"]]


def _escaped(text: str) -> str:
    return line(text, 1000).replace("%", "%25")
