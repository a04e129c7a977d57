"""Finds and reads a project's priors. The brief loads this at session start, so it loads little."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.system import files

if TYPE_CHECKING:
    from precedent_cli.priors.entries import Page


MOST_FILE_BYTES = 1_000_000
MOST_FILES = 500
MOST_LINES = 100_000


def locate(folder: str, root: str | None = None) -> str:
    """The nearest `.claude/priors` from `folder` up to the repository's top. A new one belongs at the top."""
    while True:
        priors = os.path.join(folder, ".claude", "priors")
        if root is None or folder in (root, os.path.dirname(folder)) or os.path.isdir(priors):
            return priors
        folder = os.path.dirname(folder)


def pages(folder: str) -> tuple[dict[str, Page], list[tuple[str, str]]]:
    """Each readable file by its path, and the path of each other one with the reason."""
    found: dict[str, Page] = {}
    skipped: list[tuple[str, str]] = []
    lines = 0
    for parent, folders, names in os.walk(folder):
        folders.sort()
        for name in sorted(names):
            stem, suffix = os.path.splitext(name)
            if suffix.lower() != ".md" or name.startswith("."):
                continue
            path = os.path.join(parent, name)
            if len(found) == MOST_FILES or lines > MOST_LINES:
                return found, [*skipped, (path, f"reading stops at {MOST_FILES} files or {MOST_LINES:,} lines")]
            try:
                found[path] = _read(path, stem)
                lines += len(found[path].lines)
            except UnicodeError:
                skipped.append((path, "it is not UTF-8"))
            except (OSError, ValueError) as error:
                skipped.append((path, getattr(error, "strerror", None) or str(error)))
    return found, skipped


def _read(path: str, stem: str) -> Page:
    from precedent_cli.priors.entries import Page  # most projects have no priors

    # A repository can ship a link to any file on this machine.
    if os.path.islink(path) or not os.path.isfile(path):
        raise ValueError("it is not a plain file")
    if os.path.getsize(path) > MOST_FILE_BYTES:
        raise ValueError(f"it is past the limit of {MOST_FILE_BYTES:,} bytes")
    with open(path, "rb") as file:
        text = files.decode(file.read(), "strict")
    if "\0" in text:
        raise UnicodeError
    return Page(text, stem)
