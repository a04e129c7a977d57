"""The project that a folder belongs to, and the projects that contain it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from precedent_cli.core import operations
from precedent_cli.core.owners import CONFIDENTIAL
from precedent_cli.core.project_keys import (
    ANY_CASE,
    any_case_key,
    folder_of,
    in_repository,
    project_name,
    repository_of,
)
from precedent_cli.identity.place import Level, Place
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.store import queries

if TYPE_CHECKING:
    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.model import Decision, Operation, Project
    from precedent_cli.store.graph import Graph


class Member:
    """One project of a lineage. It reads as one all that the store holds of it, under whatever key.

    `key` is where new records go. `former` are the projects stored under its other keys: another spelling of its
    remote, or its folder, from before it had a remote. `adoption` joins them for good.
    """

    def __init__(self, graph: Graph, vocabulary: Vocabulary, level: Level) -> None:
        self.folder = level.folder
        self.outermost_of: Place | None = None  # the place whose lineage ends with this project
        spellings = stored_spellings(graph, vocabulary, level.key)
        self.key = spellings[0]["key"] if spellings else vocabulary.project(level.key)

        self._other_keys = [project["key"] for project in spellings[1:]]
        if level.alias_key:
            self._other_keys.append(vocabulary.project(level.alias_key))
        self._other_keys = [key for key in dict.fromkeys(self._other_keys) if key != self.key]

        self.former: list[Project] = []
        for key in dict.fromkeys([*level.former_keys, *self._other_keys]):
            if key != self.key and (project := queries.project(graph, key)):
                self.former.append(project)
        self.known = bool(self.former or spellings)
        self.keys = [self.key, *(project["key"] for project in self.former)]
        self.project = _as_one_project(self.key, [*self.former, *spellings[:1]])

    def stored_decisions(self, graph: Graph) -> dict[str, Decision]:
        """The decisions that the store holds under any of its keys, by uid."""
        found = {}
        for key in self.keys:
            for decision in queries.decisions_of(graph, key):
                found[decision["uid"]] = decision
        return found

    def adoption(self, graph: Graph) -> list[Operation]:
        """The operations that file all that its other keys hold under `key`, so that other clones see it too.

        They also keep it confidential, where it was so under an earlier key.
        """
        from precedent_cli.identity import confidential, remotes  # only a write needs them

        moves = []
        if self.outermost_of:
            moves += confidential.upkeep(graph, self.outermost_of, self.project, self.folder, is_known=self.known)
        for key in self._other_keys:
            moves += remotes.joining(graph, key, self.key)
        for former in self.former:
            if former["key"] not in self._other_keys:
                moves += self._emptying(graph, former)
        return moves

    def _emptying(self, graph: Graph, former: Project) -> list[Operation]:
        """Moves what a folder's key holds. An alias would also claim whatever project comes to that folder next."""
        moves = []
        for headline in queries.headlines(graph, former["key"]):
            moves.append(operations.amend(headline.uid, project=self.key))
        if former["tags"]:
            moves.append(operations.tag(self.key, add=former["tags"]))
            moves.append(operations.tag(former["key"], add=[], remove=former["tags"]))
        for name in former["settings"]:
            moves.append(operations.setting(self.key, name, self.project["settings"][name]))
            moves.append(operations.setting(former["key"], name, None))
        return moves


def lineage(graph: Graph, vocabulary: Vocabulary, place: Place, *, as_module: bool = False) -> list[Member]:
    """The project of a place, and those that contain it.

    Nearest first. A repository's top always counts; a folder below it, once it is known or shares ADRs.
    """
    if place.fault:  # under its folder's key, the project would seem to have decided nothing
        raise place.fault
    members = _members(graph, vocabulary, place.levels)
    if place.remote and any(member.former for member in members):
        from precedent_cli.identity import remotes

        if remotes.replaces_another(graph.journal.store, place):
            members = _members(graph, vocabulary, [level._replace(former_keys=[]) for level in place.levels])
    found = []
    for member in members:
        is_top = member.folder == place.root
        is_new_module = as_module and member is members[0]
        if member.known or is_top or is_new_module or shared_folders(member.folder):
            found.append(member)
    found = found or members[:1]
    found[-1].outermost_of = place
    return found


def _members(graph: Graph, vocabulary: Vocabulary, levels: list[Level]) -> list[Member]:
    """A member for each level. Where the repository is stored under another key, so is a module that is new."""
    members = [Member(graph, vocabulary, level) for level in levels]
    top = members[-1].key
    if folder_of(levels[-1].key) or top == levels[-1].key or top != repository_of(top):
        return members
    for depth, level in enumerate(levels[:-1]):
        if not members[depth].known:
            members[depth] = Member(graph, vocabulary, Level(level.folder, in_repository(level.key, top), []))
    return members


def stored_spellings(graph: Graph, vocabulary: Vocabulary, key: str) -> list[Project]:
    """The stored projects that are `key` in any spelling that its forge accepts. Every clone gets one order."""
    common_form = any_case_key(key)
    if common_form is None:
        project = queries.project(graph, vocabulary.project(key)) or _imported_in_lower_case(graph, vocabulary, key)
        return [project] if project else []
    found = {project["key"]: project for project in queries.projects_in_any_case(graph, common_form)}
    for kind, _, merged_key in vocabulary.aliases:
        if kind == "project" and any_case_key(merged_key) == common_form:
            project = queries.project(graph, vocabulary.project(merged_key))
            if project:
                found[project["key"]] = project
    return [found[stored_key] for stored_key in sorted(found)]


def _imported_in_lower_case(graph: Graph, vocabulary: Vocabulary, key: str) -> Project | None:
    """The project that the original precedent knew by this remote, which it kept in lower case."""
    if folder_of(key) or key == key.lower():
        return None
    project = queries.project(graph, vocabulary.project(key.lower()))
    if project and project["settings"].get(ANY_CASE):
        return project
    return None


def _as_one_project(key: str, parts: list[Project]) -> Project:
    """The tags and settings of all the parts. Where two differ, the later part holds, or the confidential one."""
    tags: dict[str, str] = {}
    settings: dict[str, Any] = {}
    for part in parts:
        tags.update(zip(part["tag_keys"], part["tags"], strict=True))
        settings.update(part["settings"])
    if any(part["settings"].get(CONFIDENTIAL) for part in parts):
        settings[CONFIDENTIAL] = True
    tag_keys = sorted(tags)
    return {
        "key": key,
        "name": project_name(key),
        "tags": [tags[tag_key] for tag_key in tag_keys],
        "tag_keys": tag_keys,
        "settings": settings,
    }
