"""Decisions that contradict one another, or go against precedent without saying why."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, product

from precedent_cli.core import names
from precedent_cli.core.model import Decision, Project, Role
from precedent_cli.core.option_facts import are_of_different_ecosystems
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.stances import standing
from precedent_cli.core.text import label, some
from precedent_cli.judge.subject import Subject
from precedent_cli.upkeep.finding import Problem, finding, handle, titled


def _listed(decision: Decision, role: Role) -> list[Position]:
    """The positions that a decision states itself. What was read from its text is too unsure to ask the user about."""
    return [each for each in positions(decision, role) if not (each.inferred or each.reach)]


def clashes(decisions: list[Decision]) -> Iterator[Problem]:
    """Decisions with several successors, and topics that one project has settled in more than one way."""
    in_force = {decision["uid"]: decision for decision in decisions if decision["status"] == "accepted"}
    reported: list[set[str]] = []
    for old in decisions:
        successors = [in_force[uid] for uid in old["successors"] if uid in in_force]
        if len(successors) > 1:
            reported.append({successor["uid"] for successor in successors})
            message = f"{titled(old)} has several successors: {', '.join(map(titled, successors[:4]))}"
            yield finding("clash", message, _keep_the_newest(successors), successors)
    on_topic: dict[tuple[str, str], dict[str, list[Position]]] = defaultdict(lambda: defaultdict(list))
    for uid, decision in in_force.items():
        if not decision["regretted"]:
            for choice in _listed(decision, "chose"):
                on_topic[decision["project"], choice.topic_key][uid].append(choice)
    for choices in on_topic.values():
        for uids in _rival_groups(choices, in_force):
            if set(uids) not in reported:
                *others, newest = (in_force[uid] for uid in uids)
                topic = label(choices[newest["uid"]][0].topic)
                message = f"{topic} is settled more than one way: {', '.join(map(titled, [*others[:3], newest]))}"
                yield finding("clash", message, _keep_the_newest([*others, newest]), [*others, newest])


def _rival_groups(choices: dict[str, list[Position]], decisions: dict[str, Decision]) -> Iterator[list[str]]:
    """The newest decision on a topic with those that chose a rival, then the same for those that stand beside it."""
    waiting = list(choices)
    while len(waiting) > 1:
        newest = waiting.pop()
        subjects = []
        for choice in choices[newest]:
            subjects.append(Subject((choice.option_key, choice.option), (choice.topic_key, choice.topic)))
        rivals, beside = [], []
        for uid in waiting:
            pairs = list(product(subjects, choices[uid]))
            agrees = any(names.closeness(subject.option_key, choice.option_key) for subject, choice in pairs)
            if agrees or uid in decisions[newest]["diverges_from"]:
                continue
            if any(subject.is_rival(choice) for subject, choice in pairs):
                rivals.append(uid)
            else:
                beside.append(uid)
        if rivals:
            yield [*rivals, newest]
        waiting = beside


def _keep_the_newest(rivals: list[Decision]) -> str:
    *older, newest = sorted(rivals, key=lambda rival: rival["stamp"])
    return f"amend --id {handle(newest)} --supersedes {handle(older[-1])}, or --topic if the questions differ"


def repeated_ids(decisions: list[Decision]) -> Iterator[Problem]:
    """The ids that several decisions have. Two machines, each offline, can both take one."""

    def identity(decision: Decision) -> tuple[str, str]:
        return decision["project"], decision["id"].casefold()

    live = sorted((decision for decision in decisions if decision["status"] != "retracted"), key=identity)
    for _, group in groupby(live, identity):
        if len(twins := list(group)) > 1:
            message = f"the id {label(twins[0]['id'])} names {len(twins)} decisions: {some([t['uid'] for t in twins])}"
            yield finding("repeated-id", message, f"show {handle(twins[0])}, with the full id", twins)


class _Precedent:
    """What was chosen and rejected so far in each circle: the projects of a tag, or a project and its modules."""

    def __init__(self) -> None:
        # (role, circle, topic key) -> option key -> projects
        self._said: dict[tuple[Role, str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._spellings: dict[str, str] = {}

    def add(self, position: Position, project: str, circles: list[str]) -> None:
        self._spellings[position.option_key] = position.option
        for circle in circles:
            self._said[position.role, circle, position.topic_key][position.option_key].add(project)

    def objection_to(self, choice: Position, project: str, circles: list[str]) -> str | None:
        """How a choice goes against what other projects in these circles had decided, if it does."""
        chosen = self._of_others("chose", choice.topic_key, project, circles)
        rejected = self._of_others("rejected", choice.topic_key, project, circles)
        agreeing = _projects_naming(choice.option_key, chosen)
        if rejecters := _projects_naming(choice.option_key, rejected) - agreeing:
            return f"which {project_name(min(rejecters))} had rejected"
        most = 0
        for key, projects in chosen.items():
            is_another = not names.closeness(key, choice.option_key)
            if is_another and not are_of_different_ecosystems(choice.option, self._spellings[key]):
                most = max(most, len(projects))
        if most >= len(agreeing) + 2:
            return f"where {most} comparable projects had agreed on another"
        return None

    def _of_others(self, role: Role, topic_key: str, project: str, circles: list[str]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        for circle in circles:
            for option_key, projects in self._said.get((role, circle, topic_key), {}).items():
                found[option_key] |= projects - {project}
        return found


def against_precedent(decisions: list[Decision], projects: list[Project]) -> Iterator[Problem]:
    """Choices that are regretted, or go against precedent with no reason given.

    `decisions` come oldest first, so each is weighed against what was known when it was made.
    """
    tags = {project["key"]: project["tag_keys"] for project in projects}
    explained = set()
    for exception in filter(_is_exception, decisions):
        for position in positions(exception):
            explained.add((exception["project"], position.topic_key, position.option_key))
    precedent = _Precedent()
    for decision in decisions:
        project, own_tags = decision["project"], tags.get(decision["project"], [])
        if decision["regretted"]:
            message = f"{titled(decision)} is still in force, though you regret that choice"
            yield finding("regretted", message, f"record … --supersedes {handle(decision)}, or diverge", [decision])
        if standing(decision) != "accepted":
            continue
        for choice in _listed(decision, "chose"):
            if (project, choice.topic_key, choice.option_key) in explained:
                continue
            if why := precedent.objection_to(choice, project, [*own_tags, *_containers(project)]):
                chose = f"{titled(decision)} chose {label(choice.option)} for {label(choice.topic)}"
                fix = f"amend --id {handle(decision)} --despite REASON"
                yield finding("unexplained-departure", f"{chose}, {why}, and does not say why", fix, [decision])
                break
        for position in _listed(decision, "chose") + _listed(decision, "rejected"):
            precedent.add(position, project, [*own_tags, f"in {project}"])


def _is_exception(decision: Decision) -> bool:
    return standing(decision) == "departure"


def _containers(project: str) -> list[str]:
    """The circles of the projects that contain a module."""
    repository, _, inside = project.partition("#")
    steps = inside.split("/") if inside else []
    circles = []
    for count in range(len(steps)):
        module = "/".join(steps[:count])
        circles.append(f"in {repository}#{module}".removesuffix("#"))
    return circles


def _projects_naming(option_key: str, by_option: dict[str, set[str]]) -> set[str]:
    found: set[str] = set()
    for key, projects in by_option.items():
        if names.closeness(key, option_key):
            found |= projects
    return found
