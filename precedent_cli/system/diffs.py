"""A change to one file, as its text before and after, and the list of changed files that git gives."""

import os
from collections import Counter
from typing import NamedTuple

_FILE_MODE = "100"


class FileChange:
    """A file's text before and after a change. `before` is None for a new file, and `after` for a deleted one."""

    def __init__(self, path: str, before: str | None, after: str | None) -> None:
        self.path = path
        self.before = _with_plain_lines(before)
        self.after = _with_plain_lines(after)
        self.former_path = path

    @property
    def folder(self) -> str:
        """The nearest folder above the file that exists."""
        folder = os.path.dirname(self.path)
        while not os.path.isdir(folder) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
        return folder

    def changed_lines(self) -> tuple[dict[int, str], list[str]]:
        """The new lines by their numbers, and the lines that are gone, all without their indentation.

        A line that was only moved or indented is neither.
        """
        old = [line.strip() for line in (self.before or "").split("\n")]
        new = [line.strip() for line in (self.after or "").split("\n")]
        while old and new and old[-1] == new[-1]:  # so that of two equal lines, the one that stayed is the old one
            old.pop()
            new.pop()
        unmatched = Counter(old)
        added = {}
        for number, line in enumerate(new, 1):
            if unmatched[line]:
                unmatched[line] -= 1
            elif line:
                added[number] = line
        return added, list(unmatched.elements())


def _with_plain_lines(text: str | None) -> str | None:
    return text and text.removeprefix("\ufeff").replace("\r\n", "\n")


class DiffEntry(NamedTuple):
    """One file of `git diff --raw`. A blob is its text's id: empty where it has none, zeros for the work tree's."""

    former_path: str
    path: str
    old_blob: str
    new_blob: str


def diff_entries(raw: str) -> list[DiffEntry]:
    """Reads `git diff --raw -z --no-abbrev`. Links, submodules and unmerged files have no text, and are left out."""
    entries = []
    fields = iter(raw.split("\0")[:-1])
    for header in fields:
        old_mode, new_mode, old_blob, new_blob, status = header.removeprefix(":").split()
        former_path = next(fields)
        path = next(fields) if status[0] in "RC" else former_path
        if not old_mode.startswith(_FILE_MODE):
            old_blob = ""
        if not new_mode.startswith(_FILE_MODE):
            new_blob = ""
        if (old_blob or new_blob) and status != "U":
            entries.append(DiffEntry(former_path, path, old_blob, new_blob))
    return entries
