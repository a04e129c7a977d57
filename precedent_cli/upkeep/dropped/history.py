"""The changes that took packages out of a project's manifests, as git knows them."""

import os
import re
import time
from typing import TypedDict

from precedent_cli.manifests.formats import BrokenManifest
from precedent_cli.manifests.tree import Tree, read_text
from precedent_cli.system import files, git
from precedent_cli.system.diffs import diff_entries

MOST_COMMITS = 40
# A project that moved to pyproject.toml has deleted these, so no listing of today's manifests names them.
_FORMER_MANIFESTS = ("requirements.txt", "setup.py", "setup.cfg", "Pipfile")
_COMMIT_MARK = "\x01"
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--relative")


class Removal(TypedDict):
    when: float  # in seconds since 1970
    removed: dict[str, str]  # each package, and the manifest that it left
    added: set[str]


def removals(tree: Tree, manifests: list[str], packages: set[str], since: float, seconds: float) -> list[Removal]:
    """The changes on this branch that touch a line with one of the packages: uncommitted first, then the newest.

    Raises GitTimeout once `seconds` have passed.
    """
    deadline = time.monotonic() + seconds

    def ask(*words: str) -> bytes:
        return git.run(tree.folder, *words, seconds=max(deadline - time.monotonic(), 0.01))

    def listed(manifest: str, blob: str) -> set[str]:
        if not blob:
            return set()
        path = os.path.join(tree.folder, manifest)
        text = files.decode(ask("cat-file", "blob", blob)) if blob.strip("0") else read_text(path)
        return {dependency.name for dependency in tree.parse(path, text)}

    paths = ("--", *manifests, *_FORMER_MANIFESTS)
    in_any_punctuation = "|".join(re.sub(r"[^A-Za-z0-9]", ".?", package) for package in sorted(packages))
    search = (
        "--regexp-ignore-case",
        f"-G{in_any_punctuation}",
        f"--max-count={MOST_COMMITS}",
        f"--max-age={int(since)}",
    )
    log = os.fsdecode(ask("log", *search, f"--format={_COMMIT_MARK}%ct", *_RAW, *paths))
    changes = [(time.time(), os.fsdecode(ask("diff", *_RAW, "HEAD", *paths)))]
    for commit in log.split(_COMMIT_MARK)[1:]:
        when, _, raw = commit.partition("\0")
        changes.append((float(when), raw.lstrip("\n")))
    found: list[Removal] = []
    for changed_at, raw in changes:
        for entry in diff_entries(raw):
            try:
                before, after = listed(entry.path, entry.old_blob), listed(entry.path, entry.new_blob)
            except (BrokenManifest, PermissionError):
                continue
            found.append(
                {"when": changed_at, "removed": dict.fromkeys(before - after, entry.path), "added": after - before}
            )
    return found
