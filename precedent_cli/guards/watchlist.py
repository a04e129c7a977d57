"""What is worth a look in one repository: the imports, programs, files and texts that some record bears on.

The list is wider than the truth, and `matcher` has the last word. It is cached, so that an act that is not on it is
passed over without opening the store, and `gate.sh` passes over most of them without starting Python.
"""

from __future__ import annotations

import os
from typing import TypedDict

from precedent_cli.system import cache


class Watchlist(TypedDict):
    imports: dict[str, list[tuple[str, str]]]  # a stem, and the ecosystem (or "") and name of each package
    programs: dict[str, list[str]]  # a program, and the options that it runs
    files: list[str]  # patterns of lock and config files
    identifiers: dict[str, str]  # a text in code, and the rejected option that it stands for
    forbidden: list[str]
    borrowed: list[str]  # the packages and tools that only other projects object to
    paths: list[tuple[str, str, str]]  # a decision's uid, its project's folder, and a path that it governs
    observed: list[tuple[str, str, str]]  # an entry's uid, its package, and its ecosystem or ""
    counts_reads: bool  # decay is on
    team_folders: dict[str, list[str]]  # each folder of shared or imported records, and its files' signatures


def signatures(folder: str) -> list[str]:
    """Changes when a file in the folder is added, edited or removed. A file may stand in for the folder."""
    try:
        file_names = sorted(os.listdir(folder))
    except NotADirectoryError:
        return [cache.file_signature(folder)]
    except OSError:
        return []
    return [name + cache.file_signature(os.path.join(folder, name)) for name in file_names]
