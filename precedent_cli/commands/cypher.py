"""`cypher`: a read-only query of the graph."""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser
from typing import Any, TypedDict

from precedent_cli import store
from precedent_cli.commands.support import parsing, whole_store
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.text import line
from precedent_cli.project.context import Context

HELP = "Query the graph, read-only"
EXAMPLE = 'precedent cypher "MATCH (o:Option)<-[:REJECTED]-(d) RETURN o.name AS option, count(d) AS times"'

MOST_SECONDS = 10


class Flags(parsing.CommonFlags):
    query: str
    params: str
    seconds: int
    include_confidential: bool


class Rows(TypedDict):
    rows: list[dict[str, object]]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", type=parsing.text, metavar="QUERY", help="Cypher; give each column a name with AS")
    parser.add_argument("--params", default="{}", metavar="JSON", help="an object that holds the query's $parameters")
    about = f"give up after this long (default: {MOST_SECONDS})"
    parser.add_argument("--seconds", type=parsing.count, default=MOST_SECONDS, metavar="N", help=about)
    whole_store.add_flag(parser)


def run(context: Context, args: Flags) -> Rows:
    try:
        parameters = {**json.loads(args.params)}
    except (RecursionError, TypeError, ValueError) as error:
        raise UsageError("--params is not a JSON object", fix="""write it like '{"name": "postgres"}'""") from error
    with context.reading() as view:
        if not args.include_confidential:
            whole_store.refuse_if_any_is_hidden(view)
        if not view.graph.path and context.journal.survey():
            raise UserError("cypher needs a writable cache or temporary folder", fix="run it outside the sandbox")
        answer = _ask([view.graph.path, args.query, parameters], args.seconds)
        if answer.get("damaged"):
            view.graph.rebuild()
            answer = _ask([view.graph.path, args.query, parameters], args.seconds)
    if "error" in answer:
        raise UserError(
            f"the query failed: {line(answer['error'], 400)}", fix="it must be one statement that only reads"
        )
    return {"rows": answer["rows"]}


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


def render(result: Rows) -> str:
    return "\n".join(json.dumps(row, ensure_ascii=False, sort_keys=True) for row in result["rows"]) or "No rows."
