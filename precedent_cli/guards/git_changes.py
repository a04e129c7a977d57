"""The files that a commit or a branch changes, each with its text before and after.

A merge has several states before it, and answers only for what is new to them all. So a `Diff` has a side for each.
"""

import os
import re
from typing import TypeAlias

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import quote
from precedent_cli.manifests import formats, languages, triggers
from precedent_cli.manifests.tree import is_foreign, read_text
from precedent_cli.system import files, git
from precedent_cli.system.diffs import DiffEntry, FileChange, diff_entries

Diff: TypeAlias = list[list[FileChange]]

_IN_THE_WORK_TREE = "0"  # git gives such a file a blob id of zeros
UNREAD = "\0"
"""Stands for the text of a file that is too large."""


def staged(folder: str) -> Diff:
    """What the next commit would change."""
    if _git(folder, "ls-files", "--unmerged"):
        raise UserError("some files have unresolved conflicts, and so no staged text", fix="resolve and stage them")
    sides = [["--cached"]] + [["--cached", head] for head in _heads_being_merged(folder)]
    return _diff(folder, sides, [])


def since(folder: str, base: str, tip: str = "") -> Diff:
    """The changes from where the branch left `base` to the commit `tip`, or else to the work tree, new files too."""
    base_commit = _commit(folder, base)
    tips = [_commit(folder, tip)] if tip else ["HEAD", *_heads_being_merged(folder)]
    forks = _git(folder, "merge-base", "--all", base_commit, *tips, exit_codes=(0, 1)).split()
    if not forks and _is_shallow(folder):
        raise UserError(
            f"this is a shallow clone, whose history ends before the branch left {quote(base, 80)}",
            fix="run `git fetch --unshallow`, or check out with `fetch-depth: 0`",
        )
    if not forks:
        raise UserError(
            f"{quote(base, 80)} is no commit that this branch shares history with",
            fix="name the branch that it will be merged into",
        )
    if tip:
        return _diff(folder, [[fork, *tips] for fork in forks], [])
    return _diff(folder, [[fork] for fork in forks], _as_new(folder, "--others", "--exclude-standard"))


def for_pre_commit(folder: str, named: set[str]) -> Diff:
    """What the pre-commit framework asks about, which is the staged change only at a commit.

    It puts a range in the environment. `--all-files` and `--files` show only in that it names files that are not
    staged, or runs with nothing staged. All their lines then count as new.
    """
    base, tip = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if base and tip:
        return since(folder, base, tip)
    listed = _git(folder, "diff", "--cached", "--name-only", "--no-renames", "--relative", "-z").split("\0")[:-1]
    staged_files = {_absolute(folder, path) for path in listed}
    is_a_commit = "GIT_INDEX_FILE" in os.environ or _heads_being_merged(folder)
    if is_a_commit or (staged_files and named <= staged_files):
        return staged(folder)
    return [_changes(folder, _as_new(folder, "--cached"))]


def _git(folder: str, *words: str, exit_codes: tuple[int, ...] = (0,)) -> str:
    return os.fsdecode(git.run(folder, *words, exit_codes=exit_codes))


def _absolute(folder: str, path: str) -> str:
    return os.path.normpath(os.path.join(folder, path))


def _commit(folder: str, ref: str) -> str:
    words = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    if commit := _git(folder, *words, exit_codes=(0, 1)).strip():
        return commit
    if _is_shallow(folder):
        raise UserError(
            f"this is a shallow clone, which has no commit {quote(ref, 80)}",
            fix="fetch that branch with `git fetch --unshallow`, or check out with `fetch-depth: 0`",
        )
    raise UserError(
        f"this clone has no commit {quote(ref, 80)}", fix="name a branch that this one shares history with, or fetch it"
    )


def _is_shallow(folder: str) -> bool:
    return _git(folder, "rev-parse", "--is-shallow-repository").strip() == "true"


def _heads_being_merged(folder: str) -> list[str]:
    """Git runs its `pre-merge-commit` hook before it writes MERGE_HEAD, but with each head in a variable's name."""
    merge_head = _git(folder, "rev-parse", "--git-path", "MERGE_HEAD").removesuffix("\n")
    heads = read_text(os.path.join(folder, merge_head)).split()
    heads += [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    return [head for head in dict.fromkeys(heads) if re.fullmatch(r"[0-9a-fA-F]{40,64}", head)]


def _as_new(folder: str, *listing: str) -> list[DiffEntry]:
    paths = _git(folder, "ls-files", "-z", *listing).split("\0")[:-1]
    return [DiffEntry(path, path, "", _IN_THE_WORK_TREE) for path in paths]


def _diff(folder: str, comparisons: list[list[str]], untracked: list[DiffEntry]) -> Diff:
    """One side for each list of `git diff`'s arguments, with the files that differ on every side."""
    try:
        sides = []
        for compared in comparisons:
            raw = _git(folder, "diff", "--raw", "-z", "--no-abbrev", "--find-renames", "--relative", *compared, "--")
            sides.append(diff_entries(raw) + untracked)
        common = set.intersection(*({entry.path for entry in side} for side in sides))
        return [_changes(folder, [entry for entry in side if entry.path in common]) for side in sides]
    except git.NotFetched as error:
        fetches = " && ".join(" ".join(["git diff --shortstat", *compared]) for compared in comparisons)
        raise UserError(error.cause, fix=f"first run `{fetches}`, which fetches them") from None


def _changes(folder: str, entries: list[DiffEntry]) -> list[FileChange]:
    """Only code and manifests are read. Of any other file, it is enough to know whether it is there."""
    entries = [entry for entry in entries if not is_foreign(entry.path)]
    wanted: set[str] = set()
    for entry in entries:
        if _is_read(entry.path):
            wanted.update(blob for blob in (entry.old_blob, entry.new_blob) if blob.strip(_IN_THE_WORK_TREE))
    texts = _blob_texts(folder, wanted)

    def text_of(blob: str, path: str) -> str | None:
        if not blob:
            return None
        if not _is_read(path):
            return ""
        if blob in wanted:
            return texts.get(blob, UNREAD)
        return "" if os.path.islink(path) else read_text(path)

    changes = []
    for entry in entries:
        path = _absolute(folder, entry.path)
        change = FileChange(path, text_of(entry.old_blob, path), text_of(entry.new_blob, path))
        change.former_path = _absolute(folder, entry.former_path)
        changes.append(change)
    return changes


def _is_read(path: str) -> bool:
    return bool(languages.language_of(path) or triggers.manifest_format(path))


def _blob_texts(folder: str, blobs: set[str]) -> dict[str, str]:
    """The text of each blob, in two calls of git. One that is too large is left out."""
    if not blobs:
        return {}
    sizes = {}
    listing = git.run(folder, "cat-file", "--batch-check", stdin="\n".join(blobs).encode())
    for row in listing.decode().splitlines():
        blob, *_, size = row.split()
        if size == "missing":
            raise git.NotFetched
        if int(size) <= formats.LARGEST:
            sizes[blob] = int(size)
    output = git.run(folder, "cat-file", "--batch", stdin="\n".join(sizes).encode())
    texts = {}
    end = -1
    for blob, length in sizes.items():  # each is a line of its own, its bytes and a line break
        start = output.index(b"\n", end + 1) + 1
        end = start + length
        texts[blob] = files.decode(output[start:end])
    return texts
