"""The host that an ssh alias stands for, read from the user's own ssh configuration.

`ssh -G` would say the same, but it is slow to start and runs the commands that `Match exec` names.
"""

from __future__ import annotations

import os
from collections.abc import Iterator

MOST_FILE_BYTES = 1_000_000
MOST_FILES = 100

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def host_name(alias: str) -> str | None:
    """The first `HostName` that applies to `alias`, in lower case. None where there is none, or it is a tunnel."""
    folder = os.path.join(os.path.expanduser("~"), ".ssh")
    for written in _host_names(os.path.join(folder, "config"), alias.lower(), folder, seen=set()):
        name = written.replace("%h", alias).lower()
        return None if name in _THIS_MACHINE else name
    return None


def _host_names(path: str, alias: str, ssh_folder: str, seen: set[str]) -> Iterator[str]:
    """Each `HostName` that applies, in this file and in those it includes."""
    if path in seen or len(seen) >= MOST_FILES:
        return
    seen.add(path)
    applies = True
    for keyword, values in _settings(path):
        if keyword == "host":
            applies = _matches(alias, values)
        elif keyword == "match":
            applies = _meets(alias, values)
        elif keyword == "hostname" and applies:
            yield values[0]
        elif keyword == "include" and applies:
            for pattern in values:
                for included in _files_named(os.path.join(ssh_folder, os.path.expanduser(pattern))):
                    yield from _host_names(included, alias, ssh_folder, seen)


def _settings(path: str) -> Iterator[tuple[str, list[str]]]:
    """The keyword, in lower case, and the values of each line that can bear on a host's name."""
    if not os.path.isfile(path):
        return
    try:
        with open(path, "rb") as file:
            text = os.fsdecode(file.read(MOST_FILE_BYTES)).removeprefix("\ufeff")
    except (OSError, UnicodeError):
        return
    for row in text.splitlines():
        if not row.lstrip()[:7].lower().startswith(("host", "match", "include")):
            continue
        keyword, *values = _words(row.replace("=", " ", 1))
        if values:
            yield keyword.lower(), values


def _words(row: str) -> list[str]:
    """A line's words up to its comment. Double quotes hold one word."""
    words = []
    for position, piece in enumerate(row.split('"')):
        if position % 2:
            words.append(piece)
            continue
        for word in piece.split():
            if word.startswith("#"):
                return words
            words.append(word)
    return words


def _meets(alias: str, criteria: list[str]) -> bool:
    """Whether a `Match` line holds. Only a test of the host's name can be judged without running something."""
    if len(criteria) == 2 and criteria[0].lower() in ("host", "originalhost"):
        return _matches(alias, criteria[1].split(","))
    return criteria[0].lower() == "all"


def _matches(alias: str, patterns: list[str]) -> bool:
    """Whether a pattern fits, and none that starts with `!` does."""
    matched = False
    for pattern in patterns:
        if _fits(alias, pattern.lower().removeprefix("!")):
            if pattern.startswith("!"):
                return False
            matched = True
    return matched


def _files_named(pattern: str) -> list[str]:
    """The files that a path names, with wildcards in any of its parts."""
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    above, name_pattern = os.path.split(pattern)
    found = []
    for folder in _files_named(above):
        try:
            names = sorted(os.listdir(folder))
        except OSError:
            continue
        for name in names:
            if not name.startswith(".") and _fits(name, name_pattern):
                found.append(os.path.join(folder, name))
    return found


def _fits(text: str, pattern: str) -> bool:
    """Whether `text` fits a pattern with `*` and `?`. `fnmatch` would load `re`, which a hook cannot afford."""
    if "*" not in pattern and "?" not in pattern:
        return text == pattern
    reached = {0}  # each length of `text` that the pattern so far can cover
    for symbol in pattern:
        if symbol == "*":
            reached = set(range(min(reached), len(text) + 1))
        else:
            before, reached = reached, set()
            for at in before:
                if at < len(text) and symbol in ("?", text[at]):
                    reached.add(at + 1)
        if not reached:
            return False
    return len(text) in reached
