"""`export`: the whole store as JSON that `import` reads back."""

from __future__ import annotations

import json
import os

from precedent_cli import files, operations
from precedent_cli.present import decision_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from precedent_cli.context import Context
    from precedent_cli.model import Result

HELP = "Write the whole store as JSON"
EXAMPLE = "precedent export --out backup.json"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="PATH", help="where to write (default: standard output)")


def run(context: Context, args: Namespace) -> Result:
    with context.reading() as view:
        every = sorted({line["id"]: line for line in context.journal.operations()}.values(), key=operations.stamp)
        decisions = [decision_json(decision) for decision in view.all_decisions() if decision["uid"] not in view.shared]
    purged = {line["target"] for line in every if line["op"] == "purge"}
    kept = [line for line in every if line["op"] == "purge" or str(line.get("target")) not in purged]
    document = {"format": "precedent-export", "version": 1, "operations": kept, "decisions": decisions}
    if not args.out:
        return document
    out = os.path.abspath(os.path.expanduser(args.out))
    files.replace(out, json.dumps(document, ensure_ascii=False, indent=1).encode(errors="replace") + b"\n")
    return {"out": out, "decisions": len(decisions), "operations": len(kept)}


def render(result: Result) -> str:
    if "out" in result:
        return (
            f"Wrote {result['decisions']} decision(s), {result['operations']} operation(s) in all, to {result['out']}"
        )
    return json.dumps(result, indent=1)
