"""The host that an ssh alias stands for, read from the user's own ssh configuration.

`ssh -G` would say the same, but it is slow to start and runs the commands that `Match exec` names.
"""

import glob
import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from precedent_cli.system import files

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
    if path in seen or len(seen) >= MOST_FILES or not os.path.isfile(path):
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
                for included in sorted(glob.glob(os.path.expanduser(pattern), root_dir=ssh_folder)):
                    yield from _host_names(os.path.join(ssh_folder, included), alias, ssh_folder, seen)


def _settings(path: str) -> Iterator[tuple[str, list[str]]]:
    """The keyword, in lower case, and the values of each line. Double quotes hold one value."""
    try:
        with open(path, "rb") as file:
            text = files.decode(file.read(MOST_FILE_BYTES))
    except OSError:
        return
    for row in text.splitlines():
        words = re.findall(r'"[^"]*"|#.*|\S+', row.replace("=", " ", 1))
        words = [word.strip('"') for word in words if not word.startswith("#")]
        if len(words) > 1:
            yield words[0].lower(), words[1:]


def _meets(alias: str, criteria: list[str]) -> bool:
    """Whether a `Match` line holds. Only a test of the host's name can be judged without running something."""
    if len(criteria) == 2 and criteria[0].lower() in ("host", "originalhost"):
        return _matches(alias, criteria[1].split(","))
    return criteria[0].lower() == "all"


def _matches(alias: str, patterns: list[str]) -> bool:
    """Whether a pattern fits, and none that starts with `!` does."""
    fitting = [pattern for pattern in patterns if _fits(alias, pattern.lower().removeprefix("!"))]
    return bool(fitting) and not any(pattern.startswith("!") for pattern in fitting)


def _fits(alias: str, pattern: str) -> bool:
    """Most patterns are plain names, and compiling each would slow every hook."""
    return fnmatchcase(alias, pattern) if "*" in pattern or "?" in pattern else alias == pattern
