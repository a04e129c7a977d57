"""`history`: how a file or a topic got to where it is."""

import os
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, quote
from precedent_cli.guards.paths import governs, tidy
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

HELP = "List the decisions on a file or a topic, oldest first, superseded ones too"
EXAMPLE = "precedent history persistence"


class Flags(parsing.CommonFlags):
    subject: str
    everywhere: bool


class History(TypedDict):
    decisions: list[DecisionJson]
    _subject: str
    _everywhere: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("subject", type=parsing.text, metavar="PATH_OR_TOPIC", help="a path, a topic or an option")
    parser.add_argument("--everywhere", action="store_true", help="a topic or an option in every project")


def run(context: Context, args: Flags) -> History:
    with context.reading() as view:
        decisions = view.all_decisions() if args.everywhere else view.decisions(inherited=True)
        paths = _possible_paths(view, args.subject)
        found = []
        for decision in decisions:
            if decision["status"] == "retracted":
                continue
            if _is_about(view, decision, args.subject) or _bears_on(view, decision, paths):
                found.append(decision)
    found.sort(key=lambda decision: decision["created"] or "")
    return {"decisions": list(map(decision_json, found)), "_subject": args.subject, "_everywhere": args.everywhere}


def _possible_paths(view: View, written: str) -> list[str]:
    """The files that a path may mean: it may be written from the working directory, or from the project's top."""
    meanings = []
    for base in (view.workspace.folder, view.folder):
        path = os.path.realpath(os.path.join(base, written))
        if os.path.exists(path):
            return [path]
        meanings.append(path)
    return meanings


def _is_about(view: View, decision: Decision, subject: str) -> bool:
    topic, options = view.vocabulary.key("topic", subject), view.vocabulary.option_keys(subject)
    for position in positions(decision):
        if names.closeness(position.topic_key, topic):
            return True
        if any(names.closeness(position.option_key, option) for option in options):
            return True
    return False


def _bears_on(view: View, decision: Decision, paths: list[str]) -> bool:
    if decision["project"] not in view.depths:
        return False
    top = os.path.join(view.lineage[view.depths[decision["project"]]].folder, "")
    inside = [path[len(top) :] for path in paths if os.path.join(path, "").startswith(top)]
    for written in filter(None, [*decision["paths"], decision["source"], decision["details"].get("manifest")]):
        pattern = written.removeprefix(top)
        for path in inside:
            # A word that names no file is a topic, and a decision on the whole project does not answer to it.
            is_governed = governs(pattern, path) and (tidy(pattern) or os.path.exists(top + path))
            if is_governed or governs(path, tidy(pattern)):
                return True
    return False


def render(result: History) -> str:
    rows = []
    for shown in result["decisions"]:
        date = line(shown["created"] or "undated")[:10]
        rows.append(f"{date:10}  {decision_line(shown, with_project=result['_everywhere'])}")
        if reason := shown["despite"] or shown["rationale"]:
            rows.append(f"{'':12}{quote(reason)}")
        if shown["because"]:
            rows.append(f"{'':12}ended: {quote(shown['because'])}")
    wider = "`search` looks through the words" if result["_everywhere"] else "`--everywhere` adds other projects"
    return "\n".join(rows) or f"No decision names the path, topic or option {quote(result['_subject'], 80)}; {wider}."
