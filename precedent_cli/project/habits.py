"""Habits: the options that most comparable projects use. A habit has no reason, and is no decision.

`scan` keeps what each project uses in its setting `uses`, and `refresh_uses` keeps that true.
"""

import json
import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from precedent_cli.core import names, operations, vocabulary
from precedent_cli.core.gate import is_stand_in
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import repository_of
from precedent_cli.core.stances import BINDING
from precedent_cli.core.uses import Answers, Habit, Use
from precedent_cli.manifests.answers import answers_in
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.store.tallies import USES_SETTING

_YEARS_UNTIL_STALE = 3
_LEAST_WITH_A_STAPLE = 3
_NO_REAL_CHOICE = ("go modules", "gofmt", "nuget", "docker")


class Usage(NamedTuple):
    """What is kept of one project."""

    last_commit: str  # YYYY-MM-DD, or empty where there is none yet
    ecosystems: list[str]
    uses: list[Use]
    staples: Sequence[str] = ()  # names that the table lacks. They may be private, so they never cross bare

    def as_setting(self) -> str:
        return json.dumps(self._asdict(), separators=(",", ":"))


class Shared(NamedTuple):
    """A habit, with the projects behind it."""

    use: Use
    users: list[str]
    of: int


def usage_of(folder: str) -> Usage:
    """What the project in a folder uses now."""
    from precedent_cli.manifests import staples
    from precedent_cli.manifests.uses import Uses
    from precedent_cli.system import git

    read = Uses(folder)
    last_commit = git.answer(folder, "log", "-1", "--format=%cs", seconds=10).strip()
    uses = sorted(set(read.found))
    return Usage(min(last_commit, operations.today()), sorted(read.ecosystems), uses, staples.names_in(folder))


def stored_usage(setting: object) -> Usage | None:
    """The value of a project's setting `uses`. None where it has none that this version can read."""
    try:
        stored = json.loads(str(setting))
        uses = [Use(*map(str, use)) for use in stored["uses"]]
        staples = list(map(str, stored.get("staples", ())))
        return Usage(str(stored["last_commit"]), list(map(str, stored["ecosystems"])), uses, staples)
    except (KeyError, TypeError, ValueError):
        return None


def is_news(now: Usage, stored: Usage | None) -> bool:
    """A new commit alone is worth a line in the journal once a month."""
    return not stored or now[1:] != stored[1:] or now.last_commit[:7] > stored.last_commit[:7]


def refresh_uses(context: Context) -> None:
    """Brings a scanned project's `uses` up to date. A worktree often holds an experiment, so it changes nothing."""
    if not context.place.root or not os.path.isdir(os.path.join(context.place.root, ".git")):
        return
    with context.reading() as view:
        members = [(member.project, member.folder) for member in view.lineage]
    steps = []
    for project, folder in members:
        stored = stored_usage(project["settings"].get(USES_SETTING))
        if stored and is_news(now := usage_of(folder), stored):
            steps.append(operations.setting(project["key"], USES_SETTING, now.as_setting()))
    if steps:
        with context.writing() as view:
            view.append(*steps)


def recent(usages: Mapping[str, Usage]) -> dict[str, Usage]:
    """Without the projects that were left years before the newest was worked on."""
    newest = max((usage.last_commit for usage in usages.values()), default="")
    oldest_counted = f"{int(newest[:4]) - _YEARS_UNTIL_STALE}{newest[4:]}" if newest[:4].isdecimal() else ""
    return {key: usage for key, usage in usages.items() if (usage.last_commit or newest) >= oldest_counted}


def users_of(usages: Mapping[str, Usage]) -> dict[Use, list[str]]:
    """The recent projects behind each use."""
    users: dict[Use, list[str]] = {}
    for project, usage in recent(usages).items():
        for use in usage.uses:
            users.setdefault(use, []).append(project)
    return users


def shared_by(usages: Mapping[str, Usage]) -> list[Shared]:
    """The habits of these projects, by key. A repository counts once, however many modules it has."""
    users = users_of(usages)
    answering: dict[str, dict[str, set[str]]] = {}  # question -> ecosystem -> repositories
    for use, projects in users.items():
        answering.setdefault(use.question, {}).setdefault(use.ecosystem, set()).update(map(repository_of, projects))
    found = []
    for use, projects in sorted(users.items()):
        everyone: set[str] = set()
        for ecosystem, repositories in answering[use.question].items():
            if are_comparable(ecosystem, use.ecosystem):
                everyone |= repositories
        one_of_each = list({repository_of(project): project for project in sorted(projects, reverse=True)}.values())
        if len(one_of_each) >= 2 and 2 * len(one_of_each) > len(everyone) and use.option not in _NO_REAL_CHOICE:
            found.append(Shared(use, sorted(one_of_each), len(everyone)))
    return found


def are_comparable(ecosystem: str, other: str) -> bool:
    """Whether options of these two ecosystems can be rivals."""
    return not ecosystem or not other or ecosystem == other


def habits_for(view: View, min_shared: int = 1) -> list[Habit]:
    """The habits that this project has no answer to yet, the most telling first.

    An option may come under several topics, as ruff does.
    """
    usages = _comparable_usages(view, min_shared)
    if not usages:
        return []
    kin = view.kinship(min_shared)

    def weight(habit: Shared) -> float:
        """Nearer projects count for more, and a package for more than CI or a licence, which few tasks touch."""
        nearness = sum(max(kin.most_shared({project}), 1) ** 2 for project in habit.users)
        return nearness * len(habit.users) / habit.of * (2 if habit.use.ecosystem else 1)

    habits: list[Habit] = []
    for habit in sorted(_open_here(view, shared_by(usages), _ecosystems(view)), key=weight, reverse=True):
        habits.append(Habit(topic=habit.use.question, option=habit.use.option, uses=len(habit.users), of=habit.of))
    return habits


def staples_for(view: View, min_shared: int = 1) -> list[str]:
    """What else most comparable projects are set up with, commonest first. Only a project with no manifest is told."""
    usages = {} if _ecosystems(view) else recent(_comparable_usages(view, min_shared))
    heard = [usage for project, usage in usages.items() if not is_stand_in(project) and usage.ecosystems]
    counts = Counter(name for usage in heard for name in usage.staples)
    regretted = _regretted_keys(view)
    least = max(_LEAST_WITH_A_STAPLE, len(heard) // 2 + 1)
    return [name for name, count in counts.most_common() if count >= least and names.key(name) not in regretted]


def _comparable_usages(view: View, min_shared: int) -> dict[str, Usage]:
    others = {key: text for key, text in queries.uses(view.graph).items() if key not in view.depths}
    settings = {key: text for key, text in others.items() if view.lends(key)}
    if len(settings) < 2:
        return {}
    kin, ecosystems = view.kinship(min_shared), _ecosystems(view)
    usages = {}
    for project, text in settings.items():
        usage = stored_usage(text)
        if not usage:
            continue
        is_of_its_ecosystem = not ecosystems or bool(ecosystems.intersection(usage.ecosystems))
        if project in kin.comparable or (not view.project["tags"] and is_of_its_ecosystem):
            usages[project] = usage
    return usages


def _regretted_keys(view: View) -> set[str]:
    return {position.option_key for regret in view.regrets() for position in positions(regret, "regrets")}


def _ecosystems(view: View) -> set[str]:
    return next((read["ecosystems"] for read in _read_here(view) if read["ecosystems"]), set())


def _open_here(view: View, habits: list[Shared], ecosystems: Collection[str]) -> list[Shared]:
    """Without those of another ecosystem, those that are answered here, and those that the user regrets."""
    answered = {pair for read in _read_here(view) for pair in read["answered"]}
    regretted = _regretted_keys(view)
    found = []
    for habit in habits:
        use = habit.use
        if ecosystems and use.ecosystem and use.ecosystem not in ecosystems:
            continue
        if any(question == use.question and are_comparable(other, use.ecosystem) for other, question in answered):
            continue
        is_regretted = any(names.closeness(names.key(use.option), key) for key in regretted)
        if not is_regretted and not _is_decided(view, use):
            found.append(habit)
    return found


def _is_decided(view: View, use: Use) -> bool:
    """Whether a decision here or above chose something on the question, or turned the option down."""
    question = vocabulary.topic_key(use.question)
    choices = [
        each for each in view.stances("topic", question) + view.stances("brought", question) if each.role == "chose"
    ]
    rejections = [each for each in view.stances("option", names.key(use.option)) if each.role == "rejected"]
    return any(each.project in view.depths and each.standing in BINDING for each in choices + rejections)


def answered_here(view: View) -> set[str]:
    """The names of the table's questions that this project's own manifests and tool files answer right now."""
    return {question for read in _read_here(view) for _, question in read["answered"]}


def paths_behind(view: View) -> set[str]:
    """The files and folders that `habits_for` and `answered_here` rest on, besides the store."""
    return {path for read in _read_here(view) for path in read["files"]}


def _read_here(view: View) -> list[Answers]:
    """The project's own files, then those at the top of each project that contains it."""
    if view.answers is None:
        is_home = view.folder == os.path.realpath(os.path.expanduser("~"))
        folders = [] if is_home else [member.folder for member in view.lineage]
        derived = view.workspace.derived
        view.answers = [answers_in(folder, derived, top_only=depth > 0) for depth, folder in enumerate(folders)]
    return view.answers
