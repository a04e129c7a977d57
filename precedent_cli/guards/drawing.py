"""Makes a repository's watchlist from the store. An option is *contested* if using it could bring a warning."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.core import literals, names, vocabulary
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions
from precedent_cli.core.traces import Traces, traces_of
from precedent_cli.guards.watchlist import Watchlist, signatures
from precedent_cli.judge import rivalry
from precedent_cli.store import queries
from precedent_cli.system import cache

if TYPE_CHECKING:
    from precedent_cli.project.view import View


def drawn_from(view: View) -> Watchlist:
    watchlist: Watchlist = {
        "imports": {},
        "programs": {},
        "files": [],
        "identifiers": {},
        "forbidden": [],
        "borrowed": [],
        "paths": [],
        "observed": [],
        "counts_reads": bool(view.setting("decay")),
        "team_folders": {folder: signatures(folder) for folder in view.record_paths()},
    }
    decisions = _decisions_in_the_repository(view)
    for decision, folder in decisions:
        _add_decision(watchlist, decision, folder)
    for principle in view.principles():
        watchlist["forbidden"] += principle["forbid"]
    own = _contested_here(view, [decision for decision, _ in decisions])
    borrowed = _contested_elsewhere(view) - own
    traces = _traces(view, own | borrowed)
    for option in sorted(own):
        _add_option(watchlist, option, traces[option], is_own=True)
    for option in sorted(borrowed):
        _add_option(watchlist, option, traces[option], is_own=False)
    watchlist["borrowed"] = sorted(_names_in(borrowed, traces) - _names_in(own, traces))
    return watchlist


def _decisions_in_the_repository(view: View) -> list[tuple[Decision, str]]:
    """Those that bind this folder or a module below it, each with its project's folder."""
    found = []
    for decision in view.decisions(inherited=True):
        found.append((decision, view.lineage[view.depths[decision["project"]]].folder))
    top = view.lineage[-1]
    for project in queries.stored_projects(view.graph):
        repository, _, module = project["key"].partition("#")
        if module and repository in top.keys and project["key"] not in view.depths:
            folder = os.path.normpath(os.path.join(top.folder, module))
            for decision in queries.decisions_of(view.graph, project["key"]):
                found.append((decision, folder))
    return found


def _add_decision(watchlist: Watchlist, decision: Decision, folder: str) -> None:
    if decision["status"] == "accepted":
        watchlist["forbidden"] += decision["forbid"]
        watchlist["paths"] += [(decision["uid"], folder, path) for path in decision["paths"]]
    elif decision["status"] == "observed":
        ecosystem = decision["details"].get("ecosystem", "")
        watchlist["observed"] += [(decision["uid"], name, ecosystem) for name in decision["chose"]]


def _contested_here(view: View, decisions: list[Decision]) -> set[str]:
    """What this repository rejected or replaced, the rivals of what it chose, and what is regretted."""
    contested = set()
    for regret in view.regrets():
        contested.update(regret["chose"])
    for decision in decisions:
        if decision["status"] in ("rejected", "superseded"):
            contested.update(position.option for position in positions(decision, "chose"))
        elif decision["status"] == "accepted":
            contested.update(position.option for position in positions(decision, "rejected"))
            for choice in positions(decision, "chose"):
                contested.update(_rivals(choice.option, rivalry.questions_settled(choice)))
    for kind, _, alias_key in view.vocabulary.aliases:
        if kind == "option":
            contested.add(names.family(alias_key))
    return contested - {""}


def _rivals(chosen: str, questions: list[str]) -> list[str]:
    rivals = []
    for option in vocabulary.options_named(chosen):
        for question in questions:
            if not vocabulary.options_coexist(question):
                rivals += [rival.name for rival in vocabulary.rivals_of(option, question)]
    return rivals


def _contested_elsewhere(view: View) -> set[str]:
    """What any project rejected, less what this one chose. Modules differ in tags, so every project counts."""
    chosen: set[str] = set()
    for decision in view.decisions(inherited=True):
        if decision["status"] == "accepted":
            chosen.update(position.option_key for position in positions(decision, "chose"))
    contested = set()
    for option_key, option in queries.rejected_options(view.graph):
        if option_key not in chosen:
            contested.add(option)
    return contested


def _traces(view: View, options: set[str]) -> dict[str, Traces]:
    """An option's traces rest only on our tables, so they are kept from one drawing to the next."""
    path = os.path.join(view.workspace.derived, "traces")
    traces: dict[str, Traces] = cache.load(path, None) or {}
    if missing := options.difference(traces):
        traces.update({option: traces_of(option) for option in missing})
        if view.graph.survey():
            cache.save(path, None, traces)
    return traces


def _add_option(watchlist: Watchlist, option: str, traces: Traces, *, is_own: bool) -> None:
    for stem, ecosystem, package in traces["imports"]:
        packages = watchlist["imports"].setdefault(stem, [])
        if (ecosystem, package) not in packages:
            packages.append((ecosystem, package))
    programs = traces["programs"]
    if is_own and not programs and traces["namesake"]:
        programs = [traces["namesake"]]
    for program in programs:
        watchlist["programs"].setdefault(program, []).append(option)
    watchlist["files"] += traces["files"]
    if traces["identifier"] and (is_own or literals.is_qualified(traces["identifier"])):
        watchlist["identifiers"].setdefault(traces["identifier"], option)


def _names_in(options: set[str], traces: dict[str, Traces]) -> set[str]:
    """The options and their packages."""
    found = set(options)
    for option in options:
        found.update(package for _, _, package in traces[option]["imports"])
    return found
