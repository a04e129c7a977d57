"""What a project has chosen or installed already, which decides what is news to it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import Position, positions
from precedent_cli.guards.holdings import Holdings, nearby_manifests

if TYPE_CHECKING:
    from precedent_cli.project.view import View
    from precedent_cli.reminders.facts import Facts


MOST_PARTS = 8  # folders with a manifest of their own, such as `frontend`


class Stack:
    """`own` holds the decisions that bind the view's project."""

    def __init__(self, view: View, own: list[Decision], facts: Facts) -> None:
        self._facts = facts
        self._holdings = Holdings(view.folder, view.lineage[-1].folder)
        self._installed: dict[str, list[str]] | None = None  # the packages' keys, by family
        self._folder = view.folder
        self._choices: dict[str, list[tuple[Position, Decision]]] = {}  # by the option's family
        self._viable: set[str] = set()
        self._in_use: dict[str, bool] = {}
        self.settled: set[str] = set()  # the keys of the questions that it has answered
        for decision in own:
            if decision["status"] == "accepted":
                self._viable.update(position.option_key for position in positions(decision, "considered"))
                for choice in positions(decision, "chose"):
                    self._choices.setdefault(names.family(choice.option_key), []).append((choice, decision))
                    self.settled.add(choice.question)

    def choices_of(self, option_key: str) -> list[tuple[Position, Decision]]:
        """Where it chose this option. Choosing postgres does not choose each of its clients."""
        client = names.parts(option_key)[1]
        found = []
        for choice, decision in self._choices.get(names.family(option_key), []):
            is_as_particular = client in ("", names.parts(choice.option_key)[1])
            if is_as_particular and names.closeness(choice.option_key, option_key):
                found.append((choice, decision))
        return found

    def uses(self, option: str) -> bool:
        """Whether it chose the option, called it viable, or has it in a manifest or a config file."""
        if option not in self._in_use:
            key = self._facts.option(option)["key"]
            self._in_use[option] = bool(self.choices_of(key)) or key in self._viable or self._has(option)
        return self._in_use[option]

    def has_package(self, name: str) -> bool:
        """A quick form of `uses`, which asks the manifests only and knows no other spelling."""
        return name in self._packages()

    def _has(self, option: str) -> bool:
        facts = self._facts.option(option)
        for key in facts["package_keys"]:
            if any(names.closeness(key, listed) for listed in self._packages().get(names.family(key), ())):
                return True
        return facts["has_files"] and self._holdings.has_file_of(option)

    def _packages(self) -> dict[str, list[str]]:
        if self._installed is None:
            packages = self._holdings.packages()
            parts = {os.path.dirname(path) for path in nearby_manifests(self._folder, self._folder)} - {self._folder}
            for folder in sorted(parts)[:MOST_PARTS]:
                packages |= Holdings(folder, folder).packages()
            self._installed = {}
            for key in map(self._facts.key, packages):
                self._installed.setdefault(names.family(key), []).append(key)
        return self._installed
