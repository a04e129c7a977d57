"""Puts an act before the judge, and keeps the findings that are worth a word. Hooks and `audit` both ask here."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.core import literals, names, option_facts, vocabulary
from precedent_cli.core.stances import BINDING, Stance
from precedent_cli.guards.objection import VERDICT_OF, Objection, ObjectionKind
from precedent_cli.judge.findings import finding, ranked_stances
from precedent_cli.judge.lookup import Bench
from precedent_cli.judge.verdicts import Judgment

if TYPE_CHECKING:
    from precedent_cli.guards.acts import Act
    from precedent_cli.guards.holdings import Holdings
    from precedent_cli.project.view import View


_FAR = 1000  # the depth of a project that does not contain this one


class Matcher:
    """Judges acts for the project of an open view. `changed_files` are no proof of what it used before."""

    def __init__(self, view: View, changed_files: Collection[str] = ()) -> None:
        self._changed_files = changed_files
        self.view = view
        self.top = view.lineage[-1].folder
        self._kin = view.kinship_for_verdicts()
        self._judgments: dict[tuple[str, str | None, str], Judgment] = {}
        self._holdings: dict[str, Holdings] = {}

    def objections(self, act: Act) -> list[Objection]:
        """The weightiest first: a regret, the nearest rejection, and then a question."""
        if act.kind == "text":
            return self._prohibitions(act)
        if act.kind == "remove":
            return self._removal(act)
        if self._is_harmless(act):
            return []
        found: list[Objection] = []
        for name in act.could_be:
            found = found or self.turned_down(act, name)
        if act.kind == "add" and not found:
            from precedent_cli.core.traces import library_of

            found = self.turned_down(act, library) if (library := library_of(act.name)) else []
        if all(each.is_borrowed for each in found) and not any(map(self._has_chosen, act.could_be)):
            found += self._second_answer(act)
        return [each for each in found if not self._is_excused(each)]

    def _judgment(self, act: Act, name: str) -> Judgment:
        asked = (name, act.topic, act.ecosystem)
        if asked not in self._judgments:
            self._judgments[asked] = Bench(self.view, self._kin, ecosystem=act.ecosystem).verdict(name, act.topic)
        return self._judgments[asked]

    def _objection(self, kind: ObjectionKind, act: Act, name: str, stance: Stance) -> Objection:
        return Objection(kind, act, name, finding(self.view, VERDICT_OF[kind], stance, self._kin))

    def turned_down(self, act: Act, name: str) -> list[Objection]:
        """The latest regret and the nearest rejection of one option that the act uses."""
        keys = self.view.vocabulary.option_keys(name)
        on_record = self._stances(keys)
        if not on_record:
            return []
        choices = [stance for stance in on_record if self._is_chosen_here(stance, keys)]
        findings = self._judgment(act, name).findings
        found = []
        for kind in ("regretted", "rejected"):
            standing = []
            for stance in findings.get(VERDICT_OF[kind], []):
                is_cleared = any(self._clears(choice, stance) for choice in choices)
                if stance.role != "forbids" and not is_cleared and self._reaches(stance, act):
                    standing.append(stance)
            listed = [stance for stance in standing if not stance.inferred]  # they outweigh what was read from a text
            for _, weightiest in ranked_stances(Judgment({VERDICT_OF[kind]: listed or standing}), self._kin)[:1]:
                found.append(self._objection(kind, act, name, weightiest))
        return found

    def _second_answer(self, act: Act) -> list[Objection]:
        """A question, if the act goes back to what was replaced, or takes up what the table knows for a rival."""
        for name in act.could_be:
            keys = self.view.vocabulary.option_keys(name)
            replaced = [stance for stance in self._stances(keys) if self._was_replaced_here(stance, keys)]
            if not (replaced or (act.kind != "identifier" and option_facts.lines_of(name))):
                continue
            for choice in self._judgment(act, name).findings.get("divergence", []):
                was_replaced = any(old.topic_key == choice.topic_key for old in replaced)
                is_own = choice.project in self._kin.depths and self._reaches(choice, act)
                if is_own and (was_replaced or _are_rivals(name, choice)):
                    objection = self._objection("replaced" if was_replaced else "rival", act, name, choice)
                    objection.option, objection.instead = name, [choice.option]
                    return [objection]
        return []

    def _was_replaced_here(self, stance: Stance, keys: set[str]) -> bool:
        is_an_old_choice = (stance.standing, stance.role) == ("superseded", "chose")
        return is_an_old_choice and stance.project in self._kin.depths and _is_named(stance, keys)

    def _removal(self, act: Act) -> list[Objection]:
        """A question, if the act takes the last package of a chosen option out of the project."""
        keys = self.view.vocabulary.option_keys(act.name)
        for choice in self._stances(keys):
            if self._is_chosen_here(choice, keys) and _is_named(choice, keys):
                from precedent_cli.guards.holdings import is_still_used

                if not is_still_used(act, choice.option_key, self.top):
                    return [self._objection("removed", act, act.name, choice)]
        return []

    def _reaches(self, stance: Stance, act: Act) -> bool:
        """Whether a record's paths let it speak of an act. They confine forbidden text, and a rule file's rule."""
        if stance.project not in self._kin.depths or act.kind == "mention":
            return True
        decision = self.view.listed_decision(stance.uid)
        if not decision["paths"] or not (stance.role == "forbids" or decision["details"].get("made_by")):
            return True
        from precedent_cli.guards.paths import governs

        folder = os.path.join(self.view.lineage[self.view.depths[stance.project]].folder, "")
        place = (act.file or os.path.join(act.folder, "any")).removeprefix(folder)
        return any(governs(pattern.removeprefix(folder), place) for pattern in decision["paths"])

    def _stances(self, option_keys: set[str]) -> list[Stance]:
        """All that any project has on record about an option."""
        found = []
        for key in option_keys:
            found += self.view.stances("option", key)
        return found

    def _has_chosen(self, name: str) -> bool:
        keys = self.view.vocabulary.option_keys(name)
        return any(self._is_chosen_here(stance, keys) for stance in self._stances(keys))

    def _is_chosen_here(self, stance: Stance, keys: set[str]) -> bool:
        is_a_choice = stance.role == "chose" and stance.standing in BINDING and stance.project in self._kin.depths
        return is_a_choice and any(names.closeness(stance.option_key, key) for key in keys)

    def _clears(self, choice: Stance, objection: Stance) -> bool:
        """A choice here, on any topic, ends an objection that is no nearer.

        But choosing postgres does not excuse a client of it that was turned down by name, and a choice that was only
        read from a record's text does not outweigh a rejection listed here. Nor does a choice outlast a later word.
        """
        depth = self._kin.depths.get(objection.project, _FAR)
        if choice.inferred and not objection.inferred and depth < _FAR:
            return False
        is_later = objection.stamp > choice.stamp and depth == self._kin.depths[choice.project]
        if is_later and (choice.inferred or choice.question == objection.question):
            return False
        if _package(objection.option_key) and not _package(choice.option_key):
            return False
        return self._kin.depths[choice.project] <= depth

    def _is_harmless(self, act: Act) -> bool:
        """True for a file that a chosen tool shares, and for the project's own module."""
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
        from precedent_cli.guards import holdings

        act = objection.act
        changed_files = {act.file, *self._changed_files}
        if act.kind in ("run", "create"):
            return holdings.has_file_anywhere(objection.name, self.top, changed_files)
        return holdings.is_in_other_code(act, objection.name, self.top, changed_files)

    def _is_in_use(self, act: Act, name: str) -> bool:
        """Whether the project had the option before the act: in its files, or with the language."""
        from precedent_cli.core import import_names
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
        found = []
        for stance in Bench(self.view, self._kin).forbidding(act.name):
            if stance.option == act.name and (not act.file or self._reaches(stance, act)):
                found.append(self._objection("forbidden", act, act.name, stance))
        return found


def _package(key: str) -> str:
    """The client package that an option's key names, such as psycopg. Empty for a technology, such as postgres."""
    return names.parts(key)[1]


def _is_named(stance: Stance, keys: set[str]) -> bool:
    """Whether a package is the stance's option, or a client of it."""
    client = _package(stance.option_key)
    return any(names.closeness(stance.option_key, key) and client in ("", _package(key)) for key in keys)


def _are_rivals(name: str, choice: Stance) -> bool:
    """Whether the table has an option as picked instead of a choice. Whoever chose typer may still import click."""
    settled = option_facts.questions_settled(choice.topic, choice.option)
    for line in vocabulary.options_named(name):
        for question in line.questions:
            if vocabulary.options_coexist(question) or question not in settled:
                continue
            for chosen in vocabulary.options_named(choice.option):
                if vocabulary.are_rivals(line, chosen, question) and line.name not in chosen.uses:
                    return True
    return False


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
    if objection.act.kind != "import" or objection.kind != "rejected":
        return False
    foundations: set[str] = set()
    for preferred in objection.instead:
        for option in vocabulary.options_named(preferred):
            foundations.update(option.uses)
    return any(option.name in foundations for option in vocabulary.options_named(objection.name))


def _is_another_ecosystems_namesake(objection: Objection) -> bool:
    """Choosing httpx over requests says nothing of a Ruby library that is also called requests."""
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
