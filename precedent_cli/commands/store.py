"""`export`, `cypher` and `rebuild`: they take the store as it is, whole."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from precedent_cli import store
from precedent_cli.commands.support.command import Command, Output, argument, number, option, switch
from precedent_cli.core import operations, secrets
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Operation
from precedent_cli.core.present import decision_json
from precedent_cli.core.text import line
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.store.graph import discard
from precedent_cli.store.journal import Journal
from precedent_cli.system import files

_INCLUDE_CONFIDENTIAL = switch("print even though another project is confidential")
MOST_SECONDS = 10


class ExportCommand(Command):
    HELP = "Write the whole store as JSON, or this project as ADR files"
    EXAMPLE = "precedent export --out backup.json"

    format: str = option("madr: a file for each decision here", choices=("json", "madr"), default="json")
    out: str | None = option("the file (default: standard output) or, for madr, the folder", kind=str, metavar="PATH")
    include_confidential: bool = _INCLUDE_CONFIDENTIAL

    def run(self, context: Context) -> Output:
        out = self.out and os.path.realpath(os.path.expanduser(self.out))
        if self.format == "madr":
            return _as_madr(context, out)
        with context.reading() as view:
            if not (out or self.include_confidential):
                _refuse_if_any_is_hidden(view)
            kept = _operations_in_order(context.journal)
            decisions = list(map(decision_json, queries.stored_decisions(view.graph)))
        document = {"format": "precedent-export", "version": 1, "operations": kept, "decisions": decisions}
        if not out:
            return Output(document, "" if self.json else json.dumps(document, indent=1))
        files.replace(out, (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode(errors="replace"))
        text = f"Wrote {len(decisions)} decision(s), {len(kept)} operation(s) in all, to {out}"
        return Output({"out": out, "decisions": len(decisions), "operations": len(kept)}, text)


def _operations_in_order(journal: Journal) -> list[Operation]:
    """Each once, less what was purged."""
    purged = journal.purged()
    by_id = {}
    for operation in journal.operations():
        if not operations.is_erased(operation, purged):
            by_id[operation["id"]] = secrets.masked_operation(operation)
    return sorted(by_id.values(), key=operations.stamp)


def _as_madr(context: Context, out: str | None) -> Output:

    from precedent_cli.team.exporting import export

    if not out:
        raise UsageError("--format madr writes a file for each decision", fix="name their folder with --out DIR")
    with context.reading() as view:
        decisions, folder = view.decisions(), view.folder
    count, written = export(decisions, Path(folder), Path(out))
    text = f"{out} holds {count} decision(s); {written} file(s) were written"
    return Output({"out": out, "decisions": count, "written": written}, text)


def _refuse_if_any_is_hidden(view: View) -> None:
    if view.gate.hides_a_confidential_one():
        cause = "this would print from the whole store, and another project in it is confidential"
        raise UserError(cause, fix="if the user wants its words shown here, pass --include-confidential")


class CypherCommand(Command):
    HELP = "Query the graph, read-only"
    EXAMPLE = 'precedent cypher "MATCH (o:Option)<-[:REJECTED]-(d) RETURN o.name AS option, count(d) AS times"'

    query: str = argument("Cypher; give each column a name with AS", metavar="QUERY")
    params: str = option("an object that holds the query's $parameters", kind=str, default="{}", metavar="JSON")
    seconds: int = number("give up after this long", MOST_SECONDS)
    include_confidential: bool = _INCLUDE_CONFIDENTIAL

    def run(self, context: Context) -> Output:
        try:
            parameters = {**json.loads(self.params)}
        except (RecursionError, TypeError, ValueError) as error:
            raise UsageError("--params is not a JSON object", fix="""write it like '{"name": "postgres"}'""") from error
        with context.reading() as view:
            if not self.include_confidential:
                _refuse_if_any_is_hidden(view)
            if not view.graph.path and context.journal.survey():
                raise UserError("cypher needs a writable cache or temporary folder", fix="run it outside the sandbox")
            answer = _ask([view.graph.path, self.query, parameters], self.seconds)
            if answer.get("damaged"):
                view.graph.rebuild()
                answer = _ask([view.graph.path, self.query, parameters], self.seconds)
        if "error" in answer:
            cause = f"the query failed: {line(answer['error'], 400)}"
            raise UserError(cause, fix="it must be one statement that only reads")
        rows = [json.dumps(row, ensure_ascii=False, sort_keys=True) for row in answer["rows"]]
        return Output({"rows": answer["rows"]}, *rows or ["No rows."])


def _ask(request: list[object], seconds: int) -> dict[str, Any]:
    worker = [sys.executable, "-I", os.path.join(os.path.dirname(store.__file__), "cypher_worker.py")]
    narrow = "start the pattern from one node, or add a LIMIT"
    try:
        done = subprocess.run(
            worker, input=json.dumps(request).encode(), capture_output=True, timeout=min(seconds, 3600)
        )
    except subprocess.TimeoutExpired:
        raise UserError(f"the query ran past its limit of {seconds} seconds", fix=narrow) from None
    if done.returncode:
        raise UserError("the query ran out of memory, or the engine could not run it", fix=narrow)
    return dict(json.loads(done.stdout, parse_constant=lambda _: None))


class RebuildCommand(Command):
    HELP = "Rebuild the graph from the journal (also: rebuild-index)"
    EXAMPLE = "precedent rebuild"

    if_needed: bool = switch("only catch up, unless it is missing or damaged")

    def run(self, context: Context) -> Output:
        decisions = projects = skipped = 0
        if context.journal.survey():
            if not self.if_needed:
                discard(context.cache)
            with context.reading() as view:
                decisions, projects = queries.decision_count(view.graph), len(queries.projects(view.graph))
                skipped = view.graph.skipped_lines()
        text = f"The graph holds {decisions} decision(s) in {projects} project(s)"
        if skipped:
            text += f"; {skipped} journal line(s) were skipped, see `doctor`"
        return Output({"decisions": decisions, "projects": projects, "skipped_lines": skipped}, text)
