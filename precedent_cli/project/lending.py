"""What other projects may lend to this one. Verdicts, briefs, plans and suggestions all ask `Lending.may_lend`."""

from __future__ import annotations

import os

from precedent_cli.core import names, option_facts
from precedent_cli.core.project_keys import folder_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.project.workspace import Workspace


class Lending:
    """`folders` are those of this project and of the projects that contain it, nearest first.

    Nothing is read from disk until a question needs it.
    """

    def __init__(self, workspace: Workspace, folders: list[str]) -> None:
        self._workspace = workspace
        self._folders = folders
        self._ecosystems: set[str] | None = None
        self._known_folders: dict[str, str] | None = None
        self._manifests: dict[str, dict[str, str]] = {}  # lender -> path of a manifest -> its ecosystem

    def may_lend(self, lender: str, option: str, ecosystem: str = "") -> bool:
        """Whether what the project `lender` decided about an option is of use here.

        Databases, services and conventions cross. A package or tool goes only to a project that uses its ecosystem or
        has no manifest yet. Where an act is judged, such as an install, the act's `ecosystem` decides instead.
        """
        homes = option_facts.ecosystems_of(option)
        if homes is not None and not homes:
            return True
        wanted = {ecosystem} if ecosystem else self.ecosystems()
        if not wanted:
            return True
        if homes is None:
            homes = self._ecosystems_at_lender(lender, option, wanted)
        return not homes or not homes.isdisjoint(wanted)

    def ecosystems(self) -> set[str]:
        """This project's ecosystems. A module with no manifest of its own has those of the top of its repository."""
        if self._ecosystems is None:
            from precedent_cli.project.ecosystems import manifests_in

            own, *outer = self._folders
            self._ecosystems = set(manifests_in(own).values())
            for folder in outer:
                if not self._ecosystems:
                    self._ecosystems = {found for path, found in manifests_in(folder).items() if "/" not in path}
        return self._ecosystems

    def _ecosystems_at_lender(self, lender: str, option: str, wanted: set[str]) -> set[str]:
        """The ecosystems of the lender's manifests that hold an option. They are read only where that may matter."""
        if " " in option:  # no package has such a name
            return set()
        manifests = self._manifests_of(lender)
        if wanted.issuperset(manifests.values()):
            return set()
        return {ecosystem for path, ecosystem in manifests.items() if _declares(path, option)}

    def _manifests_of(self, lender: str) -> dict[str, str]:
        if lender not in self._manifests:
            from precedent_cli.project.ecosystems import manifests_in
            from precedent_cli.project.folders import known_folders

            if self._known_folders is None:
                self._known_folders = known_folders(self._workspace)
            self._manifests[lender] = {}
            if folder := self._known_folders.get(lender) or folder_of(lender):
                for path, ecosystem in manifests_in(folder).items():
                    self._manifests[lender][os.path.join(folder, path)] = ecosystem
        return self._manifests[lender]


def _declares(path: str, option: str) -> bool:
    """Whether a manifest depends on the option. Few hold its name at all, and only those are parsed."""
    from precedent_cli.readers import manifests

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
    return any(names.closeness(names.key(dependency.name), names.key(option)) for dependency in declared)
