"""A project's decisions as its ADR files state them now, whether it shares the files or has imported them.

Each step is cached: the files are listed (`survey`), those that changed are read (`rereading`), and the result is
joined with the store (`joining`). While nothing changes, neither of those modules is loaded.
"""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from precedent_cli.adr.survey import NOT_READ_YET, Survey
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Status
from precedent_cli.identity.workspace import Workspace
from precedent_cli.system import cache, locations

if TYPE_CHECKING:
    from precedent_cli.store.graph import Graph

HOOK_SECONDS = 0.5


class Live:
    """The decisions in the surveyed files. Of imported ones, only those that another import would add or change.

    `outer_uids` are taken by the files of the projects above this one.
    """

    def __init__(
        self,
        workspace: Workspace,
        graph: Graph,
        vocabulary: Vocabulary,
        survey: Survey,
        outer_uids: Collection[str] = (),
    ) -> None:
        self.workspace = workspace
        self.graph = graph
        self.vocabulary = vocabulary
        self.survey = survey
        self.member = survey.member
        self.folders = survey.shared
        joined = self._joined(outer_uids)
        self.decisions: dict[str, Decision] = joined.get("decisions", {})
        self.absent: dict[str, Decision] = joined.get("absent", {})  # stored, with no file here, and so not in force
        self.restated: dict[str, Status] = joined.get("restated", {})  # the statuses that other projects should see
        self.has_stored_copies: bool = joined.get("has_stored_copies", False)
        self.unread: dict[str, str] = joined["unread"] | self.survey.unlisted  # each file or folder, and why
        self.unread_uids: dict[str | None, str] = joined["unread_uids"]  # the unread file that names each uid
        self.is_current = NOT_READ_YET not in self.unread.values()  # a hook may run out of time before the last file

    def _joined(self, outer_uids: Collection[str]) -> dict[str, Any]:
        graph, survey = self.graph, self.survey
        path = self._path("decisions" if graph.path else "decisions-alone")
        inputs = (survey.files, survey.unlisted, self.member.keys, graph.meta.get("marks"), graph.path)
        joined: dict[str, Any] = cache.load(path, None) or {}
        if joined.get("inputs") == inputs:
            return joined
        read = self._read()
        derived_earlier = joined.get("derived", {})
        joined = {"inputs": inputs, "unread": read["unread"], "unread_uids": read["unread_uids"]}
        if self.folders:
            from precedent_cli.adr.joining import SharedJoin

            joined |= SharedJoin(graph, survey, read, outer_uids).result(self.vocabulary, derived_earlier)
        elif read["operations"]:
            from precedent_cli.adr.joining import previewed

            joined["decisions"] = previewed(graph, self.vocabulary, self.member, read["operations"])
        if read["stats"] == survey.files:
            cache.save(path, None, joined)
        return joined

    def _read(self) -> dict[str, Any]:
        inputs = (self.member.keys, self.survey.imported)
        read: dict[str, Any] = cache.load(self._path("files"), inputs) or {"stats": {}}
        if "operations" not in read or read["stats"] != self.survey.files:
            from precedent_cli.adr.rereading import reread

            read = reread(self.graph, self.survey, read, HOOK_SECONDS if self.workspace.in_hook else None)
            cache.save(self._path("files"), inputs, read)
        return read

    def _path(self, name: str) -> str:
        kind = "shared" if self.folders else "imported"
        return os.path.join(self.workspace.derived, f"{kind}-{locations.digest(self.member.folder)}-{name}")
