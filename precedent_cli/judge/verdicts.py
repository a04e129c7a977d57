"""The verdict on one option, from the stances on record."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, TypeAlias

from precedent_cli.core import names
from precedent_cli.core.fold import speaks_against
from precedent_cli.core.stances import BINDING, Stance
from precedent_cli.judge.norms import same_things

if TYPE_CHECKING:
    from precedent_cli.core.model import Verdict
    from precedent_cli.judge.subject import Subject
    from precedent_cli.project.kinship import Kinship


Findings: TypeAlias = "dict[Verdict, list[Stance]]"

# The first that holds is the verdict.
VERDICTS: tuple[Verdict, ...] = ("acknowledged", "regret", "conflict", "divergence", "consistent", "related", "clear")
WARNINGS: tuple[Verdict, ...] = ("regret", "conflict", "divergence")

_FAR = 1000  # the depth of a project that does not contain this one


class Judgment:
    """A verdict, with the stances that it rests on.

    `findings` maps each verdict that holds to the stances behind it. `choosers` are the projects that chose it.
    `overruled` holds the warnings that a choice made here sets aside. They are listed, and reopen nothing.
    """

    def __init__(self, findings: Findings, overruled: Findings | None = None, choosers: Collection[str] = ()) -> None:
        self.findings = {verdict: findings[verdict] for verdict in VERDICTS if findings.get(verdict)}
        self.overruled = overruled or {}
        self.choosers = set(choosers)

    @property
    def verdict(self) -> Verdict:
        return next((verdict for verdict in VERDICTS if self.findings.get(verdict)), "clear")


class Judge:
    """Judges for one project. `is_lent` tells whether a stance of a comparable project is of use to it."""

    def __init__(self, kin: Kinship, is_lent: Callable[[Stance], bool]) -> None:
        self._kin = kin
        self._is_lent = is_lent

    def on_topic(
        self, subject: Subject, of_topic: list[Stance], of_option: list[Stance], leaves_open: Callable[[Stance], bool]
    ) -> Judgment:
        """The verdict on the subject's topic. The two lists may hold more than bears on it.

        `leaves_open` tells whether a choice that was read from a record's text may not be against the option at all.
        """
        naming = subject.naming(of_option)
        on_topic = [stance for stance in of_topic if subject.shares_topic(stance)]
        choices = []
        for stance in on_topic:
            if _is_for(stance) and stance.role == "chose" and self.counts(stance):
                choices.append(stance)
        bearing = self._bearing_on(subject, naming, choices)
        findings, overruled = self._take_sides(subject, bearing)
        agreeing = [stance for stance in findings["consistent"] if stance.standing != "regret"]
        rivals = []
        for choice in self._rival_choices(subject, choices, agreeing):
            if not ((choice.inferred or choice.reach) and leaves_open(choice)):
                rivals.append(choice)
        if any(stance.role == "considered" and self._is_own_word(stance) for stance in bearing):
            rivals = []  # it was called viable here
        if settled_here := self._settled_here(rivals, agreeing):
            findings["divergence"] = settled_here
        elif self._nearest(agreeing) < _FAR:
            overruled["divergence"] = self._norm_elsewhere(subject, rivals, agreeing)
        else:
            findings["divergence"] = self._norm_elsewhere(subject, rivals, agreeing)
        if not any(findings.values()):
            findings["related"] = naming + on_topic
        return Judgment(findings, overruled, _choosers(bearing))

    def counts(self, stance: Stance) -> bool:
        """Whether a stance is in force and near. An exception binds its own project and modules only."""
        if stance.standing == "regret":
            return True
        if stance.project in self._kin.depths:
            return stance.standing in BINDING or stance.standing == "rejected"
        is_precedent = stance.standing in ("accepted", "rejected") and self._kin.is_comparable(stance.project)
        return is_precedent and self._is_lent(stance)

    def _is_own_word(self, stance: Stance) -> bool:
        return stance.standing in BINDING and stance.project in self._kin.depths

    def _bearing_on(self, subject: Subject, naming: list[Stance], choices: list[Stance]) -> list[Stance]:
        """The stances on the option that hold for the topic.

        What a project said under the very topic comes before what it said elsewhere and only reaches it.
        """
        direct = [stance for stance in naming if subject.has_same_topic(stance)]
        spoke_of_it = set()
        for stance in direct:
            if _takes_a_side(stance) and self.counts(stance):
                spoke_of_it.add(stance.project)
        chose_another = set()
        for choice in choices:
            if subject.has_same_topic(choice) and not choice.reach and subject.is_rival(choice):
                chose_another.add(choice.project)
        indirect = []
        for stance in naming:
            if subject.has_same_topic(stance) or not (subject.shares_topic(stance) or subject.is_reached_by(stance)):
                continue
            is_outweighed = stance.project in spoke_of_it or (_is_for(stance) and stance.project in chose_another)
            if stance.standing == "regret" or not is_outweighed:
                indirect.append(stance)
        return direct + indirect

    def _take_sides(self, subject: Subject, bearing: list[Stance]) -> tuple[Findings, Findings]:
        """The records for and against the option on one topic, and the rejections that a nearer choice overrules."""
        by_record: dict[str, list[Stance]] = {}
        for stance in filter(self.counts, bearing):
            by_record.setdefault(stance.uid, []).append(stance)
        regrets, rejections, agreeing = [], [], []
        for said in by_record.values():
            said.sort(key=lambda stance: stance.inferred)  # what a record lists is the better evidence
            against, favoured = list(filter(_is_against, said)), list(filter(_is_for, said))
            if not speaks_against(_option_keys(against), _option_keys(favoured), subject.option_key):
                agreeing += favoured[:1]
            elif against[0].standing == "regret":
                regrets.append(against[0])
            else:
                rejections.append(against[0])
        findings: Findings = {"regret": regrets, "conflict": [], "consistent": agreeing}
        overruled: Findings = {"conflict": []}
        for rejection in rejections:
            is_overruled = any(self._overrules(choice, rejection) for choice in agreeing)
            (overruled if is_overruled else findings)["conflict"].append(rejection)
        findings["acknowledged"] = self._exceptions(agreeing, regrets, rejections)
        return findings, overruled

    def _overrules(self, choice: Stance, rejection: Stance) -> bool:
        """A project's own choice stands against those further away, and against what was only read from a text."""
        depth = self._kin.depths.get(choice.project)
        if depth is None:
            return False
        # Choosing postgres does not excuse a client of it that was turned down by name.
        if names.parts(rejection.option_key)[1] and not names.parts(choice.option_key)[1]:
            return False
        rejection_depth = self._kin.depths.get(rejection.project, _FAR)
        if depth != rejection_depth:
            return depth < rejection_depth
        if rejection.reach == "any" and not rejection.inferred:  # it lost in a list on some other matter
            return True
        if rejection.reach and choice.reach:  # neither says on which topic, so the later word holds
            return choice.stamp > rejection.stamp
        return rejection.inferred and not choice.inferred

    def _exceptions(self, agreeing: list[Stance], regrets: list[Stance], rejections: list[Stance]) -> list[Stance]:
        """The exceptions that no later regret and no nearer rejection has overtaken."""
        last_regret = max((stance.stamp for stance in regrets), default="")
        nearest_rejection = self._nearest(rejections)
        found = []
        for stance in agreeing:
            is_exception = stance.standing == "departure"
            if is_exception and stance.stamp > last_regret and self._kin.depths[stance.project] <= nearest_rejection:
                found.append(stance)
        return found

    def _rival_choices(self, subject: Subject, choices: list[Stance], agreeing: list[Stance]) -> list[Stance]:
        agreed = {stance.uid for stance in agreeing}
        return [choice for choice in choices if choice.uid not in agreed and subject.is_rival(choice)]

    def _settled_here(self, rivals: list[Stance], agreeing: list[Stance]) -> list[Stance]:
        """The rival choices of the nearest project that settled the topic, here or above."""
        nearest = self._nearest(rivals)
        if nearest >= self._nearest(agreeing):
            return []
        return [stance for stance in rivals if self._kin.depths.get(stance.project) == nearest]

    def _norm_elsewhere(self, subject: Subject, rivals: list[Stance], agreeing: list[Stance]) -> list[Stance]:
        """The rival that two or more comparable projects chose, if they outnumber those that chose the option."""
        by_option: dict[str, list[Stance]] = {}
        for stance in rivals:
            if stance.project not in self._kin.depths and not names.closeness(stance.option_key, subject.option_key):
                by_option.setdefault(stance.option_key, []).append(stance)
        largest: list[Stance] = []
        for keys in same_things(by_option):
            for_one_rival = []
            for key in keys:
                for_one_rival += by_option[key]
            if _project_count(for_one_rival) > _project_count(largest):
                largest = for_one_rival
        size = _project_count(largest)
        if size >= 2 and size > _project_count(agreeing):
            return largest
        return []

    def _nearest(self, stances: list[Stance]) -> int:
        return min((self._kin.depths.get(stance.project, _FAR) for stance in stances), default=_FAR)


def joined(judgments: list[Judgment]) -> Judgment:
    """The judgments on several topics as one. The first verdict of any of them wins."""
    findings: Findings = {}
    overruled: Findings = {}
    choosers: set[str] = set()
    for judgment in judgments:
        findings.setdefault(judgment.verdict, []).extend(judgment.findings.get(judgment.verdict, []))
        overruled.setdefault("conflict", []).extend(judgment.overruled.get("conflict", []))
        if judgment.verdict == "regret":
            choosers |= judgment.choosers
    return Judgment(findings, overruled, choosers)


def _choosers(naming: list[Stance]) -> set[str]:
    never_made = ("observed", "proposed", "rejected")
    return {stance.project for stance in naming if stance.role == "chose" and stance.standing not in never_made}


def _is_against(stance: Stance) -> bool:
    """What a turned-down proposal chose counts as rejected."""
    if stance.standing == "rejected":
        return stance.role == "chose"
    return stance.role in ("rejected", "regrets")


def _is_for(stance: Stance) -> bool:
    return stance.standing != "rejected" and stance.role in ("chose", "prefers")


def _takes_a_side(stance: Stance) -> bool:
    return _is_for(stance) or _is_against(stance)


def _option_keys(stances: list[Stance]) -> list[str]:
    return [stance.option_key for stance in stances]


def _project_count(stances: list[Stance]) -> int:
    return len({stance.project for stance in stances})
