"""The changes that took packages out of a project's manifests, as git knows them."""

from __future__ import annotations

import os
import time

from precedent_cli.manifests.formats import BrokenManifest
from precedent_cli.manifests.tree import Tree, read_text
from precedent_cli.system import files, git
from precedent_cli.system.diffs import DiffEntry, diff_entries

MOST_COMMITS = 40
# A project that moved to pyproject.toml has deleted these, so no listing of today's manifests names them.
_FORMER_MANIFESTS = ("requirements.txt", "setup.py", "setup.cfg", "Pipfile")
_COMMIT_MARK = "\x01"
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--relative")


class Removal:
    """One change to one manifest. `when` is in seconds since 1970."""

    def __init__(self, manifest: str, when: float, removed: set[str], added: set[str]) -> None:
        self.manifest = manifest
        self.when = when
        self.removed = removed
        self.added = added


class History:
    """Raises GitTimeout once `seconds` have passed."""

    def __init__(self, tree: Tree, manifests: list[str], seconds: float) -> None:
        self._tree = tree
        self._paths = [*manifests, *_FORMER_MANIFESTS]
        self._deadline = time.monotonic() + seconds

    def removals(self, packages: set[str], since: float) -> list[Removal]:
        """The changes on this branch that touch a line with one of the packages: uncommitted first, then the newest."""
        search = ("--regexp-ignore-case", "-G" + "|".join(sorted(map(_pattern, packages))))
        limits = (f"--max-count={MOST_COMMITS}", f"--max-age={int(since)}")
        log = self._git("log", *search, *limits, f"--format={_COMMIT_MARK}%ct", *_RAW, "--", *self._paths)
        changes = [(time.time(), self._git("diff", *_RAW, "HEAD", "--", *self._paths))]
        for commit in log.split(_COMMIT_MARK)[1:]:
            when, _, raw = commit.partition("\0")
            changes.append((float(when), raw.lstrip("\n")))
        found = []
        for changed_at, raw in changes:
            for entry in diff_entries(raw):
                if removal := self._removal(entry, changed_at):
                    found.append(removal)
        return found

    def _removal(self, entry: DiffEntry, when: float) -> Removal | None:
        path = os.path.join(self._tree.folder, entry.path)
        try:
            before = self._packages(path, entry.old_blob)
            after = self._packages(path, entry.new_blob)
        except (BrokenManifest, OSError) as error:
            if isinstance(error, git.GitTimeout):
                raise
            return None
        return Removal(entry.path, when, before - after, after - before)

    def _packages(self, path: str, blob: str) -> set[str]:
        if not blob:
            return set()
        is_in_the_work_tree = not blob.strip("0")
        if is_in_the_work_tree:
            text = read_text(path)
        else:
            text = files.decode(self._run("cat-file", "blob", blob))
        return {dependency.name for dependency in self._tree.parse(path, text)}

    def _git(self, *words: str) -> str:
        return os.fsdecode(self._run(*words))

    def _run(self, *words: str) -> bytes:
        return git.run(self._tree.folder, *words, seconds=max(self._deadline - time.monotonic(), 0.01))


def _pattern(package: str) -> str:
    """Matches the name whatever its punctuation, and holds nothing else that is special in a regular expression."""
    characters = []
    for character in package:
        characters.append(character if character.isascii() and character.isalnum() else ".?")
    return "".join(characters)
