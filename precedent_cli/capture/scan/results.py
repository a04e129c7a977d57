"""What a scan reports, as `--json` shows it, and what the scanned projects have in common."""

from collections.abc import Mapping
from typing import TypedDict

from precedent_cli.capture.drafts import DraftJson
from precedent_cli.core import vocabulary
from precedent_cli.project.habits import Usage, shared_by, users_of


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


_GROUPS = {
    "pypi": "Python",
    "npm": "JavaScript",
    "go": "Go",
    "cargo": "Rust",
    "rubygems": "Ruby",
    "maven": "JVM",
    "nuget": ".NET",
    "composer": "PHP",
    "pub": "Dart",
    "hex": "Elixir",
    "swift": "Swift",
}
_ANY_GROUP = "any language"


def habits_of(usages: Mapping[str, Usage], names: Mapping[str, str]) -> list[Habit]:
    """The strongest first. Both arguments are by project key."""
    habits = []
    for use, users, of in shared_by(usages):
        group = _GROUPS.get(use.ecosystem, _ANY_GROUP)
        projects = [names[key] for key in users]
        habits.append(Habit(group=group, topic=use.question, option=use.option, projects=projects, out_of=of))
    return sorted(habits, key=lambda habit: len(habit["projects"]) ** 2 / habit["out_of"], reverse=True)


def disagreements_of(usages: Mapping[str, Usage], names: Mapping[str, str]) -> list[Disagreement]:
    """The widest first. A project that holds two of a question's options takes no side."""
    answers: dict[tuple[str, str], dict[str, list[str]]] = {}  # by ecosystem and question: each project's options
    for use, users in sorted(users_of(usages).items()):
        for key in users:
            answers.setdefault((use.ecosystem, use.question), {}).setdefault(names[key], []).append(use.option)
    found = []
    for (ecosystem, question), options_of in answers.items():
        sides: dict[str, Side] = {}
        for name, (option, *others) in options_of.items():
            if not others:
                sides.setdefault(option, Side(option=option, projects=[]))["projects"].append(name)
        if len(sides) > 1 and not vocabulary.options_coexist(question):
            largest_first = sorted(sides.values(), key=lambda side: len(side["projects"]), reverse=True)
            found.append(Disagreement(group=_GROUPS.get(ecosystem, _ANY_GROUP), topic=question, sides=largest_first))
    return sorted(found, key=lambda each: sum(len(side["projects"]) for side in each["sides"]), reverse=True)
