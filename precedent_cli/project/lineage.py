"""The project that a folder belongs to, and the projects that contain it."""

from __future__ import annotations

from precedent_cli.core import operations
from precedent_cli.core.project_keys import ANY_CASE, folder_of, project_name
from precedent_cli.project.shared_marker import shared_folders
from precedent_cli.store import queries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.model import Operation, Project
    from precedent_cli.store.graph import Graph
    from precedent_cli.system.identity import Level, Place


class Member:
    """One project of a lineage. `former` are its earlier selves, from before it had a remote or a repository."""

    def __init__(self, graph: Graph, vocabulary: Vocabulary, level: Level) -> None:
        self.folder = level.folder
        key = vocabulary.project(level.key)
        stored = queries.project(graph, key)
        if not stored and not folder_of(key) and key != key.lower():
            lowered = queries.project(graph, vocabulary.project(key.lower()))
            stored = lowered if lowered and lowered["settings"].get(ANY_CASE) else None
        self.key = stored["key"] if stored else key
        found = [queries.project(graph, former) for former in level.former_keys if former != self.key]
        self.former = [project for project in found if project]
        selves = [*self.former, stored] if stored else self.former
        self.known = bool(selves)
        self.keys = [self.key, *(project["key"] for project in self.former)]
        tags = {key: tag for each in selves for key, tag in zip(each["tag_keys"], each["tags"], strict=True)}
        self.project: Project = {
            "key": self.key,
            "name": project_name(self.key),
            "tags": [tags[key] for key in sorted(tags)],
            "tag_keys": sorted(tags),
            "settings": {name: value for each in selves for name, value in each["settings"].items()},
        }

    def adoption(self, graph: Graph) -> list[Operation]:
        """Moves all that its former selves hold to its present key, so that other clones see it too."""
        moves = []
        for former in self.former:
            moves += [operations.amend(card.uid, project=self.key) for card in queries.cards(graph, former["key"])]
            if former["tags"]:
                moves += [operations.tag(self.key, former["tags"]), operations.tag(former["key"], [], former["tags"])]
            for name in former["settings"]:
                moves.append(operations.setting(self.key, name, self.project["settings"][name]))
                moves.append(operations.setting(former["key"], name, None))
        return moves


def lineage(graph: Graph, vocabulary: Vocabulary, place: Place, *, as_module: bool = False) -> list[Member]:
    """Nearest first. A repository's top always counts; a folder below it, once it is known or shares ADRs."""
    members = [Member(graph, vocabulary, level) for level in place.levels]
    found = [
        member
        for member in members
        if member.known
        or member.folder == place.root
        or (as_module and member is members[0])
        or shared_folders(member.folder)
    ]
    return found or members[:1]
