"""Puts a verdict together with the records behind it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.core import names
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.vocabulary import question_of
from precedent_cli.core.words import words
from precedent_cli.judge.findings import finding, ranked_stances
from precedent_cli.judge.lookup import Bench, judge
from precedent_cli.store import queries

if TYPE_CHECKING:
    from precedent_cli.judge.results import Advice
    from precedent_cli.judge.verdicts import Judgment
    from precedent_cli.project.kinship import Kinship
    from precedent_cli.project.view import View


MOST_FINDINGS = 10
MOST_NEAR_TOPICS = 5


def advise(view: View, option: str, topic: str | None, kin: Kinship) -> Advice:
    """The verdict as `check` gives it. Unless a record plainly settles it, the text and habits are looked at too."""
    judgment = judge(view, option, topic, kin)
    if _is_plainly_settled(judgment):
        return _advice(view, judgment, option, topic, kin, {})
    from precedent_cli.judge.related import Related

    related = Related(view, kin, option, topic)
    related.add_to(judgment)
    return _with_habits(view, _advice(view, judgment, option, topic, kin, related.sentences))


def _with_habits(view: View, advice: Advice) -> Advice:
    """A habit is no decision, but where there is one on the option or a rival, the answer is not `clear`."""
    if view.has_habits():
        from precedent_cli.judge.usual import habits_on

        advice["habits"] = habits_on(view, advice["option"] or "", advice["topic"] or "")
    if advice["habits"] and advice["verdict"] == "clear":
        advice["verdict"] = "related"
    return advice


def weigh(view: View, option: str, topic: str | None, kin: Kinship, ignoring: Collection[str] = ()) -> Advice:
    """The verdict from the stances alone, for callers that only act on a warning. Its `clear` is no all-clear."""
    bench = Bench(view, kin, hears=lambda stances: [stance for stance in stances if stance.uid not in ignoring])
    return _advice(view, bench.verdict(option, topic), option, topic, kin, {})


def settled_on(view: View, topic: str, kin: Kinship) -> Advice:
    """What is on record about a topic, with what is settled near this project first."""
    from precedent_cli.judge.related import Related

    return _with_habits(view, _advice(view, Related(view, kin, "", topic).on_the_topic_alone(), None, topic, kin, {}))


def _is_plainly_settled(judgment: Judgment) -> bool:
    if judgment.verdict in ("related", "clear"):
        return False
    return not all(stance.reach or stance.inferred for stance in judgment.findings[judgment.verdict])


def _advice(
    view: View, judgment: Judgment, option: str | None, topic: str | None, kin: Kinship, sentences: dict[str, str]
) -> Advice:
    behind = judgment.findings.get(judgment.verdict, [])
    projects = {stance.project for stance in behind if stance.project}
    if judgment.verdict == "regret":
        projects = judgment.choosers
    ranked = ranked_stances(judgment, kin)
    findings = []
    for kind, stance in ranked[:MOST_FINDINGS]:
        found = finding(view, kind, stance, kin)
        if kind == "related" and not found["sentence"]:
            found["sentence"] = sentences.get(stance.uid) or None
        findings.append(found)
    is_unsettled = judgment.verdict in ("related", "clear")
    return {
        "verdict": judgment.verdict,
        "option": option,
        "topic": topic,
        "findings": findings,
        "habits": [],
        "omitted": len(ranked) - len(findings),
        "projects": sorted(map(project_name, projects)),
        "near_topics": near_topics(view, topic, option) if topic and is_unsettled else [],
        "compared_with_all": kin.with_all,
        "unread_lines": view.graph.skipped_lines(),
        "unread_files": sorted(view.unread_files),
        "chosen_by_the_team": judgment.verdict == "regret" and _is_chosen_by_the_team(view, option or ""),
        "behind": len({stance.uid for stance in behind}),
    }


def _is_chosen_by_the_team(view: View, option: str) -> bool:
    if not view.teams:
        return False
    for key in view.vocabulary.option_keys(option):
        for stance in view.stances("option", key):
            is_a_regretted_choice = (stance.standing, stance.role) == ("regretted", "chose")
            if is_a_regretted_choice and stance.uid in view.teams[-1].decisions:
                return True
    return False


def near_topics(view: View, topic: str, option: str | None) -> list[str]:
    """Where a topic is new: the topics that already name the option, and those that look like it."""
    from precedent_cli.judge import likeness

    key, spelling = view.vocabulary.name("topic", topic)
    if queries.node(view.graph, "Topic", key):
        return []
    in_use = queries.names_in_use(view.graph, "Topic")
    for decision in view.shared.values():
        for position in positions(decision):
            if position.topic_key:
                in_use[position.topic_key] = position.topic
    if key in in_use:
        return []
    found = _topics_naming(view, option)[:3] if option else []
    found += likeness.near(topic, {"".join(words(written)): written for written in in_use.values()})
    if question_of(spelling):  # another question is no other word for this one
        found = [other for other in found if not question_of(other)]
    return list(dict.fromkeys(found))[:MOST_NEAR_TOPICS]


def _topics_naming(view: View, option: str) -> list[str]:
    key = view.vocabulary.key("option", option)
    topics = set()
    for stance in view.stances("option", key):
        if stance.topic and names.closeness(stance.option_key, key):
            topics.add(stance.topic)
    return sorted(topics)
