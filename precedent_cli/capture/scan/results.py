"""What a scan reports, as `--json` shows it."""

from typing import TypedDict

from precedent_cli.capture.drafts import DraftJson


class ScannedProject(TypedDict):
    name: str
    path: str
    clones: list[str]  # its other checkouts and worktrees
    owner: str
    tags: list[str]
    tags_are_new: bool
    uses_are_new: bool  # whether the store lacked what it uses now
    confidential: bool
    records: int  # its ADRs
    new_records: int  # those that the store lacked, or held in an older form
    drafts: list[DraftJson]  # the new ones, the most useful first
    new_drafts: int
    warnings: list[str]  # of ADRs that could not be read in full


class ScannedOwner(TypedDict):
    name: str
    kind: str
    is_new: bool
    repositories: int


class Habit(TypedDict):
    group: str  # the ecosystem, such as "Python"
    topic: str
    option: str
    projects: list[str]  # those of the group that use it
    out_of: int  # those that answer the question


class Side(TypedDict):
    option: str
    projects: list[str]


class Disagreement(TypedDict):
    group: str
    topic: str
    sides: list[Side]  # the largest first


class Problem(TypedDict):
    name: str
    path: str
    reason: str


class Scanned(TypedDict):
    folder: str
    applied: bool
    repositories: int
    projects: list[ScannedProject]
    owners: list[ScannedOwner]
    skipped: list[str]  # the paths of the repositories that were left out
    problems: list[Problem]
    habits: list[Habit]
    disagreements: list[Disagreement]
