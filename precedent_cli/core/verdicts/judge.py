"""The verdict on one option, from the stances on record."""

from __future__ import annotations

from precedent_cli.core import names
from precedent_cli.core.fold import speaks_against
from precedent_cli.core.verdicts.norms import same_things
from precedent_cli.core.verdicts.stances import BINDING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Verdict
    from precedent_cli.core.verdicts.kinship import Kinship
    from precedent_cli.core.verdicts.stances import Stance

VERDICTS: tuple[Verdict, ...] = ("acknowledged", "regret", "conflict", "divergence", "consistent", "related", "clear")
WARNINGS: tuple[Verdict, ...] = ("regret", "conflict", "divergence")
ACROSS_TOPICS: tuple[Verdict, ...] = ("regret", "conflict", "acknowledged", "consistent", "related", "clear")


class Judgment:
    """`findings` maps each verdict that holds to the stances behind it. `choosers` are the projects that chose it."""

    def __init__(self, verdict: Verdict, findings: dict[Verdict, list[Stance]], choosers: set[str]) -> None:
        self.verdict = verdict
        self.findings = findings
        self.choosers = choosers


def judge(option_key: str, topic_key: str, of_topic: list[Stance], of_option: list[Stance], kin: Kinship) -> Judgment:
    """On one topic. `of_topic` and `of_option` may hold other names of the same family."""
    on_topic = _about(topic_key, of_topic)
    naming = _naming(option_key, of_option)
    findings = _on_one_topic(option_key, on_topic, kin)
    findings["divergence"] = _departs_from(option_key, on_topic, findings["consistent"], kin)
    if not any(findings.values()):
        findings["related"] = naming + on_topic
    return _judgment(VERDICTS, findings, _about(topic_key, naming))


def judge_anywhere(option_key: str, of_option: list[Stance], kin: Kinship) -> Judgment:
    """On each topic that names the option. A regret or a conflict on any of them wins."""
    naming = _naming(option_key, of_option)
    by_family: dict[str, list[Stance]] = {}
    for stance in of_option:
        by_family.setdefault(names.family(stance.topic_key), []).append(stance)
    findings: dict[Verdict, list[Stance]] = {}
    for topic_key in {stance.topic_key for stance in naming}:
        family = by_family[names.family(topic_key)]
        on_topic = _on_one_topic(option_key, _about(topic_key, family) if topic_key else family, kin)
        if verdict := next((verdict for verdict in VERDICTS if on_topic.get(verdict)), None):
            findings.setdefault(verdict, []).extend(on_topic[verdict])
    if not findings:
        findings["related"] = naming
    regretted_topics = {stance.topic_key for stance in findings.get("regret", [])}
    choices = [stance for key in regretted_topics for stance in _about(key, naming)]
    return _judgment(ACROSS_TOPICS, findings, choices)


def _judgment(order: tuple[Verdict, ...], findings: dict[Verdict, list[Stance]], naming: list[Stance]) -> Judgment:
    held = {verdict: findings[verdict] for verdict in order if findings.get(verdict)}
    unconfirmed = ("observed", "proposed", "rejected")
    choosers = {stance.project for stance in naming if stance.role == "chose" and stance.standing not in unconfirmed}
    return Judgment(next(iter(held), "clear"), held, choosers)


def _about(topic_key: str, stances: list[Stance]) -> list[Stance]:
    same = {key for key in {stance.topic_key for stance in stances} if names.closeness(key, topic_key)}
    return [stance for stance in stances if stance.topic_key in same]


def _naming(option_key: str, stances: list[Stance]) -> list[Stance]:
    same = {key for key in {stance.option_key for stance in stances} if names.closeness(key, option_key)}
    return [stance for stance in stances if stance.option_key in same]


def _counts(stance: Stance, kin: Kinship) -> bool:
    """A departure binds its own project and modules only."""
    if stance.project in kin.depths:
        return stance.standing in (*BINDING, "rejected")
    return stance.standing in ("accepted", "rejected") and kin.is_comparable(stance.project)


def _is_against(stance: Stance) -> bool:
    """What a turned-down proposal chose counts as rejected."""
    return stance.role == "chose" if stance.standing == "rejected" else stance.role in ("rejected", "regrets")


def _is_for(stance: Stance) -> bool:
    return stance.standing != "rejected" and stance.role in ("chose", "prefers")


def _on_one_topic(option_key: str, stances: list[Stance], kin: Kinship) -> dict[Verdict, list[Stance]]:
    by_record: dict[str, list[Stance]] = {}
    for stance in _naming(option_key, stances):
        if stance.standing == "regret" or _counts(stance, kin):
            by_record.setdefault(stance.uid, []).append(stance)
    found: dict[Verdict, list[Stance]] = {"regret": [], "conflict": [], "consistent": []}
    for said in by_record.values():
        against, favoured = [s for s in said if _is_against(s)], [s for s in said if _is_for(s)]
        if speaks_against((s.option_key for s in against), (s.option_key for s in favoured), option_key):
            found["regret" if against[0].standing == "regret" else "conflict"].append(against[0])
        elif favoured:
            found["consistent"].append(favoured[0])
    last_regret = max((stance.stamp for stance in found["regret"]), default="")
    nearest_rejection = min((kin.depths.get(s.project, 1000) for s in found["conflict"]), default=1000)
    found["acknowledged"] = [
        stance
        for stance in found["consistent"]
        if stance.standing == "departure"
        and stance.stamp > last_regret
        and kin.depths[stance.project] <= nearest_rejection
    ]
    return found


def _departs_from(option_key: str, on_topic: list[Stance], agreeing: list[Stance], kin: Kinship) -> list[Stance]:
    """The decisions that settled something else: the nearest here or above, else the norm of comparable projects."""
    agreeing = [stance for stance in agreeing if stance.standing != "regret"]
    agreed = {stance.uid for stance in agreeing}
    others = [s for s in on_topic if s.role == "chose" and _is_for(s) and s.uid not in agreed and _counts(s, kin)]
    if own := [stance for stance in others if stance.project in kin.depths]:
        nearest = min(kin.depths[stance.project] for stance in own)
        if not any(kin.depths.get(stance.project, 1000) <= nearest for stance in agreeing):
            return [stance for stance in own if kin.depths[stance.project] == nearest]
    by_option: dict[str, list[Stance]] = {}
    for stance in others:
        if stance.project not in kin.depths and not names.closeness(stance.option_key, option_key):
            by_option.setdefault(stance.option_key, []).append(stance)
    camps = [[stance for key in keys for stance in by_option[key]] for keys in same_things(set(by_option))]
    largest = max(camps, key=lambda camp: len({stance.project for stance in camp}), default=[])
    size = len({stance.project for stance in largest})
    return largest if size >= 2 and size > len({stance.project for stance in agreeing}) else []
