"""`export`: the whole store as JSON, or one project as ADR files. `import` reads either back."""

import json
import os
from argparse import ArgumentParser
from pathlib import Path
from typing import TypedDict

from precedent_cli.commands.support import parsing, whole_store
from precedent_cli.core import operations, secrets
from precedent_cli.core.errors import UsageError
from precedent_cli.core.model import Operation
from precedent_cli.core.present import decision_json
from precedent_cli.core.results import DecisionJson
from precedent_cli.project.context import Context
from precedent_cli.store import queries
from precedent_cli.store.journal import Journal
from precedent_cli.system import files
from precedent_cli.team.exporting import export

HELP = "Write the whole store as JSON, or this project as ADR files"
EXAMPLE = "precedent export --out backup.json"


class Flags(parsing.CommonFlags):
    format: str
    out: str | None
    include_confidential: bool


class Exported(TypedDict, total=False):
    """The export itself, with lists; or, where it went to `out`, only their counts."""

    format: str
    version: int
    out: str
    decisions: list[DecisionJson] | int
    operations: list[Operation] | int
    written: int


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=("json", "madr"), default="json", help="madr: a file for each decision here"
    )
    parser.add_argument("--out", metavar="PATH", help="the file (default: standard output) or, for madr, the folder")
    whole_store.add_flag(parser)


def run(context: Context, args: Flags) -> Exported:
    out = args.out and os.path.realpath(os.path.expanduser(args.out))
    if args.format == "madr":
        return _as_madr(context, out)
    if not (out or args.include_confidential):
        with context.reading() as view:
            whole_store.refuse_if_any_is_hidden(view)
    return _as_json(context, out)


def _as_madr(context: Context, out: str | None) -> Exported:
    if not out:
        raise UsageError("--format madr writes a file for each decision", fix="name their folder with --out DIR")
    with context.reading() as view:
        decisions, folder = view.decisions(), view.folder
    count, written = export(decisions, Path(folder), Path(out))
    return {"out": out, "decisions": count, "written": written}


def _as_json(context: Context, out: str | None) -> Exported:
    with context.reading() as view:
        kept = _operations_in_order(context.journal)
        decisions = list(map(decision_json, queries.stored_decisions(view.graph)))
    document: Exported = {"format": "precedent-export", "version": 1, "operations": kept, "decisions": decisions}
    if not out:
        return document
    files.replace(out, (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode(errors="replace"))
    return {"out": out, "decisions": len(decisions), "operations": len(kept)}


def _operations_in_order(journal: Journal) -> list[Operation]:
    """Each once, less what was purged."""
    purged = journal.purged()
    by_id = {}
    for operation in journal.operations():
        if not operations.is_erased(operation, purged):
            by_id[operation["id"]] = secrets.masked_operation(operation)
    return sorted(by_id.values(), key=operations.stamp)


def render(result: Exported) -> str:
    if "written" in result:
        return f"{result['out']} holds {result['decisions']} decision(s); {result['written']} file(s) were written"
    if "out" in result:
        return (
            f"Wrote {result['decisions']} decision(s), {result['operations']} operation(s) in all, to {result['out']}"
        )
    return json.dumps(result, indent=1)
