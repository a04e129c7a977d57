"""Decisions that contradict one another, or go against precedent without saying why."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from precedent_cli.core import names
from precedent_cli.core.model import Decision, Project, Role
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line, some
from precedent_cli.features.maintenance.finding import Problem, finding, handle, titled


def _options(decision: Decision, role: Role, topic_key: str) -> set[str]:
    return {each.option_key for each in positions(decision, role) if each.topic_key == topic_key}


def clashes(decisions: list[Decision]) -> Iterator[Problem]:
    by_uid = {decision["uid"]: decision for decision in decisions}
    reported: list[set[str]] = []
    for old in decisions:
        heirs = [by_uid[uid] for uid in old["successors"] if uid in by_uid and by_uid[uid]["status"] == "accepted"]
        if len(heirs) > 1:
            reported.append({heir["uid"] for heir in heirs})
            message = f"{titled(old)} has several successors: {', '.join(map(titled, heirs[:4]))}"
            yield finding("clash", message, _keep_the_newest(heirs), heirs)
    on_topic: dict[tuple[str, str], list[Decision]] = defaultdict(list)
    for decision in decisions:
        if decision["status"] == "accepted" and not decision["regretted"]:
            for key in dict.fromkeys(each.topic_key for each in positions(decision, "chose") if each.topic_key):
                on_topic[decision["project"], key].append(decision)
    for (_, key), rivals in on_topic.items():
        newest = rivals[-1]
        chosen = _options(newest, "chose", key)
        others = [
            rival
            for rival in rivals[:-1]
            if rival["uid"] not in newest["diverges_from"]
            and not any(names.closeness(one, other) for one in chosen for other in _options(rival, "chose", key))
        ]
        if others and {decision["uid"] for decision in (*others, newest)} not in reported:
            topic = next(each.topic for each in positions(newest) if each.topic_key == key)
            message = f"{line(topic)} is settled more than one way: {', '.join(map(titled, [*others[:3], newest]))}"
            yield finding("clash", message, _keep_the_newest([*others, newest]), [*others, newest])


def _keep_the_newest(rivals: list[Decision]) -> str:
    *older, newest = sorted(rivals, key=lambda rival: rival["stamp"])
    return f"amend --id {handle(newest)} --supersedes {handle(older[-1])}, or --topic if the questions differ"


def repeated_ids(decisions: list[Decision]) -> Iterator[Problem]:
    """Two machines, each offline, can both take an id."""

    def identity(decision: Decision) -> tuple[str, str]:
        return decision["project"], decision["id"].casefold()

    live = sorted((decision for decision in decisions if decision["status"] != "retracted"), key=identity)
    for _, group in groupby(live, identity):
        if len(twins := list(group)) > 1:
            message = f"the id {line(twins[0]['id'])} names {len(twins)} decisions: {some([t['uid'] for t in twins])}"
            yield finding("repeated-id", message, f"show {handle(twins[0])}, with the full id", twins)


def departures(decisions: list[Decision], projects: list[Project]) -> Iterator[Problem]:
    """`decisions` come oldest first, so each is weighed against what was known when it was made."""
    tags = {project["key"]: project["tag_keys"] for project in projects}
    # (tag or project, topic) -> option -> the projects that rejected or chose it
    rejected: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    chosen: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    explained = {(d["project"], p.topic_key, p.option_key) for d in decisions if _is_departure(d) for p in positions(d)}
    for decision in decisions:
        project = decision["project"]
        if decision["regretted"]:
            message = f"{titled(decision)} is still in force, though you regret that choice"
            yield finding("regretted", message, f"record … --supersedes {handle(decision)}, or diverge", [decision])
        if decision["status"] != "accepted" or decision["regretted"] or decision["despite"]:
            continue
        circles = [*tags.get(project, []), *_containers(project)]
        for choice in positions(decision, "chose"):
            topic_key, topic, option_key, option = choice.topic_key, choice.topic, choice.option_key, choice.option
            if topic_key and (project, topic_key, option_key) not in explained:
                against, rivals = (_seen(index, circles, topic_key, project) for index in (rejected, chosen))
                if why := _why_it_departs(option_key, against, rivals):
                    message = f"{titled(decision)} chose {line(option)} for {line(topic)}, {why}, and does not say why"
                    fix = f"amend --id {handle(decision)} --despite REASON"
                    yield finding("unexplained-departure", message, fix, [decision])
                    break
        for position in positions(decision):
            role, topic_key, option_key = position.role, position.topic_key, position.option_key
            for circle in (*tags.get(project, []), f"in {project}") if role in ("chose", "rejected") else ():
                (chosen if role == "chose" else rejected)[circle, topic_key][option_key].add(project)


def _is_departure(decision: Decision) -> bool:
    return decision["status"] == "accepted" and bool(decision["despite"]) and not decision["regretted"]


def _containers(project: str) -> list[str]:
    repository, _, inside = project.partition("#")
    steps = inside.split("/") if inside else []
    return [f"in {repository}#{'/'.join(steps[:count])}".removesuffix("#") for count in range(len(steps))]


def _seen(
    index: dict[tuple[str, str], dict[str, set[str]]], circles: list[str], topic_key: str, own: str
) -> dict[str, set[str]]:
    seen: dict[str, set[str]] = defaultdict(set)
    for circle in circles:
        for option, projects in index.get((circle, topic_key), {}).items():
            seen[option] |= projects
    return {option: projects - {own} for option, projects in seen.items()}


def _why_it_departs(option_key: str, rejected: dict[str, set[str]], chosen: dict[str, set[str]]) -> str | None:
    def matching(by_option: dict[str, set[str]]) -> set[str]:
        return set().union(*(projects for key, projects in by_option.items() if names.closeness(key, option_key)))

    agreeing = matching(chosen)
    if rejecters := matching(rejected) - agreeing:
        return f"which {project_name(min(rejecters))} had rejected"
    most = max((len(projects) for key, projects in chosen.items() if not names.closeness(key, option_key)), default=0)
    return f"where {most} comparable projects had agreed on another" if most >= max(2, len(agreeing) + 2) else None
