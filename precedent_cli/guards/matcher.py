"""What is on record against an act. The tool hooks and `audit` both ask here."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.core import literals, names
from precedent_cli.core.model import Decision, Verdict
from precedent_cli.core.stances import BINDING, Stance
from precedent_cli.guards.objection import Objection
from precedent_cli.judge.findings import finding, ranked_stances
from precedent_cli.judge.lookup import judge
from precedent_cli.judge.verdicts import Judgment

if TYPE_CHECKING:
    from precedent_cli.guards.acts import Act
    from precedent_cli.guards.holdings import Holdings
    from precedent_cli.judge.results import Finding
    from precedent_cli.project.view import View


_FAR = 1000  # the depth of a project that does not contain this one


class Matcher:
    """Judges acts for the project of an open view. `changed_files` are no proof of what it used before."""

    def __init__(self, view: View, changed_files: Collection[str] = ()) -> None:
        self._changed_files = changed_files
        self.view = view
        self.top = view.lineage[-1].folder
        self._kin = view.kinship_for_verdicts()
        self._decisions: list[Decision] | None = None
        self._holdings: dict[str, Holdings] = {}

    def objections(self, act: Act) -> list[Objection]:
        """The weightiest first: a regret, the nearest rejection, and then a question."""
        if act.kind == "text":
            return self._prohibitions(act)
        if self._is_harmless(act):
            return []
        found = self._regrets_and_rejections(act)
        has_its_own_objection = any(not each.is_borrowed for each in found)
        if not has_its_own_objection and self.decisions():
            from precedent_cli.guards.questions import questions_about

            found += questions_about(act, self.view, self.decisions())
        return [each for each in found if not self._is_excused(each)]

    def decisions(self) -> list[Decision]:
        """This project's and those of the projects that contain it, in every status."""
        if self._decisions is None:
            self._decisions = self.view.decisions(inherited=True)
        return self._decisions

    def turned_down(self, act: Act, name: str) -> list[Objection]:
        """The latest regret and the nearest rejection of one option that the act uses."""
        keys = self.view.vocabulary.option_keys(name)
        on_record = self._stances(keys)
        if not on_record:
            return []
        choices = [stance for stance in on_record if self._is_chosen_here(stance, keys)]
        findings = judge(self.view, name, None, self._kin, ecosystem=act.ecosystem).findings
        found = []
        for verdict in ("regret", "conflict"):
            standing = []
            for stance in findings.get(verdict, []):
                is_cleared = any(self._clears(choice, stance) for choice in choices)
                if _is_about(stance, keys) and not is_cleared:
                    standing.append(stance)
            if standing:
                found.append(Objection.from_finding(act, name, self._weightiest(verdict, standing)))
        return found

    def _stances(self, option_keys: set[str]) -> list[Stance]:
        """All that any project has on record about an option."""
        found = []
        for key in option_keys:
            found += self.view.stances("option", key)
        return found

    def _weightiest(self, verdict: Verdict, stances: list[Stance]) -> Finding:
        """The one that `check` would show first. What a record lists outweighs what was read from its text."""
        listed = [stance for stance in stances if not stance.inferred]
        judgment = Judgment(verdict, {verdict: listed or stances}, set())
        kind, stance = ranked_stances(judgment, self._kin)[0]
        return finding(self.view, kind, stance, self._kin)

    def _regrets_and_rejections(self, act: Act) -> list[Objection]:
        """Those of the first option that the act could be and that has any."""
        if act.kind == "remove":
            return []
        for name in (*act.could_be, *_library_extended_by(act)):
            if found := self.turned_down(act, name):
                return found
        return []

    def _has_chosen(self, name: str) -> bool:
        keys = self.view.vocabulary.option_keys(name)
        return any(self._is_chosen_here(stance, keys) for stance in self._stances(keys))

    def _is_chosen_here(self, stance: Stance, keys: set[str]) -> bool:
        is_a_choice = stance.role == "chose" and stance.standing in BINDING and stance.project in self._kin.depths
        return is_a_choice and any(names.closeness(stance.option_key, key) for key in keys)

    def _clears(self, choice: Stance, objection: Stance) -> bool:
        """A choice here, on any topic, ends an objection that is no nearer.

        But choosing postgres does not excuse a client of it that was turned down by name, and a choice that was only
        read from a record's text does not outweigh a rejection listed here.
        """
        depth = self._kin.depths.get(objection.project, _FAR)
        if choice.inferred and not objection.inferred and depth < _FAR:
            return False
        if _package(objection.option_key) and not _package(choice.option_key):
            return False
        return self._kin.depths[choice.project] <= depth

    def _is_harmless(self, act: Act) -> bool:
        """True for removing what nobody chose, a file that a chosen tool shares, and the project's own module."""
        if act.kind == "remove":
            return not self._has_chosen(act.name)
        if len(act.could_be) > 1:
            return any(map(self._has_chosen, act.could_be))
        if act.kind == "import":
            from precedent_cli.guards.holdings import is_own_module

            return is_own_module(act, self.top)
        return False

    def _is_excused(self, objection: Objection) -> bool:
        """Whether a use of the option, short of adding or removing it, is fine after all."""
        act = objection.act
        if act.kind in ("add", "remove"):
            return False
        if _leads_to_the_preferred(objection) or _is_another_ecosystems_namesake(objection):
            return True
        if _underlies_the_preferred(objection) and self._is_used_elsewhere(objection):
            return True
        # Only this project's own plain word, or a regret, can object to using what it has already.
        if objection.is_borrowed or self._only_lost_a_comparison(objection):
            return self._is_in_use(act, objection.name) or self._is_used_elsewhere(objection)
        return objection.kind in ("rival", "replaced") and self._is_in_use(act, objection.name)

    def _only_lost_a_comparison(self, objection: Objection) -> bool:
        """Whether the option is only one of those that a hand-written ADR weighed, for a purpose that we cannot tell.

        "How to handle nested JSON paths" chose Jackson over Gson. That does not ask the project to give up Gson.
        """
        decision = self.view.decision(objection.uid) if objection.kind == "rejected" else None
        if not decision or not decision["source"] or decision["topics"] or decision["status"] != "accepted":
            return False
        is_from_the_list = not objection.read_from or objection.read_from in decision["rejected"]
        is_in_the_title = literals.holds(decision["title"].casefold(), objection.option.casefold())
        return is_from_the_list and not is_in_the_title

    def _is_used_elsewhere(self, objection: Objection) -> bool:
        """Whether another part of the repository has the tool, or other code has the import or the name."""
        from precedent_cli.guards import prior_use

        act = objection.act
        changed_files = {act.file, *self._changed_files}
        if act.kind in ("run", "create"):
            return prior_use.has_file_anywhere(objection.name, self.top, changed_files)
        return prior_use.is_in_other_code(act, objection.name, self.top, changed_files)

    def _is_in_use(self, act: Act, name: str) -> bool:
        """Whether the project had the option before the act: in its files, or with the language."""
        from precedent_cli.core import import_names, vocabulary
        from precedent_cli.guards.holdings import Holdings

        if act.kind == "import" and import_names.is_built_in(act.module, act.ecosystem):
            is_a_service = any(not option.ecosystem for option in vocabulary.options_named(name))  # `import sqlite3`
            if not is_a_service:
                return True
        if act.folder not in self._holdings:
            self._holdings[act.folder] = Holdings(act.folder, self.top)
        holdings = self._holdings[act.folder]
        if act.kind == "create":  # the file itself may be on disk by now
            return holdings.lists(name) or holdings.has_file_of(name, besides=act.file)
        return holdings.holds(name)

    def _prohibitions(self, act: Act) -> list[Objection]:
        """The decisions and principles that forbid the act's text in its file."""
        in_force = []
        for decision in self.decisions():
            if decision["status"] == "accepted" and not decision["regretted"]:
                in_force.append(decision)
        with_an_exception: set[str] = set()
        for decision in in_force:
            with_an_exception.update(decision["diverges_from"])
        found = []
        for decision in in_force:
            forbids_it = act.name in decision["forbid"] and decision["uid"] not in with_an_exception
            if forbids_it and self._governs(decision, act.file):
                found.append(Objection.from_decision("forbidden", act, act.name, decision, self.view))
        for principle in self.view.principles():
            if act.name in principle["forbid"]:
                found.append(Objection.from_principle(act, principle))
        return found

    def _governs(self, decision: Decision, file: str) -> bool:
        from precedent_cli.guards.paths import governs

        folder = os.path.join(self.view.lineage[self.view.depths[decision["project"]]].folder, "")
        patterns = [path.removeprefix(folder) for path in decision["paths"]]
        return not patterns or any(governs(pattern, file.removeprefix(folder)) for pattern in patterns)


def _library_extended_by(act: Act) -> list[str]:
    """`Microsoft.EntityFrameworkCore.SqlServer` is a client of SQL Server, and also a part of EF Core."""
    parts = act.name.split(".")
    if (act.kind, act.ecosystem) == ("add", "nuget") and len(parts) > 2:
        library = ".".join(parts[:2])
        if names.is_well_known(library):
            return [library]
    return []


def _package(key: str) -> str:
    """The client package that an option's key names, such as psycopg. Empty for a technology, such as postgres."""
    return names.parts(key)[1]


def _is_about(stance: Stance, keys: set[str]) -> bool:
    """Turning down mongoose says nothing against the mongodb package, or the mongo image."""
    return not _package(stance.option_key) or _package(stance.option_key) in map(_package, keys)


def _leads_to_the_preferred(objection: Objection) -> bool:
    """Whether the option that the record prefers is what the act installs, imports or configures."""
    act = objection.act
    touched = [names.key(name) for name in (*act.could_be, *act.adds) if name != objection.name]
    for preferred in objection.instead:
        if any(names.closeness(names.key(preferred), key) for key in touched):
            return True
        if act.kind == "import":
            from precedent_cli.core.import_names import most_particular

            if most_particular([objection.name, preferred], act.module, act.ecosystem) == preferred:
                return True
    return False


def _underlies_the_preferred(objection: Objection) -> bool:
    """Whether a rejected import is what the preferred option is built on, as SQLAlchemy is for SQLModel."""
    from precedent_cli.core import vocabulary

    if objection.act.kind != "import" or objection.kind != "rejected":
        return False
    foundations: set[str] = set()
    for preferred in objection.instead:
        for option in vocabulary.options_named(preferred):
            foundations.update(option.uses)
    return any(option.name in foundations for option in vocabulary.options_named(objection.name))


def _is_another_ecosystems_namesake(objection: Objection) -> bool:
    """Choosing httpx over requests says nothing of a Ruby library that is also called requests."""
    from precedent_cli.core import vocabulary

    if objection.act.kind != "import":
        return False
    from precedent_cli.core.import_names import is_built_in

    for name in (objection.option, *objection.instead):
        if objection.act.ecosystem == "pypi" and is_built_in(name, "pypi"):  # the table lists few of Python's modules
            return False
        ecosystems = {option.ecosystem for option in vocabulary.options_named(name)}
        if ecosystems and ecosystems.isdisjoint(("", objection.act.ecosystem)):
            return True
        if objection.act.ecosystem in ecosystems:
            return False
    return False
