"""The files that a commit or a branch changes, each with its text before and after."""

import os

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import quote
from precedent_cli.manifests import formats as manifests
from precedent_cli.manifests import languages, triggers
from precedent_cli.manifests.tree import as_text, is_foreign, read_text
from precedent_cli.system import git
from precedent_cli.system.diffs import DiffEntry, FileChange, diff_entries

_IN_THE_WORK_TREE = "0"  # git gives such a file a blob id of zeros
UNREAD = "\0"
"""Stands for the text of a file that is too large, or that git does not have."""


def staged(folder: str) -> list[FileChange]:
    """What the next commit would change."""
    return _changes(folder, _entries(folder, "--cached"))


def since(folder: str, base: str) -> list[FileChange]:
    """The changes from where the branch left `base` to the work tree, new files too."""
    fork = git.answer(folder, "merge-base", "--end-of-options", base, "HEAD", seconds=git.DEFAULT_SECONDS).strip()
    if not fork:
        raise UserError(
            f"{quote(base, 80)} is no commit that this branch shares history with",
            fix="name the branch that it will be merged into; in a shallow clone, fetch the history first",
        )
    entries = _entries(folder, fork)
    untracked = os.fsdecode(git.run(folder, "ls-files", "-z", "--others", "--exclude-standard"))
    for path in untracked.split("\0")[:-1]:
        entries.append(DiffEntry(path, path, "", _IN_THE_WORK_TREE))
    return _changes(folder, entries)


def _entries(folder: str, side: str) -> list[DiffEntry]:
    raw = git.run(folder, "diff", "--raw", "-z", "--no-abbrev", "--find-renames", "--relative", side, "--")
    return diff_entries(os.fsdecode(raw))


def _changes(folder: str, entries: list[DiffEntry]) -> list[FileChange]:
    """The files before and after a diff.

    Only code and manifests are read. Of any other file, it is enough to know whether it is there.
    """
    entries = [entry for entry in entries if not is_foreign(entry.path)]
    wanted: set[str] = set()
    for entry in entries:
        if is_read(entry.path):
            wanted.update(blob for blob in (entry.old_blob, entry.new_blob) if _is_in_git(blob))
    texts = _blob_texts(folder, wanted)

    def text_of(blob: str, path: str) -> str | None:
        if not blob:
            return None
        if not is_read(path):
            return ""
        if _is_in_git(blob):
            return texts.get(blob, UNREAD)
        return "" if os.path.islink(path) else read_text(path)

    changes = []
    for entry in entries:
        path = os.path.normpath(os.path.join(folder, entry.path))
        change = FileChange(path, text_of(entry.old_blob, path), text_of(entry.new_blob, path))
        change.former_path = os.path.normpath(os.path.join(folder, entry.former_path))
        changes.append(change)
    return changes


def _is_in_git(blob: str) -> bool:
    return bool(blob.strip(_IN_THE_WORK_TREE))


def is_read(path: str) -> bool:
    return bool(languages.language_of(path) or triggers.manifest_format(path))


def _blob_texts(folder: str, blobs: set[str]) -> dict[str, str]:
    """The text of each blob, in two calls of git. One that is missing or too large is left out."""
    if not blobs:
        return {}
    sizes = {}
    listing = git.run(folder, "cat-file", "--batch-check", stdin="\n".join(blobs).encode())
    for row in listing.decode().splitlines():
        blob, *_, size = row.split()
        if size.isdigit() and int(size) <= manifests.LARGEST:
            sizes[blob] = int(size)
    output = git.run(folder, "cat-file", "--batch", stdin="\n".join(sizes).encode())
    texts = {}
    end = -1
    for blob, length in sizes.items():  # each is a line of its own, its bytes and a line break
        start = output.index(b"\n", end + 1) + 1
        end = start + length
        texts[blob] = as_text(output[start:end])
    return texts
