"""A shared project's decisions, as its files state them now. While no file changes, this loads no reader."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from precedent_cli.adr.shared.survey import Survey
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Status
from precedent_cli.identity.workspace import Workspace
from precedent_cli.system import cache, locations

if TYPE_CHECKING:
    from precedent_cli.identity.lineage import Member
    from precedent_cli.store.graph import Graph


HOOK_SECONDS = 0.5


class Shared:
    """The files of one project in a view's lineage. `outer_uids` are taken by the files of the projects above it."""

    def __init__(
        self,
        workspace: Workspace,
        graph: Graph,
        vocabulary: Vocabulary,
        member: Member,
        folders: list[str],
        outer_uids: Collection[str] = (),
    ) -> None:
        self.member = member
        self.folders = folders
        self.workspace = workspace
        self.graph = graph
        self.vocabulary = vocabulary
        self.survey = Survey(member.folder, folders)
        joined = self._joined(outer_uids)
        self.decisions: dict[str, Decision] = joined["decisions"]
        self.absent: dict[str, Decision] = joined["absent"]  # in the store, with no file here, and so not in force
        self.restated: dict[str, Status] = joined["restated"]  # as `Joined.restated` gives them
        self.unread: dict[str, str] = joined["unread"] | self.survey.unlisted  # each file or folder, and why
        self.unread_uids: dict[str | None, str] = joined["unread_uids"]  # the unread file that names each uid
        self.is_current: bool = joined["is_current"]  # a hook may run out of time before the last file
        self.has_stored_copies: bool = joined["has_stored_copies"]

    def _joined(self, outer_uids: Collection[str]) -> dict[str, Any]:
        graph = self.graph
        path = self._path("decisions" if graph.path else "decisions-alone")
        inputs = (self.survey.files, self.survey.unlisted, self.member.keys, graph.meta.get("marks"), graph.path)
        known: dict[str, Any] = cache.load(path, None) or {}
        if known.get("inputs") != inputs:
            from precedent_cli.adr.shared.joining import Joined

            read = self._read()
            is_current = read["stats"] == self.survey.files
            read["is_whole"] = is_current and not self.survey.unlisted
            joined = Joined(graph, self.vocabulary, self.member, read, outer_uids, known.get("derived", {}))
            known = {
                "inputs": inputs,
                "derived": joined.derived,
                "decisions": joined.decisions,
                "absent": joined.absent,
                "restated": joined.restated(),
                "unread": read["unread"],
                "unread_uids": read["unread_uids"],
                "is_current": is_current,
                "has_stored_copies": joined.has_stored_copies,
            }
            if is_current:
                cache.save(path, None, known)
        return known

    def _read(self) -> dict[str, Any]:
        """What the files say. Only those that changed since the last time are read again."""
        read: dict[str, Any] = cache.load(self._path("files"), None) or {}
        if read.get("stats") != self.survey.files or read["project"] != self.member.key:
            from precedent_cli.adr.shared.reading import scan

            read = scan(self.member, self.survey.files, read, HOOK_SECONDS if self.workspace.in_hook else None)
            cache.save(self._path("files"), None, read)
        return read

    def _path(self, name: str) -> str:
        return os.path.join(self.workspace.derived, f"shared-{locations.digest(self.member.folder)}-{name}")
