"""The shapes in which a verdict is handed to commands, hooks and `--json`."""

from typing import TypedDict

from precedent_cli.core.model import Role, Standing, Verdict, Where
from precedent_cli.core.uses import Habit


class Finding(TypedDict):
    """One record behind a verdict, with its reason."""

    kind: Verdict  # the verdict that this record speaks for
    project: str | None
    id: str
    title: str
    reason: str | None
    uid: str
    topic: str | None
    option: str | None
    role: Role
    standing: Standing
    where: Where
    matched_tags: list[str]
    instead: list[str]  # what the record prefers to the option
    over: list[str]  # what the record turned down for the option
    source: str | None  # its file, where it is read live from a repository
    from_a_file: bool  # whether it was read from a file, live or by an import
    absent: bool  # whether its project is shared, and this checkout has no file for it
    inferred: bool  # whether its side was read from its text
    topic_inferred: bool  # whether it lists no topic, so that `topic` was read from its text
    rule: str | None  # what the record settles, whole
    held_back: bool  # whether it is another owner's, and so comes with no words
    sentence: str | None  # the words that it was read from, or that mention the option or the topic


class Advice(TypedDict):
    """The verdict on one option, as `check --json` gives it."""

    verdict: Verdict
    option: str | None  # None where only a topic was asked about
    topic: str | None
    findings: list[Finding]  # best first
    habits: list[Habit]
    omitted: int
    projects: list[str]
    near_topics: list[str]
    compared_with_all: bool
    unread_lines: int
    unread_files: list[str]
    chosen_by_the_team: bool  # whether a regretted option is still chosen in this project's shared files
    behind: int  # how many records speak for the verdict


class CheckResult(Advice):
    """The last option's verdict, and where several were asked about, one for each in `checks`."""

    checks: list[Advice]
