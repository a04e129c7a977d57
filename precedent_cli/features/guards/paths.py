"""Which files a decision's `--path` covers."""

from __future__ import annotations

from precedent_cli.readers.triggers import fits

_WILDCARDS = "*?["


def tidy(pattern: str) -> str:
    """With forward slashes, and none at either end. Empty for the whole project."""
    return "/".join(part for part in pattern.strip().replace("\\", "/").split("/") if part not in ("", "."))


def governs(pattern: str, path: str) -> bool:
    """`pattern` is a file, a folder or a glob; both are relative to the project. `*.sql` holds in any folder."""
    wanted, parts = tidy(pattern).casefold().split("/"), tidy(path).casefold().split("/")
    if wanted == [""] or parts[: len(wanted)] == wanted:
        return True
    if not any(mark in pattern for mark in _WILDCARDS):
        return False
    reached = {0}
    for piece in ["**", *wanted] if len(wanted) == 1 else wanted:
        if piece == "**" and reached:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and _fits(piece, parts[at])}
    return bool(reached)


def _fits(piece: str, name: str) -> bool:
    if piece == name or not any(mark in piece.replace("*", "", 1) for mark in _WILDCARDS):  # `fnmatch` loads `re`
        return piece == name or fits(piece, name)
    from fnmatch import fnmatchcase

    return fnmatchcase(name, piece)
