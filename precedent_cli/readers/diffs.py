"""A change to one file, as its text before and after, and the reading of such changes from `git diff`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

GIT_DIFF = (
    *("-c", "core.quotePath=false", "-c", "core.bigFileThreshold=2m", "-c", "diff.suppressBlankEmpty=false"),
    *("diff", "--unified=9999999", "--find-renames", "--relative", "--src-prefix=a/", "--dst-prefix=b/"),
    *("--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules"),
)
"""The words that make git print each changed file whole, whatever the user's settings, and run no other program."""


class FileChange:
    """`before` is None for a new file, and `after` for a deleted one."""

    def __init__(self, path: str, before: str | None, after: str | None) -> None:
        self.path = path
        self.before = _with_plain_lines(before)
        self.after = _with_plain_lines(after)
        self.former_path = path
        self.is_unread = False  # it is binary or huge, and both texts are empty

    def changed_lines(self) -> tuple[dict[int, str], list[str]]:
        """The new lines by their numbers, and the lines that are gone, all without their indentation.

        A line that was only moved or indented is neither.
        """
        old = [line.strip() for line in (self.before or "").split("\n")]
        new = [line.strip() for line in (self.after or "").split("\n")]
        while old and new and old[-1] == new[-1]:  # so that of two equal lines, the one that stayed is the old one
            old.pop()
            new.pop()
        unmatched: dict[str, int] = {}
        for line in old:
            unmatched[line] = unmatched.get(line, 0) + 1
        added = {}
        for number, line in enumerate(new, 1):
            if unmatched.get(line):
                unmatched[line] -= 1
            elif line:
                added[number] = line
        removed = []
        for line, count in unmatched.items():
            removed += [line] * count
        return added, removed


def _with_plain_lines(text: str | None) -> str | None:
    return text and text.removeprefix("\ufeff").replace("\r\n", "\n")


def file_changes(diff: str) -> Iterator[FileChange]:
    """Reads what `git` prints for `GIT_DIFF`."""
    for section in ("\n" + diff).split("\ndiff --git ")[1:]:
        header, _, hunk = section.partition("\n@@ ")
        lines = hunk.split("\n")[1:]
        before = "\n".join(line[1:] for line in lines if line.startswith((" ", "-")))
        after = "\n".join(line[1:] for line in lines if line.startswith((" ", "+")))
        former_path, path = _paths(header)
        change = FileChange(path, before, after)
        change.former_path = former_path
        change.is_unread = "\nBinary files " in header
        if "\nnew file mode " in header:
            change.before = None
        elif "\ndeleted file mode " in header:
            change.after = None
        yield change


def _paths(header: str) -> tuple[str, str]:
    """A file's path before and after the change."""
    first, *others = header.split("\n")
    renamed = [_unquoted(line.split(" ", 2)[2]) for line in others if line.startswith(("rename from ", "rename to "))]
    if renamed:
        return renamed[0], renamed[1]
    path = _unquoted(first[: len(first) // 2]).removeprefix("a/")  # the line names the file twice
    return path, path


def _unquoted(path: str) -> str:
    """Git writes a path that has unusual characters as a C string."""
    if not path.startswith('"'):
        return path
    return path[1:-1].encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")
