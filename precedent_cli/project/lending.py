"""What other projects may lend to this one. Verdicts, briefs, plans and suggestions all ask `Lending.may_lend`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.core import cards, names, option_facts
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import folder_of
from precedent_cli.project.dropped import dropped_decisions

if TYPE_CHECKING:
    from precedent_cli.core.gate import Gate
    from precedent_cli.core.model import Decision
    from precedent_cli.identity.workspace import Workspace


class Lending:
    """Tells which decisions of other projects are of use to this one.

    `folders` are those of this project and of the projects that contain it, nearest first.
    No manifest is read until a question needs it.
    """

    def __init__(self, workspace: Workspace, folders: list[str], gate: Gate) -> None:
        self._gate = gate
        self._workspace = workspace
        self.folders = folders
        self.ecosystems_seen: set[str] | None = None  # None until an answer has rested on them
        self.dropped = dropped_decisions(workspace)  # by uid; their package has left, so they lend nothing
        self._dropped_choices: set[tuple[str, str]] = set()
        for decision in self.dropped.values():
            self._dropped_choices.update((decision["project"], option) for option in decision["chose"])
        self._homes: dict[str, set[str] | None] = {}  # option -> its ecosystems in the table
        self._known_folders: dict[str, str] | None = None
        self._manifests: dict[str, dict[str, str]] = {}  # lender -> path of a manifest -> its ecosystem

    def may_lend(self, lender: str, option: str, ecosystem: str = "") -> bool:
        """Whether what the project `lender` decided about an option is of use here.

        Databases, services and conventions cross. A package or tool goes only to a project that uses its ecosystem or
        has no manifest yet. Where an act is judged, such as an install, the act's `ecosystem` decides instead.
        """
        if (self._gate.real(lender), option) in self._dropped_choices:
            return False
        wanted = {ecosystem} if ecosystem else self.ecosystems()
        if not wanted:
            return True
        if option not in self._homes:
            self._homes[option] = option_facts.ecosystems_of(option)
        homes = self._homes[option]
        if homes is None:
            homes = self._ecosystems_at_lender(lender, option, wanted)
        return not homes or not homes.isdisjoint(wanted)

    def suggesting(self, lenders: set[str], topic: str, option: str) -> set[str]:
        """Those of the lenders whose choice may be put forward unasked, which takes more certainty than an answer."""
        if not self._dropped_choices and not self.ecosystems():
            return lenders
        return {lender for lender in lenders if self._may_suggest(lender, topic, option)}

    def _may_suggest(self, lender: str, topic: str, option: str) -> bool:
        """An unknown name, on a question that packages answer, is taken for a package of the lender's ecosystems."""
        if not self.may_lend(lender, option):
            return False
        wanted = self.ecosystems()
        if not wanted or self._homes[option] is not None or " " in option:
            return True
        at_lender = set(self._manifests_of(lender).values())
        if not at_lender or not at_lender.isdisjoint(wanted):
            return True
        return not option_facts.is_answered_by_packages(topic)

    def may_lend_decision(self, decision: Decision) -> bool:
        """Whether a whole decision is of use here: what it chose is, or failing any choice, what it rejected."""
        if self._gate.real(decision["uid"]) in self.dropped or not cards.is_portable(decision):
            return False
        said = positions(decision, "chose") or positions(decision, "rejected")
        short_names = [position for position in said if position.inferred]  # they tell more than a listed phrase
        options = [position.option for position in short_names or said]
        is_of_use = any(self.may_lend(decision["project"], option) for option in options or [""])
        return is_of_use and not self._is_for_another_language(decision)

    def _is_for_another_language(self, decision: Decision) -> bool:
        """Whether a card's paths are all of source files in ecosystems that this project does not use."""
        paths = decision["card"]["paths"] if decision["card"] else []
        if not paths or not self.ecosystems():
            return False
        from precedent_cli.manifests.ecosystems import ecosystem_of_manifest
        from precedent_cli.manifests.languages import language_of

        for path in paths:
            language = language_of(path)
            ecosystem = ecosystem_of_manifest(path.rpartition("/")[2]) or (language and language.ecosystem)
            if not ecosystem or ecosystem in self.ecosystems():
                return False
        return True

    def ecosystems(self) -> set[str]:
        """This project's ecosystems. It has none while it has no manifest."""
        if self.ecosystems_seen is None:
            from precedent_cli.manifests.ecosystems import ecosystems_of_project

            self.ecosystems_seen = ecosystems_of_project(self.folders) if self.folders else set()
        return self.ecosystems_seen

    def paths_read(self) -> list[str]:
        """The folders whose listing tells this project's ecosystems, if an answer has rested on those."""
        if self.ecosystems_seen is None:
            return []
        from precedent_cli.manifests.ecosystems import manifests_in

        below = [os.path.join(self.folders[0], os.path.dirname(path)) for path in manifests_in(self.folders[0])]
        return [*self.folders, *below]

    def _ecosystems_at_lender(self, lender: str, option: str, wanted: set[str]) -> set[str]:
        """The ecosystems of the lender's manifests that hold an option. They are read only where that may matter."""
        if not option or " " in option:  # no package has such a name
            return set()
        manifests = self._manifests_of(lender)
        if wanted.issuperset(manifests.values()):
            return set()
        return {ecosystem for path, ecosystem in manifests.items() if _declares(path, option)}

    def _manifests_of(self, lender: str) -> dict[str, str]:
        if lender not in self._manifests:
            from precedent_cli.identity.folders import known_folders
            from precedent_cli.manifests.ecosystems import manifests_in

            if self._known_folders is None:
                self._known_folders = known_folders(self._workspace)
            self._manifests[lender] = {}
            if folder := self._known_folders.get(lender) or folder_of(lender):
                for path, ecosystem in manifests_in(folder).items():
                    self._manifests[lender][os.path.join(folder, path)] = ecosystem
        return self._manifests[lender]


def _declares(path: str, option: str) -> bool:
    """Whether a manifest depends on the option. Few hold its name at all, and only those are parsed."""
    from precedent_cli.manifests import formats as manifests

    if not os.path.isfile(path):
        return False
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            text = file.read(manifests.LARGEST + 1)
        if option.lower().replace("_", "-") not in text.lower().replace("_", "-"):
            return False
        declared = manifests.read(manifests.Manifest(path.replace(os.sep, "/"), text))
    except (OSError, manifests.BrokenManifest):
        return False
    key = names.key(option)
    return any(names.closeness(names.key(dependency.name), key) for dependency in declared)
