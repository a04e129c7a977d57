"""How near other projects are to this one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from precedent_cli.core.model import Where


class Kinship:
    """How near each other project is to this one.

    `depths` holds this project (0) and those that contain it. `tagged` holds the projects of each of its tags.
    """

    def __init__(
        self, depths: dict[str, int], tagged: dict[str, set[str]], min_shared: int, lends: Callable[[str], bool]
    ) -> None:
        self._lends = lends
        self.depths = depths
        self.tagged = tagged
        self.with_all = False  # a project with no tags compares with all, for `check` and the guards
        # at_least[n] holds the projects that share more than n tags; set arithmetic keeps this quick for thousands.
        at_least: list[set[str]] = []
        for projects in tagged.values():
            at_least.append(set())
            for n in range(len(at_least) - 1, 0, -1):
                at_least[n] |= at_least[n - 1] & projects
            at_least[0] |= projects.difference(depths)
        self._at_least = at_least
        self.comparable = at_least[min_shared - 1] if min_shared <= len(at_least) else set()

    def is_comparable(self, project: str) -> bool:
        return project in self.comparable or (self.with_all and project not in self.depths and self._lends(project))

    def where(self, project: str) -> Where:
        """How a project stands to this one."""
        if project in self.depths:
            return "inherited" if self.depths[project] else "here"
        return "comparable" if project in self.comparable else "elsewhere"

    def most_shared(self, projects: set[str]) -> int:
        """The most tags that any one of the projects shares with this one."""
        count = len(self._at_least)
        while count and projects.isdisjoint(self._at_least[count - 1]):
            count -= 1
        return count

    def nearest_first(self, projects: set[str]) -> list[str]:
        """The projects that share most tags come first."""
        ordered: list[str] = []
        for tier in reversed(self._at_least):
            ordered += sorted(projects & tier)
            projects = projects - tier
        return ordered + sorted(projects)

    def matched_tags(self, projects: set[str]) -> list[str]:
        """This project's tags that any of the projects has too."""
        matched = [tag for tag, members in self.tagged.items() if not members.isdisjoint(projects)]
        return sorted(matched, key=str.casefold)
