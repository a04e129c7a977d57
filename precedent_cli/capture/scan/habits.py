"""What the scanned projects have in common, and where they differ, by the packages and tools that they hold."""

from dataclasses import dataclass

from precedent_cli.capture.scan.profile import Profile
from precedent_cli.capture.scan.results import Disagreement, Habit, Side
from precedent_cli.core import vocabulary
from precedent_cli.manifests.holdings import Holding

_PLURALS = {"service": "services", "frontend": "front ends", "cli": "command-line tools", "library": "libraries"}
_NO_REAL_CHOICE = ("go modules", "cargo", "bundler", "nuget", "composer", "mix", "pub")
_PROPER_NAMES = {"javascript": "JavaScript", "typescript": "TypeScript", "php": "PHP"}


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    profile: Profile
    held: list[Holding]


def compare(members: list[Member]) -> tuple[list[Habit], list[Disagreement]]:
    """Each list has its strongest first. Only projects of one language are compared."""
    by_language: dict[str, list[Member]] = {}
    for member in members:
        if member.profile.languages and member.held:
            by_language.setdefault(member.profile.languages[0], []).append(member)
    habits: list[Habit] = []
    disagreements: list[Disagreement] = []
    for language, group in by_language.items():
        for topic, users in _users_by_question(group).items():
            habits += _habit(language, group, topic, users)
            disagreements += _disagreement(language, topic, users)
    habits.sort(key=lambda habit: len(habit["projects"]) ** 2 / habit["out_of"], reverse=True)
    disagreements.sort(key=lambda found: sum(len(side["projects"]) for side in found["sides"]), reverse=True)
    return _each_option_once(habits), disagreements


def _users_by_question(group: list[Member]) -> dict[str, dict[str, list[Member]]]:
    """Who uses each option of each question."""
    users: dict[str, dict[str, list[Member]]] = {}
    for member in group:
        options: dict[str, vocabulary.Option] = {}
        for holding in member.held:
            if not holding.may_be_indirect:
                options |= {option.name: option for option in holding.options}
        for option in options.values():
            users.setdefault(option.questions[0], {}).setdefault(option.name, []).append(member)
    return users


def _habit(language: str, group: list[Member], topic: str, users: dict[str, list[Member]]) -> list[Habit]:
    option = max(users, key=lambda name: len(users[name]))
    kinds = {tuple(member.profile.kinds[:1]) for member in users[option]}
    kind = kinds.pop() if len(kinds) == 1 else ()
    alike = group
    if kind:
        alike = [member for member in group if tuple(member.profile.kinds[:1]) == kind]
    if len(users[option]) < 2 or 2 * len(users[option]) <= len(alike):
        return []
    projects = [member.name for member in users[option]]
    return [Habit(group=_group_name(language, *kind), topic=topic, option=option, projects=projects, out_of=len(alike))]


def _disagreement(language: str, topic: str, users: dict[str, list[Member]]) -> list[Disagreement]:
    """The sides that projects take on a topic, if there are several. One that holds two of the options takes none."""
    if vocabulary.options_coexist(topic):
        return []
    everyone = []
    for members in users.values():
        everyone += [member.name for member in members]
    sides = []
    for option, members in users.items():
        projects = [member.name for member in members if everyone.count(member.name) == 1]
        if projects:
            sides.append(Side(option=option, projects=projects))
    sides.sort(key=lambda side: len(side["projects"]), reverse=True)
    if len(sides) < 2:
        return []
    return [Disagreement(group=_group_name(language), topic=topic, sides=sides)]


def _each_option_once(habits: list[Habit]) -> list[Habit]:
    first: dict[str, Habit] = {}
    for habit in habits:
        if habit["option"] not in _NO_REAL_CHOICE:
            first.setdefault(habit["option"], habit)
    return list(first.values())


def _group_name(language: str, kind: str = "") -> str:
    noun = _PLURALS.get(kind, f"{kind} projects".strip())
    return f"{_PROPER_NAMES.get(language, language.capitalize())} {noun}"
