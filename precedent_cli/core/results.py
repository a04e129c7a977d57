"""The shapes that several commands' `--json` share. Modules on the hot path import them for types only."""

from typing import NotRequired, TypedDict

from precedent_cli.core.model import DecisionFields


class InferredJson(TypedDict):
    """What was read from a record's text, beyond what it lists."""

    topics: list[str]
    chose: list[str]
    rejected: list[str]


class DecisionJson(DecisionFields):
    """A decision as users see it: `project` is a name, and the links hold ids."""

    superseded_by: str | None
    inferred: InferredJson
    absent: NotRequired[bool]  # its project is shared, and this checkout has no file for it


class RegretJson(TypedDict):
    id: str
    topic: str
    option: str
    reason: str
    instead: str | None
    created: str | None


class PrincipleJson(TypedDict):
    id: str
    statement: str
    topics: list[str]
    derived_from: list[str]
    forbid: list[str]


class SkippedFile(TypedDict):
    file: str
    reason: str


class DependencyJson(TypedDict):
    name: str
    ecosystem: str
    manifest: str
    scope: str


class BriefProject(TypedDict):
    name: str
    tags: list[str]


class BorrowedJson(TypedDict):
    """A line that comparable projects lend. `id` is the decision that gives the reason."""

    topic: str
    option: str
    projects: list[str]
    count: int  # of the projects, with those that may not be named
    statement: str | None  # the rule, where there is one
    matched_tags: list[str]
    rejected: list[str]
    reason: str | None
    id: str | None
    others: list[str]


class BriefJson(TypedDict):
    """It also holds a list for each section of the brief, under that section's name."""

    project: BriefProject
    omitted: int
