"""The records behind a verdict, best first, each with its reason."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from precedent_cli.core.headlines import WHOLE_RULE_CHARACTERS, reason_of, rule_of
from precedent_cli.core.operations import id_of
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import some
from precedent_cli.judge.verdicts import VERDICTS, Judgment

if TYPE_CHECKING:
    from precedent_cli.core.model import Decision, Verdict
    from precedent_cli.core.stances import Stance
    from precedent_cli.judge.results import Finding
    from precedent_cli.project.kinship import Kinship
    from precedent_cli.project.view import View


def ranked_stances(judgment: Judgment, kin: Kinship) -> list[tuple[Verdict, Stance]]:
    """One stance for each record, with the kind of finding that it makes. Those behind the verdict come first."""
    ranked: dict[str, tuple[Verdict, Stance]] = {}
    for kind in dict.fromkeys([judgment.verdict, *VERDICTS]):
        stances = judgment.findings.get(kind, []) + judgment.overruled.get(kind, [])
        if kind != "related":  # those come in order
            stances = _nearest_first(_in_order_of_time(stances, kind), kin)
        for stance in stances:
            ranked.setdefault(stance.uid, (kind, stance))
    return list(ranked.values())


def _in_order_of_time(stances: list[Stance], kind: Verdict) -> list[Stance]:
    """The newest first. Of the texts that speak for an option, though, the oldest chose it and the rest only use it."""
    newest = sorted(stances, key=lambda stance: stance.stamp, reverse=True)
    if kind != "consistent":
        return newest
    listed = [stance for stance in newest if not stance.inferred]
    return listed + [stance for stance in reversed(newest) if stance.inferred]


def _nearest_first(stances: list[Stance], kin: Kinship) -> list[Stance]:
    """Regrets, then by project. Within one, a record that lists its topic comes first."""
    projects = {stance.project for stance in stances}
    elsewhere = kin.nearest_first(projects.difference(kin.depths))
    distance = {project: place for place, project in enumerate(elsewhere, start=len(kin.depths))}
    distance |= kin.depths
    distance[""] = -1
    return sorted(stances, key=lambda stance: (distance[stance.project], bool(stance.reach)))


def finding(view: View, kind: Verdict, stance: Stance, kin: Kinship) -> Finding:
    """One record behind a verdict, with its reason."""
    found: Finding = {
        "kind": kind,
        "project": None,
        "id": id_of(stance.uid),
        "title": "",
        "reason": None,
        "uid": stance.uid,
        "topic": stance.topic or None,
        "option": stance.option or None,
        "role": stance.role,
        "standing": stance.standing,
        "where": "everywhere",
        "matched_tags": [],
        "instead": [],
        "over": [],
        "source": None,
        "from_a_file": False,
        "absent": False,
        "inferred": stance.inferred,
        "topic_inferred": bool(stance.reach and stance.topic),
        "sentence": None,
        "rule": None,
        "held_back": view.gate.has_bared(stance.uid),
    }
    if stance.standing == "regret":
        _describe_regret(view, stance, found)
    elif stance.standing == "principle":
        _describe_principle(view, stance, found)
    else:
        _describe_decision(view, stance, kin, found)
    return found


def _describe_principle(view: View, stance: Stance, found: Finding) -> None:
    principle = next(principle for principle in view.principles() if principle["uid"] == stance.uid)
    found["title"] = "Principle"
    found["reason"] = principle["statement"]


def _describe_regret(view: View, stance: Stance, found: Finding) -> None:
    regrets = view.regrets()
    regret = next(regret for regret in regrets if regret["uid"] == stance.uid)
    regretted_since = set()
    for later in regrets:
        if later["stamp"] > regret["stamp"]:
            for position in positions(later, "regrets"):
                if position.topic_key == stance.topic_key:
                    regretted_since.add(position.option_key)
    found["title"] = f"Regret of {some(regret['chose']) or 'it'} for {some(regret['topics'])}".removesuffix(" for ")
    found["reason"] = regret["rationale"] or None
    for position in positions(regret, "prefers"):
        if position.option_key not in regretted_since and position.option not in ("", *found["instead"]):
            found["instead"].append(position.option)


def _describe_decision(view: View, stance: Stance, kin: Kinship, found: Finding) -> None:
    decision = view.listed_decision(stance.uid)
    found["project"] = project_name(stance.project)
    found["title"] = decision["title"]
    found["from_a_file"] = bool(decision["source"])
    found["absent"] = "absent" in decision["details"]
    found["reason"] = _reason(view, decision, stance)
    found["rule"] = rule_of(decision, WHOLE_RULE_CHARACTERS) or None
    found["where"] = kin.where(stance.project)
    if stance.project not in kin.depths:
        found["matched_tags"] = kin.matched_tags({stance.project})
    if stance.role in ("rejected", "forbids"):
        found["instead"] = _options(decision, "chose", stance)
    elif stance.role == "chose":
        found["over"] = _options(decision, "rejected", stance)
    if stance.inferred and decision["inferred"]:
        found["sentence"] = decision["inferred"]["sentences"].get(stance.option) or decision["inferred"]["statement"]
    if stance.uid in view.shared:
        found["source"] = decision["source"]


def _options(decision: Decision, role: Literal["chose", "rejected"], stance: Stance) -> list[str]:
    """What the decision lists in a role, or failing that, what its text says on the stance's topic."""
    if decision[role]:
        return decision[role]
    options = []
    for position in positions(decision, role):
        if position.option and position.topic_key == stance.topic_key:
            options.append(position.option)
    return options


def _reason(view: View, decision: Decision, stance: Stance) -> str | None:
    """The most particular reason that a decision gives for its stance."""
    if stance.standing == "departure" and stance.role == "chose":
        return decision["despite"]
    for alternative in decision["alternatives"]:
        is_the_option = view.vocabulary.key("option", alternative["name"], stance.topic_key) == stance.option_key
        if is_the_option and alternative.get("reason"):
            return alternative["reason"]
    if stance.standing == "rejected" and decision["because"]:
        return decision["because"]
    return (reason_of(decision) if decision["card"] else decision["rationale"]) or None
