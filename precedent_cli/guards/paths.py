"""Which files a decision's `--path` covers."""

from fnmatch import fnmatchcase


def tidy(pattern: str) -> str:
    """The pattern with forward slashes, and none at either end. Empty for the whole project."""
    parts = pattern.strip().replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", "."))


def governs(pattern: str, path: str) -> bool:
    """Whether a decision's path covers a file.

    `pattern` is a file, a folder or a glob; both are relative to the project. `*.sql` holds in any folder.
    """
    pieces = tidy(pattern).casefold().split("/")
    parts = tidy(path).casefold().split("/")
    is_the_whole_project = pieces == [""]
    if is_the_whole_project or parts[: len(pieces)] == pieces:
        return True
    if not any(mark in pattern for mark in "*?["):
        return False
    if len(pieces) == 1:
        pieces = ["**", *pieces]
    return _fits_the_start(pieces, parts)


def _fits_the_start(pieces: list[str], parts: list[str]) -> bool:
    """Whether a glob's pieces fit the path, or a folder that holds it. It never backtracks, so no glob can stall it."""
    matched_counts = {0}  # each number of parts that the pieces so far can stand for
    for piece in pieces:
        if piece == "**":
            matched_counts = set(range(min(matched_counts), len(parts) + 1))
        else:
            counts_before, matched_counts = matched_counts, set()
            for count in counts_before:
                if count < len(parts) and (piece == parts[count] or fnmatchcase(parts[count], piece)):
                    matched_counts.add(count + 1)
        if not matched_counts:
            return False
    return True
