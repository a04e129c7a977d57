"""Which packages and tools each commit added and removed."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from precedent_cli.capture.scan import git_log
from precedent_cli.capture.scan.git_log import FileChange
from precedent_cli.manifests import formats as manifests
from precedent_cli.manifests import holdings, triggers
from precedent_cli.manifests.holdings import Holding
from precedent_cli.system.files import decode

MOST_FILE_CHANGES = 20_000

_MAY_BE_A_MANIFEST = re.compile("|".join(map(re.escape, triggers.telltales(triggers.MANIFESTS))))


@dataclass(slots=True)
class Commit:
    """A name that only moved from one file to another is neither added nor removed."""

    sha: str
    time: int
    added: dict[str, Holding]  # by key
    removed: dict[str, Holding]
    message: str = ""


class History:
    """When each package or tool came into a repository, and when it left. It must have a commit. Raises GitError."""

    def __init__(self, root: str) -> None:
        self.root = root
        head, changes = git_log.files_at_head(root), _telling_changes(root)
        files = _Files(root, head, changes)
        self.lacks_versions = files.lacks_versions  # some versions of its manifests could not be had
        self.held = [holding for path, blob in head.items() for holding in files.holdings(path, blob) or []]
        self.held_keys = {holding.key for holding in self.held}
        self.options_held = {option.name for holding in self.held for option in holding.options}
        self.commits: list[Commit] = []  # oldest first; only those that added or removed something
        self.first_added: dict[str, int] = {}  # the time, by key
        for _, changes_of_one in groupby(reversed(changes), key=lambda change: change.commit):
            commit = _commit(list(changes_of_one), files)
            if commit.added or commit.removed:
                self.commits.append(commit)
            for key in commit.added:
                self.first_added.setdefault(key, commit.time)
        messages = git_log.messages(root, [commit.sha for commit in self.commits])
        for commit in self.commits:
            commit.message = messages.get(commit.sha, "")


@lru_cache(maxsize=20_000)
def _is_manifest(path: str) -> bool:
    if not _MAY_BE_A_MANIFEST.search(path.lower()):
        return False
    return bool(triggers.manifest_format(path)) and not holdings.is_side_path(path)


def _telling_changes(root: str) -> list[FileChange]:
    """Each change to a manifest, and each creation or deletion of a tool's file. Newest first."""
    found: list[FileChange] = []
    for change in git_log.file_changes(root):
        if len(found) >= MOST_FILE_CHANGES and change.commit != found[-1].commit:
            break
        comes_or_goes = not (change.old_blob and change.new_blob)
        if _is_manifest(change.path) or (comes_or_goes and holdings.tools(change.path)):
            found.append(change)
    return found


class _Files:
    """What each version of a file holds."""

    def __init__(self, root: str, head: dict[str, str], changes: list[FileChange]) -> None:
        paths_of: dict[str, set[str]] = {}
        versions: list[tuple[str, str | None]] = list(head.items())
        for change in changes:
            versions += [(change.path, change.new_blob), (change.path, change.old_blob)]
        for path, blob in dict.fromkeys(versions):
            if blob and _is_manifest(path):
                paths_of.setdefault(blob, set()).add(path)

        self._packages: dict[tuple[str, str], list[Holding] | None] = {}
        # Only a Cargo workspace's root says which names are its own members, so each file alone cannot tell.
        self.own_packages: set[str] = set()
        self._interned: dict[Holding, Holding] = {}
        # Most commits to a manifest only change version numbers, so one parse serves all that differ in digits alone.
        parsed: dict[tuple[str, int], list[Holding] | None] = {}
        for blob, content in git_log.contents(root, paths_of):
            wording = hash(content.translate(None, b"0123456789"))
            for path in paths_of[blob]:
                if (path, wording) not in parsed:
                    parsed[path, wording] = self._parse(path, content)
                self._packages[path, blob] = parsed[path, wording]
        self.lacks_versions = len(self._packages) < sum(map(len, paths_of.values()))

    def _parse(self, path: str, content: bytes) -> list[Holding] | None:
        try:
            dependencies = manifests.read(manifests.Manifest(path, decode(content)))
        except manifests.BrokenManifest:
            return None
        for each in dependencies:
            if each.scope == "local" and each.ecosystem == "cargo":
                self.own_packages.add(each.name)
        return [self._interned.setdefault(holding, holding) for holding in holdings.packages(dependencies)]

    def holdings(self, path: str, blob: str | None) -> list[Holding] | None:
        """What one version of a file holds. None where that version is broken or missing, and so says nothing."""
        if not blob:
            return []
        if not _is_manifest(path):
            return holdings.tools(path)
        packages = self._packages.get((path, blob))
        return None if packages is None else packages + holdings.tools(path)


def _by_key(held: list[Holding], own_packages: set[str]) -> dict[str, Holding]:
    """Where several packages are parts of one thing, the shortest name stands for them: `react` for `react-dom`."""
    longest_first = sorted(held, key=lambda holding: len(holding.name), reverse=True)
    return {holding.key: holding for holding in longest_first if holding.name not in own_packages}


def _commit(changes: list[FileChange], files: _Files) -> Commit:
    added: dict[str, Holding] = {}
    removed: dict[str, Holding] = {}
    for change in changes:
        old, new = files.holdings(change.path, change.old_blob), files.holdings(change.path, change.new_blob)
        if old is None or new is None or old == new:
            continue
        before, after = _by_key(old, files.own_packages), _by_key(new, files.own_packages)
        added |= {key: holding for key, holding in after.items() if key not in before}
        removed |= {key: holding for key, holding in before.items() if key not in after}
    for moved in added.keys() & removed.keys():
        del added[moved], removed[moved]
    return Commit(changes[0].commit, changes[0].time, added, removed)
