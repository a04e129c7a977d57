"""`rebuild`: makes the graph anew from the journal."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.project.context import Context
from precedent_cli.store import queries
from precedent_cli.store.graph import discard

HELP = "Rebuild the graph from the journal (also: rebuild-index)"
EXAMPLE = "precedent rebuild"


class Flags(parsing.CommonFlags):
    if_needed: bool


class Rebuilt(TypedDict):
    decisions: int
    projects: int
    skipped_lines: int


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--if-needed", action="store_true", help="only catch up, unless it is missing or damaged")


def run(context: Context, args: Flags) -> Rebuilt:
    if not context.journal.survey():
        return {"decisions": 0, "projects": 0, "skipped_lines": 0}
    if not args.if_needed:
        discard(context.cache)
    with context.reading() as view:
        return {
            "decisions": queries.decision_count(view.graph),
            "projects": len(queries.projects(view.graph)),
            "skipped_lines": view.graph.skipped_lines(),
        }


def render(result: Rebuilt) -> str:
    text = f"The graph holds {result['decisions']} decision(s) in {result['projects']} project(s)"
    if result["skipped_lines"]:
        text += f"; {result['skipped_lines']} journal line(s) were skipped, see `doctor`"
    return text
