"""Decisions that contradict one another, or go against precedent without saying why."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby, product

from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.project_keys import folder_of, project_name
from precedent_cli.core.stances import Stance, standing
from precedent_cli.core.text import label, some
from precedent_cli.identity.folders import known_folders
from precedent_cli.judge.lookup import Bench
from precedent_cli.judge.subject import Subject
from precedent_cli.judge.verdicts import Judgment
from precedent_cli.project.lending import Lending
from precedent_cli.project.view import View
from precedent_cli.upkeep.finding import Problem, finding, handle, titled

MOST_NAMED = 5


def stated_choices(decision: Decision) -> list[Position]:
    """The choices that a decision states itself. What was read from its text is too unsure to ask the user about."""
    return [each for each in positions(decision, "chose") if not (each.inferred or each.reach)]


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
            for choice in stated_choices(decision):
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


def against_precedent(view: View, decisions: list[Decision]) -> Iterator[Problem]:
    """Choices that are regretted, or that went against precedent when they were made and do not say why."""
    explained = set()
    for exception in decisions:
        if standing(exception) == "departure":
            explained |= {(exception["project"], each.topic_key, each.option_key) for each in positions(exception)}
    benches = _Benches(view)
    for decision in decisions:
        if decision["regretted"]:
            message = f"{titled(decision)} is still in force, though you regret that choice"
            yield finding("regretted", message, f"record … --supersedes {handle(decision)}, or diverge", [decision])
        for choice in stated_choices(decision) if standing(decision) == "accepted" else []:
            if (decision["project"], choice.topic_key, choice.option_key) in explained:
                continue
            if problem := _departure(decision, choice, benches.verdict_then(decision, choice)):
                yield problem
                break


def _departure(decision: Decision, choice: Position, judgment: Judgment) -> Problem | None:
    """Two answers in one project are a clash, and are reported as that."""
    against = [each for each in judgment.findings.get(judgment.verdict, []) if each.project != decision["project"]]
    if judgment.verdict not in ("conflict", "divergence") or not against:
        return None
    why = f"which {project_name(against[0].project)} had rejected"
    if judgment.verdict == "divergence":
        why = f"where {len({each.project for each in against})} other project(s) had settled on another"
    chose = f"{titled(decision)} chose {label(choice.option)} for {label(choice.topic)}"
    fix = f"amend --id {handle(decision)} --despite REASON"
    uids = list(dict.fromkeys(each.uid for each in against[:MOST_NAMED]))
    problem = finding("unexplained-departure", f"{chose}, {why}, and does not say why", fix, [decision])
    return {**problem, "option": choice.option, "against": uids}


class _Benches:
    """Asks the judge as any project would have, at the time of one of its decisions."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._folders = known_folders(view.workspace)
        self._by_project: dict[str, Bench] = {}
        self._before = ""

    def verdict_then(self, decision: Decision, choice: Position) -> Judgment:
        project = decision["project"]
        if project not in self._by_project:
            folder = self._folders.get(project) or folder_of(project)
            lending = Lending(self._view.workspace, [folder] if folder else [], self._view.gate)
            kin = self._view.kinship_of(project)
            hears = partial(self._known_then, kin.comparable | kin.depths.keys() | {""})
            self._by_project[project] = Bench(self._view, kin, hears=hears, lending=lending)
        self._before = decision["stamp"]
        subject = Subject((choice.option_key, choice.option), (choice.topic_key, choice.topic))
        return self._by_project[project].on_topic(subject)

    def _known_then(self, near: set[str], stances: list[Stance]) -> list[Stance]:
        return [stance for stance in stances if stance.project in near and stance.stamp < self._before]
