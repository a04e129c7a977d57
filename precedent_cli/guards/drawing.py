"""Makes a repository's watchlist from the store. An option is *contested* if using it could bring a warning."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from precedent_cli.core import literals, names, option_facts, vocabulary
from precedent_cli.core.positions import positions
from precedent_cli.core.triggers import trigger_of
from precedent_cli.core.words import run_together, words
from precedent_cli.guards.watchlist import Watched, Watchlist
from precedent_cli.store import queries
from precedent_cli.system import cache

if TYPE_CHECKING:
    from precedent_cli.core.model import Decision
    from precedent_cli.core.traces import Traces
    from precedent_cli.project.view import View

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")
Known: TypeAlias = "dict[str, tuple[Traces, list[str]]]"

# Turning one of these down for one purpose does not ask that it never be read or spoken.
_FORMATS_AND_PROTOCOLS = ("json", "csv", "xml", "html", "http", "ssl", "email", "base64", "gzip", "socket", "queue")


def drawn_from(view: View) -> tuple[Watchlist, list[str]]:
    """The watchlist, and the files that it rests on."""
    watchlist: Watchlist = {
        "imports": {},
        "programs": {},
        "files": [],
        "identifiers": {},
        "forbidden": [],
        "names": {},
        "triggers": [],
        "borrowed": [],
        "observed": [],
        "has_choices": bool(view.shared or view.graph.survey()),
        "counts_reads": bool(view.setting("decay")),
    }
    modules = _modules_below(view)
    decisions = view.decisions(inherited=True)
    for key in modules:
        decisions += queries.decisions_of(view.graph, key)
    for decision in decisions:
        if decision["status"] == "observed":
            ecosystem = decision["details"].get("ecosystem", "")
            watchlist["observed"] += [(decision["uid"], name, ecosystem) for name in decision["chose"]]
    _add_triggers(watchlist, view, modules)
    own, chosen = _contested_here(view, decisions), _chosen(decisions)
    unusual, rests_on = _rivals_of_habits(view)
    borrowed = (_contested_elsewhere(view, chosen) | unusual) - own
    traces = _kept(view, "traces", own | borrowed | chosen, _traces_and_spellings)
    for option in sorted(own):
        _add_option(watchlist, option, traces[option][0], is_own=True)
    for option in sorted(borrowed):
        _add_option(watchlist, option, traces[option][0], is_own=False)
    for option in (*sorted(borrowed - unusual), *sorted(chosen), *sorted(own)):  # so that the nearest has the spelling
        watchlist["names"] |= dict.fromkeys(traces[option][1], option)
    _add_standard_modules(watchlist, decisions)
    watchlist["borrowed"] = sorted(_names_in(borrowed, traces) - _names_in(own, traces))
    return watchlist, rests_on


def _modules_below(view: View) -> dict[str, str]:
    """The folder of each other module in the repository, by its key."""
    top = view.lineage[-1]
    found = {}
    for key in queries.project_keys(view.graph):
        repository, _, module = key.partition("#")
        if module and repository in top.keys and key not in view.depths:
            found[key] = os.path.normpath(os.path.join(top.folder, module))
    return found


def _add_triggers(watchlist: Watchlist, view: View, modules: dict[str, str]) -> None:
    folders = modules | {key: view.lineage[depth].folder for key, depth in view.depths.items()}
    own = view.own_triggers()
    borrowed = view.borrowed_triggers(view.kinship_for_verdicts)
    for key in modules:
        own += queries.triggers(view.graph, key)
        borrowed += view.borrowed_triggers(partial(view.kinship_of, key))
    own += map(trigger_of, view.regrets())
    own += map(trigger_of, view.principles())
    for trigger in own:
        watchlist["forbidden"] += trigger["forbid"]
    for trigger in {each["uid"]: each for each in borrowed + own}.values():
        is_borrowed = bool(trigger["project"]) and trigger["project"] not in folders
        if trigger["cues"] or trigger["signs"] or trigger["title"] or trigger["paths"]:
            watched: Any = {name: value for name, value in trigger.items() if name in Watched.__annotations__}
            watched |= {"folder": folders.get(trigger["project"], ""), "is_borrowed": is_borrowed}
            watchlist["triggers"].append(watched)


def _chosen(decisions: list[Decision]) -> set[str]:
    found: set[str] = set()
    for decision in decisions:
        if decision["status"] == "accepted":
            found.update(position.option for position in positions(decision, "chose"))
    return found


def _rivals_of_habits(view: View) -> tuple[set[str], list[str]]:
    """What is picked instead of the user's habits, and the files that tell which of those are still open here."""
    if not view.has_habits():
        return set(), []
    from precedent_cli.project import habits

    rivals: set[str] = set()
    for habit in habits.habits_for(view):
        rivals.update(_rivals(habit["topic"], habit["option"]))
    return rivals, sorted(habits.paths_behind(view))


def _add_standard_modules(watchlist: Watchlist, decisions: list[Decision]) -> None:
    """Python's own modules have plain names, so only one that the user typed as rejected, and no format, is watched."""
    for decision in decisions:
        if decision["status"] == "accepted" and not decision["body"]:
            for option in decision["rejected"]:
                if option in sys.stdlib_module_names and option not in _FORMATS_AND_PROTOCOLS:
                    watchlist["imports"].setdefault(option, []).append(("pypi", option))


def _contested_here(view: View, decisions: list[Decision]) -> set[str]:
    """What this repository rejected or replaced, the rivals of what it chose, and what is regretted."""
    contested = set()
    choices: set[tuple[str, str]] = set()
    for regret in view.regrets():
        contested.update(regret["chose"])
    for decision in decisions:
        if decision["status"] in ("rejected", "superseded"):
            contested.update(position.option for position in positions(decision, "chose"))
        elif decision["status"] == "accepted":
            contested.update(position.option for position in positions(decision, "rejected"))
            choices.update((choice.topic, choice.option) for choice in positions(decision, "chose"))
    for rivals in _kept(view, "rivals", choices, lambda choice: _rivals(*choice)).values():
        contested.update(rivals)
    for kind, _, alias_key in view.vocabulary.aliases:
        if kind == "option":
            contested.add(names.family(alias_key))
    return contested - {""}


def _rivals(topic: str, chosen: str) -> list[str]:
    rivals = []
    for option in vocabulary.options_named(chosen):
        for question in option_facts.questions_settled(topic, chosen):
            if not vocabulary.options_coexist(question):
                rivals += [rival.name for rival in vocabulary.rivals_of(option, question)]
    return rivals


def _contested_elsewhere(view: View, chosen: set[str]) -> set[str]:
    """What any project rejected, less what this one chose. Modules differ in tags, so every project counts."""
    chosen_keys = set(map(names.key, chosen))
    return {option for key, option in queries.rejected_options(view.graph) if key not in chosen_keys}


def _kept(view: View, name: str, wanted: set[Asked], look_up: Callable[[Asked], Answer]) -> dict[Asked, Answer]:
    """Answers that rest only on our tables, and so are kept from one drawing to the next."""
    path = os.path.join(view.workspace.derived, name)
    known: dict[Asked, Answer] = cache.load(path, None) or {}
    if missing := wanted.difference(known):
        known.update({asked: look_up(asked) for asked in missing})
        if view.graph.survey():
            cache.save(path, None, known)
    return {asked: known[asked] for asked in wanted}


def _traces_and_spellings(option: str) -> tuple[Traces, list[str]]:
    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.spellings import written_spellings
    from precedent_cli.core.traces import traces_of

    is_a_client = bool(names.parts(names.key(option))[1])
    written = [option, option.removeprefix("Use "), *([] if is_a_client else written_spellings(option, Vocabulary()))]
    return traces_of(option), sorted({run_together(words(spelling)) for spelling in written if words(spelling)})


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


def _names_in(options: set[str], traces: Known) -> set[str]:
    """The options and their packages."""
    found = set(options)
    for option in options:
        found.update(package for _, _, package in traces[option][0]["imports"])
    return found
