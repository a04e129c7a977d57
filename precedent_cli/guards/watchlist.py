"""What is worth a look in one repository: the imports, programs, files, texts and words that some record bears on.

The list is wider than the truth, and the judge has the last word. It is a part of the snapshot, so what is not on it
is passed over without opening the store, and `gate.sh` passes over most of that without starting Python.
"""

from typing import TypedDict


class Watched(TypedDict):
    """A record's trigger, as `core.triggers` describes it, with where it holds."""

    uid: str
    cues: list[list[str]]
    title: list[str]
    signs: list[str]
    paths: list[str]
    folder: str  # of its project; empty for one that holds in the whole repository
    is_borrowed: bool


class Watchlist(TypedDict):
    imports: dict[str, list[tuple[str, str]]]  # a stem, and the ecosystem (or "") and name of each package
    programs: dict[str, list[str]]  # a program, and the options that it runs
    files: list[str]  # patterns of lock and config files
    identifiers: dict[str, str]  # a text in code, and the rejected option that it stands for
    forbidden: list[str]
    names: dict[str, str]  # a spelling in prose, run together, and its option
    triggers: list[Watched]
    borrowed: list[str]  # the packages and tools that only other projects object to
    observed: list[tuple[str, str, str]]  # an entry's uid, its package, and its ecosystem or ""
    has_choices: bool  # whether any question may have an answer on record
    counts_reads: bool  # decay is on
