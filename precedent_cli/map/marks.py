"""Which option each project has under each topic, and the mark that it bears. The verdicts are the judge's."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from precedent_cli.core import fold, names, option_facts, questions
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Project, Regret
from precedent_cli.core.positions import Position, new_row, positions
from precedent_cli.judge.norms import same_things
from precedent_cli.project import habits
from precedent_cli.project.view import View
from precedent_cli.store.tallies import USES_SETTING
from precedent_cli.upkeep.disagreements import against_precedent

MARKS = {
    "norm": ("Repeated", "Decided here, and chosen in another project too."),
    "single": ("One-off", "Chosen in this project only."),
    "habit": ("Habit", "In most comparable projects' files. No reason is on record."),
    "used": ("In use", "In the project's files. No reason is on record."),
    "rule": ("Convention", "In force, and chooses no option under a topic."),
    "exception": ("Exception", "Knowingly against precedent."),
    "against": ("Against precedent", "Differs from comparable projects, and is not recorded as an exception."),
    "regret": ("Regretted", "You later called this choice a mistake."),
    "open": ("Unconfirmed", "A draft, or a dependency that was observed."),
    "past": ("Past", "Superseded, deprecated or turned down."),
}


class Use(NamedTuple):
    """An option that `scan` found in a project's files."""

    project: str
    position: Position
    is_habit: bool


class Pick(NamedTuple):
    topic: str
    option: str
    mark: str


def one_name_each(written: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From keys and spellings, oldest first: the one name that stands for each key and all that match it."""
    first: dict[str, str] = {}
    for key, spelling in written:
        first.setdefault(key, spelling)
    one_name = {}
    for group in same_things(set(first)):
        for key in group:
            one_name[key] = first[group[0]]
    return one_name


class Marker:
    """`projects` are the user's own. A decision of any other is marked, and counts for nothing."""

    def __init__(self, view: View, projects: list[Project], decisions: list[Decision], regrets: list[Regret]) -> None:
        uses = _uses(projects, view.vocabulary)
        said = [position for decision in decisions for position in positions(decision)]
        said += [use.position for use in uses]
        self._topics = one_name_each((each.topic_key, each.topic) for each in said)
        self._options = one_name_each((each.option_key, each.option) for each in said if each.option_key)
        self._regrets = []
        for regret in regrets:  # one whose words are held back comes without the families that it is matched by
            self._regrets.append({**regret, "families": [names.family(each.option_key) for each in positions(regret)]})
        own = {project["key"] for project in projects}
        self.against: dict[str, list[str]] = {}
        """For each decision that goes against precedent, the uids of that precedent."""
        self._offending: dict[str, str] = {}
        for problem in against_precedent(view, [each for each in decisions if each["project"] in own]):
            if problem["kind"] == "unexplained-departure":
                self.against[problem["uids"][0]] = problem["against"]
                self._offending[problem["uids"][0]] = problem["option"]
        self._choosers: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._chosen = {decision["uid"]: self._placed(_choices(decision)) for decision in decisions}
        for decision in decisions:
            if decision["status"] == "accepted" and decision["project"] in own:
                for cell in self._chosen[decision["uid"]]:
                    self._choosers[cell].add(decision["project"])
        self.uses = self._beside_decisions(uses)

    def picks(self, decision: Decision) -> list[Pick]:
        found = []
        for cell, choice in self._chosen[decision["uid"]].items():
            if decision["regretted"] and self._is_regretted(decision, choice):
                mark = "regret"
            elif self._offending.get(decision["uid"]) == choice.option:
                mark = "against"
            else:
                is_repeated = any(project != decision["project"] for project in self._choosers[cell])
                mark = self._own_mark(decision) or ("norm" if is_repeated else "single")
            found.append(Pick(*cell, mark))
        return found

    def mark(self, decision: Decision, picks: list[Pick]) -> str:
        if decision["regretted"]:
            return "regret"
        if own_mark := self._own_mark(decision):
            return own_mark
        if decision["uid"] in self.against:
            return "against"
        if not picks:
            return "rule"
        return "norm" if any(pick.mark == "norm" for pick in picks) else "single"

    def topics(self, decision: Decision) -> list[str]:
        return list(dict.fromkeys(self._topics[each.topic_key] for each in positions(decision) if each.topic_key))

    def rejections(self, decision: Decision) -> list[tuple[str, str]]:
        """Each topic with an option that was turned down for it."""
        return list(self._placed(positions(decision, "rejected"), is_alone=len(self.topics(decision)) == 1))

    def regrets_of(self, decision: Decision) -> list[int]:
        """The places of the regrets that name it."""
        return [at for at, regret in enumerate(self._regrets) if fold.is_regretted(dict(decision), [regret])]

    def _own_mark(self, decision: Decision) -> str | None:
        """The mark of a decision and all its choices, however many projects agree with it."""
        if decision["status"] != "accepted":
            return "open" if decision["status"] in ("observed", "proposed") else "past"
        return "exception" if decision["despite"] else None

    def _is_regretted(self, record: Any, choice: Position) -> bool:
        """Whether a record would be regretted, had it made this choice alone."""
        rows = [each.row() for each in (choice, *positions(record, "rejected"))]
        return fold.is_regretted({**record, "positions": rows}, self._regrets)

    def _beside_decisions(self, uses: list[Use]) -> list[tuple[str, Pick]]:
        """Each project with an option that it uses, unless a decision of its own already says so."""
        found = []
        for project, position, is_habit in uses:
            cell = self._topics[position.topic_key], self._options[position.option_key]
            if project not in self._choosers[cell]:
                self._choosers[cell].add(project)
                mark = "habit" if is_habit else "used"
                if self._is_regretted({"despite": None, "positions": []}, position):
                    mark = "regret"
                found.append((project, Pick(*cell, mark)))
        return found

    def _placed(self, said: list[Position], *, is_alone: bool = True) -> dict[tuple[str, str], Position]:
        """Each option under the topic that it answers. A record stores every option under every one of its topics.

        The table pairs what it knows. The other options get the topics that are left, as one row if there are several.
        """
        topics_of: dict[str, dict[str, Position]] = defaultdict(dict)
        for each in said:
            if each.topic_key:
                topics_of[self._options[each.option_key]][self._topics[each.topic_key]] = each
        placed: dict[tuple[str, str], Position] = {}
        unpaired = {}
        for option, topics in topics_of.items():
            is_plain = len(topics) == 1 or (is_alone and len(topics_of) == 1)
            paired = {(topic, option): each for topic, each in topics.items() if is_plain or _answers(each)}
            placed |= paired
            if not paired:
                unpaired[option] = topics
        taken = {topic for topic, _ in placed}
        for option, topics in unpaired.items():
            left = [topic for topic in topics if topic not in taken] or list(topics)
            placed[" + ".join(left), option] = topics[left[0]]
        return placed


def _uses(projects: list[Project], aliases: Vocabulary) -> list[Use]:
    """What the projects use. It is a habit where it is one of all projects, or of those that share a tag."""
    usages: dict[str, habits.Usage] = {}
    by_tag: dict[str, dict[str, habits.Usage]] = defaultdict(dict)
    for project in projects:
        if usage := habits.stored_usage(project["settings"].get(USES_SETTING)):
            usages[project["key"]] = usage
            for tag in project["tag_keys"]:
                by_tag[tag][project["key"]] = usage
    habitual: set[tuple[str, object]] = set()
    for circle in (usages, *by_tag.values()):
        for habit in habits.shared_by(circle):
            habitual.update((user, habit.use) for user in habit.users)
    found = []
    for use, users in sorted(habits.users_of(usages).items()):
        topic = aliases.name("topic", use.question)
        position = Position(new_row("chose", topic, aliases.name("option", use.option, topic[0])))
        found += [Use(user, position, (user, use) in habitual) for user in users]
    return found


def _answers(position: Position) -> bool:
    return not set(questions.questions_of(position.topic)).isdisjoint(option_facts.questions_answered(position.option))


def _choices(decision: Decision) -> list[Position]:
    """Where a short name was read from the text, it stands for the record's own long label."""
    chosen = positions(decision, "chose")
    with_short_names = {position.topic_key for position in chosen if position.inferred}
    found = []
    for position in chosen:
        is_long_label = not position.inferred and " " in position.option
        if not (is_long_label and position.topic_key in with_short_names):
            found.append(position)
    return found
