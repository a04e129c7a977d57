"""A shared project's decisions, as its files state them now. While no file changes, this loads no reader."""

from __future__ import annotations

import os

from precedent_cli.store import queries
from precedent_cli.system import cache, locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.model import Decision, Operation
    from precedent_cli.project.lineage import Member
    from precedent_cli.project.workspace import Workspace
    from precedent_cli.store.graph import Graph

    Stats: TypeAlias = dict[str, tuple[int, ...]]

SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rst", ".adoc", ".asciidoc")  # the reader's own table is slow to load
MOST_ENTRIES = 20_000
MOST_DEPTH = 5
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
        outer_uids: set[str],
    ) -> None:
        self.member = member
        self.folders = folders
        self.workspace = workspace
        self.graph = graph
        self.vocabulary = vocabulary
        self._outer_uids = outer_uids
        stats, too_many = _survey(member.folder, folders)
        inputs = (stats, member.keys, graph.meta.get("marks"), graph.path)
        known = cache.load(self._path("decisions"), inputs)
        if known is None:
            read = self._read(stats)
            known = {"decisions": self._fold(read["operations"]), "unread": read["unread"]}
            if read["stats"] == stats:  # a hook may have run out of time before the last file
                cache.save(self._path("decisions"), inputs, known)
        self.decisions: dict[str, Decision] = known["decisions"]
        self.unread: dict[str, str] = known["unread"] | too_many  # each file that could not be read, and why

    def _read(self, stats: Stats) -> dict[str, Any]:
        """What the files say. Only those that changed since the last time are read again."""
        read: dict[str, Any] = cache.load(self._path("files"), self.member.key) or {}
        if read.get("stats") != stats:
            from precedent_cli.project.shared.reading import scan

            read = scan(self.member, stats, read, HOOK_SECONDS if self.workspace.in_hook else None)
            cache.save(self._path("files"), self.member.key, read)
        return read

    def _fold(self, operations: list[Operation]) -> dict[str, Decision]:
        """A file's words win over the store's copy, which adds only what no file may hold."""
        from precedent_cli.core.preview import preview

        graph = self.graph
        stored = {old["uid"]: old for key in self.member.keys for old in queries.decisions_of(graph, key)}
        by_source = {old["source"]: uid for uid, old in stored.items()}
        uids = {op["target"]: self._uid(op, stored, by_source) for op in operations}
        in_files = set(uids.values())
        waiting = {stub["uid"]: stub for stub in queries.stubs(graph)}
        entries, recorded = {}, []
        for operation in operations:
            uid = uids[operation["target"]]
            old: Any = stored.get(uid) or waiting.get(uid) or {}
            entries[uid] = {"uid": uid} | {name: old[name] for name in ("stamp", "backlinks") if name in old}
            unshared = [other for other in old.get("supersedes", []) if other not in in_files]
            supersedes = [*(uids[other] for other in operation.get("supersedes", [])), *unshared]
            private = {name: old.get(name) for name in ("diverges_from", "details")}
            clock = {"clock": int(old["stamp"].partition(".")[0]) + 1} if "stamp" in old else {}
            recorded.append(operation | private | clock | {"target": uid, "supersedes": supersedes})
        return preview(entries, recorded, self.vocabulary, queries.regrets_in_force(graph))

    def _uid(self, operation: Operation, stored: dict[str, Decision], by_source: dict[str | None, str]) -> str:
        uid: str = operation["target"]
        if uid in stored:
            return uid
        if operation["source"] in by_source:
            return by_source[operation["source"]]
        # A file cannot hide a decision of another project by naming it.
        taken = uid in self._outer_uids or queries.decision(self.graph, uid)
        return f"{uid.partition('~')[0]}~{locations.digest(self.member.key + uid)}" if taken else uid

    def _path(self, name: str) -> str:
        return os.path.join(self.workspace.derived, f"shared-{locations.digest(self.member.folder)}-{name}")


def _survey(project_folder: str, folders: list[str]) -> tuple[Stats, dict[str, str]]:
    """What tells whether each file has changed, and the folders that could not be listed in full."""
    stats: Stats = {}
    unread: dict[str, str] = {}
    waiting, seen = [(folder, 0) for folder in folders], 0
    while waiting:
        folder, depth = waiting.pop()
        try:
            with os.scandir(os.path.join(project_folder, folder)) as entries:
                for entry in entries:
                    if (seen := seen + 1) > MOST_ENTRIES:
                        return stats, {folder: f"it is past the limit of {MOST_ENTRIES:,} files"}
                    if entry.name.startswith("."):
                        continue
                    if entry.is_dir(follow_symlinks=False) and depth < MOST_DEPTH:
                        waiting.append((f"{folder}/{entry.name}", depth + 1))
                    elif entry.name.lower().endswith(SUFFIXES) and entry.is_file():
                        stat = entry.stat()
                        stats[f"{folder}/{entry.name}"] = (
                            stat.st_mtime_ns,
                            stat.st_ctime_ns,
                            stat.st_size,
                            stat.st_ino,
                        )
        except FileNotFoundError:
            continue
        except OSError as error:
            unread[folder] = f"it cannot be read: {error.strerror}"
    return stats, unread
