"""Makes a folder's index from the store: its own decisions, the regrets, and what comparable projects lend."""

from __future__ import annotations

import marshal
import os
from collections import Counter
from typing import TYPE_CHECKING

from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.stances import BINDING, standing
from precedent_cli.guards.watchlist import signatures
from precedent_cli.reminders import everyday, stems
from precedent_cli.reminders.entries import Entries
from precedent_cli.reminders.facts import Facts
from precedent_cli.reminders.stack import Stack
from precedent_cli.store import queries
from precedent_cli.system import locations

if TYPE_CHECKING:
    from precedent_cli.project.view import View
    from precedent_cli.reminders.index import Entry, Index


# The index is made within a hook, so it holds the nearest and newest decisions only.
MOST_OWN = 1_000
MOST_BORROWED = 400
MOST_LENDERS = 50


def index_of(view: View) -> Index:
    entries = [] if view.setting("off") else _entries(view)
    familiar = _familiar_stems(entries)
    _keep_rare_mentions(entries, familiar)
    leads: dict[str, list[int]] = {}
    for place, entry in enumerate(entries):
        for cue in _leads_to(entry):
            leads.setdefault(cue, []).append(place)
    return {
        "entries": [marshal.dumps(entry) for entry in entries],  # type: ignore[arg-type]
        "leads": leads,
        "familiar": familiar,
        "pauses": view.setting("guard") == "pause",
        "project": view.project["key"],
        "folders": view.lending().folders,
        "ecosystems": view.lending().ecosystems_seen,
        "team_folders": {folder: signatures(folder) for folder in view.record_paths()},
    }


def _entries(view: View) -> list[Entry]:
    """Nearest first, which is how two records that say the same are told apart."""
    decisions = view.decisions(inherited=True)[::-1]
    decisions.sort(key=lambda decision: view.depths[decision["project"]])
    own = [decision for decision in decisions if standing(decision) in (*BINDING, "rejected")][:MOST_OWN]
    facts = Facts(os.path.join(view.workspace.derived, f"facts-{locations.digest(view.folder)}"), view.vocabulary)
    stack = Stack(view, own, facts)
    maker = Entries(view, stack, facts)
    entries = [maker.of_regret(regret) for regret in reversed(view.regrets())]
    by_uid = {decision["uid"]: decision for decision in decisions}
    for decision in own:
        entries.append(maker.of_own(decision, _replaced_by(decision, by_uid)))
    borrowed = _borrowed(view, stack.settled)
    for decision, lent in borrowed:
        if decision["status"] == "accepted":
            maker.chosen_elsewhere.update(names.family(each.option_key) for each in lent if each.role == "chose")
    entries += [maker.of_borrowed(decision, lent) for decision, lent in borrowed]
    facts.save()
    _discount_shared_words(entries)
    return entries


def _replaced_by(decision: Decision, by_uid: dict[str, Decision]) -> list[Position]:
    """What was chosen by the decisions that this one superseded, and by those before them."""
    replaced = []
    chain = list(decision["supersedes"])
    for uid in chain:
        if old := by_uid.get(uid):
            replaced += positions(old, "chose")
            chain += [older for older in old["supersedes"] if older not in chain]
    return replaced


def _borrowed(view: View, settled: set[str]) -> list[tuple[Decision, list[Position]]]:
    """The decisions of comparable projects that add something, each with the positions that it may lend."""
    kin = view.kinship_for_verdicts()
    others = kin.comparable
    if kin.with_all:
        others = {project["key"] for project in queries.projects(view.graph)}.difference(kin.depths)
    found: list[tuple[Decision, list[Position]]] = []
    said: set[tuple[str, str, str]] = set()
    for project in kin.nearest_first(others)[:MOST_LENDERS]:
        for decision in reversed(queries.decisions_of(view.graph, project)):
            if standing(decision) not in ("accepted", "rejected") or len(found) == MOST_BORROWED:
                continue
            claims = {_claim(each) for each in positions(decision) if _is_news(each, settled)} - said
            if claims and view.lending().may_lend_decision(decision):
                lent = [each for each in positions(decision) if view.may_lend(project, each.option)]
                found.append((decision, lent))
                said |= claims
    return found


def _is_news(position: Position, settled: set[str]) -> bool:
    return position.role == "rejected" or (position.role == "chose" and position.question not in settled)


def _claim(position: Position) -> tuple[str, str, str]:
    return position.role, position.question, names.family(position.option_key)


def _discount_shared_words(entries: list[Entry]) -> None:
    """A word in the titles of many records is the project's subject, and does not point at one of them."""
    counts: dict[str, int] = {}
    for entry in entries:
        for stem in entry["title_weights"]:
            counts[stem] = counts.get(stem, 0) + 1
    for entry in entries:
        for weights in (entry["title_weights"], entry["other_weights"]):
            for stem in weights:
                if counts.get(stem, 0) > 2:
                    weights[stem] /= 2


def _familiar_stems(entries: list[Entry]) -> set[str]:
    found = set(everyday.common_stems())
    for entry in entries:
        found.update(entry["title_weights"])
        for spelling, cue in entry["names"].items():
            if entry["kind"] == "own" and cue["side"] == "chosen":
                found.add(stems.stem(spelling))
    return found


def _keep_rare_mentions(entries: list[Entry], familiar: set[str]) -> None:
    """A name that many records mention is part of the project, and no option that one of them weighed."""
    counts: Counter[str] = Counter()
    for entry in entries:
        counts.update(entry["mentioned"])
    for entry in entries:
        entry["mentioned"] = [name for name in entry["mentioned"] if counts[name] <= 2 and name not in familiar]
        for name in entry["mentioned"]:
            entry["other_weights"].setdefault(name, 0.5)


def _leads_to(entry: Entry) -> set[str]:
    """At least one of these is in any sentence that can match the entry."""
    leads = {*entry["names"], *entry["title_weights"], *entry["mentioned"]}
    for phrase in entry["phrases"].values():
        leads.update(phrase)
    leads.update(max(phrase, key=len) for phrase in entry["topics"] + entry["hints"])
    for task in entry["tasks"]:
        leads.update(max(alternative.split(), key=len) for alternative in task[-1])
    return leads
