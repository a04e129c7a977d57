"""The decisions that an `import` would add or change right now. While no file changes, this loads no reader."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.adr.shared.survey import Survey
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Node, Operation
from precedent_cli.identity.shared_marker import is_inside
from precedent_cli.identity.workspace import Workspace
from precedent_cli.store import queries
from precedent_cli.system import cache, locations

if TYPE_CHECKING:
    from precedent_cli.adr.imported.reading import Pending
    from precedent_cli.identity.lineage import Member
    from precedent_cli.store.graph import Graph


HOOK_SECONDS = 0.5


class ImportedFiles:
    """Each of `places` is a file, or a folder with a `/` at its end, relative to the project's `folder`."""

    def __init__(self, folder: str, places: list[str]) -> None:
        self.folder = folder
        self.places = places
        folders, single_files = [], []
        for place in places:
            if place.endswith("/"):
                folders.append(place.removesuffix("/"))
            else:
                single_files.append(os.path.join(folder, place))
        survey = Survey(folder, folders)
        self.state = (survey.files, [cache.file_signature(path) for path in single_files])
        """Changes when a file is added, edited or removed."""
        self.paths = [*single_files, *(os.path.join(folder, subfolder) for subfolder in survey.folders)]


class Unimported:
    """What one project's imported files say now that the store does not.

    `stored` maps each imported place to a text that changes with what the store holds of it.
    """

    def __init__(
        self, workspace: Workspace, graph: Graph, vocabulary: Vocabulary, member: Member, stored: dict[str, str]
    ) -> None:
        self._workspace = workspace
        self._graph = graph
        self._member = member
        self._places = [place for place in sorted(stored) if is_inside(member.folder, place)]
        self.files = ImportedFiles(member.folder, self._places)
        pending = self._pending(stored=(stored, member.keys))
        self.is_current = pending["is_complete"]
        self.unread = pending["unread"]  # each file that could not be read, and why
        self.decisions: dict[str, Decision] = {}
        if pending["operations"]:
            self.decisions = cache.load_or_build(
                self._path("decisions"),
                (pending["operations"], graph.meta.get("marks")),
                lambda: self._folded(pending["operations"], vocabulary),
            )

    def _pending(self, stored: object) -> Pending:
        """What has changed in the imported files.

        A hook makes do with the files that it had time for. The next command reads the rest.
        """
        in_hook = self._workspace.in_hook
        inputs = (self.files.state, stored)
        pending: Pending | None = cache.load(self._path("changes"), inputs)
        if pending is None or not (pending["is_complete"] or in_hook):
            from precedent_cli.adr.imported.reading import pending_changes

            files, _ = self.files.state
            matched = cache.load(self._path("matched"), stored) or {}
            untouched = [source for source, signature in matched.items() if files.get(source) == signature]
            seconds = HOOK_SECONDS if in_hook else None
            pending = pending_changes(self._graph, self._member, self._places, untouched, seconds)
            cache.save(
                self._path("matched"), stored, {source: files.get(source, ()) for source in pending["as_imported"]}
            )
            pending["as_imported"] = []  # every hook loads the rest
            cache.save(self._path("changes"), inputs, pending)
        return pending

    def _folded(self, operations: list[Operation], vocabulary: Vocabulary) -> dict[str, Decision]:
        """The decisions that the operations touch, with those that they supersede or once did."""
        from precedent_cli.core.preview import preview

        entries: dict[str, Node] = {}
        for operation in operations:
            uid = operation["target"]
            entry = queries.node(self._graph, "Decision", uid) or queries.node(self._graph, "Stub", uid) or {}
            if entry:
                entries[uid] = entry
            for older_uid in (*operation.get("supersedes", []), *entry.get("supersedes", [])):
                older = queries.node(self._graph, "Decision", older_uid)
                if older and older["project"] in self._member.keys:
                    entries[older_uid] = older
        found = preview(entries, operations, vocabulary, queries.regrets_in_force(self._graph))
        own = {}
        for uid, decision in found.items():
            if decision["project"] in self._member.keys:
                own[uid] = decision
        return own

    def _path(self, name: str) -> str:
        return os.path.join(self._workspace.derived, f"imported-{locations.digest(self._member.folder)}-{name}")
