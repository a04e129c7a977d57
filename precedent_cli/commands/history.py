"""`history` and `check-constraint`: the decisions on a file or a topic, and those that rest on a condition."""

import os
import re

from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.command import Command, Output, argument, switch
from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions
from precedent_cli.core.present import decision_json, decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import label, line, quote, some
from precedent_cli.guards.paths import governs, tidy
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

_ENDED = ("superseded", "deprecated")


class HistoryCommand(Command):
    HELP = "List the decisions on a file or a topic, oldest first, superseded ones too"
    EXAMPLE = "precedent history persistence"

    subject: str = argument("a path, a topic or an option", metavar="PATH_OR_TOPIC")
    everywhere: bool = switch("a topic or an option in every project")

    def run(self, context: Context) -> Output:
        with context.reading() as view:
            decisions = view.all_decisions() if self.everywhere else view.decisions(inherited=True)
            paths = _possible_paths(view, self.subject)
            found = []
            for decision in decisions:
                if decision["status"] == "retracted":
                    continue
                if _is_about(view, decision, self.subject) or _bears_on(view, decision, paths):
                    found.append(decision)
        found.sort(key=lambda decision: decision["created"] or "")
        shown = list(map(decision_json, found))
        rows = []
        for each in shown:
            rows.append(
                f"{line(each['created'] or 'undated')[:10]:10}  {decision_line(each, with_project=self.everywhere)}"
            )
            if reason := each["despite"] or each["rationale"]:
                rows.append(f"{'':12}{quote(reason)}")
            if each["because"]:
                rows.append(f"{'':12}ended: {quote(each['because'])}")
        if not rows:
            wider = "`search` looks through the words" if self.everywhere else "`--everywhere` adds other projects"
            rows.append(f"No decision names the path, topic or option {quote(self.subject, 80)}; {wider}.")
        return Output({"decisions": shown}, *rows)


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


class CheckConstraintCommand(Command):
    HELP = "List the decisions and alternatives that rest on a condition, in every project"
    EXAMPLE = "precedent check-constraint single-host"

    name: str = argument("the condition, or some words of it", kind=parsing.name, metavar="NAME")
    all: bool = switch("also decisions that are no longer in force")

    def run(self, context: Context) -> Output:
        with context.reading() as view:
            decisions = [decision for decision in view.all_decisions() if decision["status"] != "retracted"]
        in_use = sorted({constraint for decision in decisions for constraint in _constraints(decision)})
        matching = [constraint for constraint in in_use if _is_meant(self.name, constraint)]
        resting = [decision for decision in decisions if set(matching) & set(_constraints(decision))]
        shown = [decision_json(decision) for decision in resting if self.all or decision["status"] not in _ENDED]
        rows = [row for decision in shown for row in _decision_rows(decision, matching)]
        if not rows:
            hint = f" Constraints in use: {some(in_use, 20)}." if in_use else ""
            rows.append(f"Nothing in force rests on {quote(self.name, 80)}.{hint}")
        if ended := len(resting) - len(shown):
            rows.append(f"{ended} more no longer in force; `--all` shows them")
        return Output({"decisions": shown, "constraints": matching, "ended": ended}, *rows)


def _constraints(decision: Decision) -> list[str]:
    """Its own, and those on which it turned an option down."""
    of_alternatives = [alternative.get("constraint") for alternative in decision["alternatives"]]
    return [*decision["constraints"], *filter(None, of_alternatives)]


def _is_meant(name: str, constraint: str) -> bool:
    if names.key(name) == names.key(constraint):
        return True
    return bool(_words(name)) and f" {_words(name)} " in f" {_words(constraint)} "


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _decision_rows(shown: DecisionJson, matching: list[str]) -> list[str]:
    rows = [decision_line(shown, with_project=True)]
    rests_on = [constraint for constraint in shown["constraints"] if constraint in matching]
    if rests_on:
        rows.append(_with_reason(f"  rests on {some(rests_on)}", shown["rationale"]))
    for alternative in shown["alternatives"]:
        # What a decision turned down comes back into question with it.
        falls_with_it = rests_on and alternative["reason"] and not alternative["constraint"]
        if falls_with_it or alternative["constraint"] in matching:
            rows.append(_with_reason(f"  worth another look: {label(alternative['name'], 80)}", alternative["reason"]))
    return rows


def _with_reason(row: str, reason: str | None) -> str:
    return f"{row}: {quote(reason)}" if reason else row
