"""What binds a task: the ranked decisions that are in force near this project, and what follows from them."""

from collections.abc import Iterator

from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions
from precedent_cli.core.stances import IN_FORCE, standing
from precedent_cli.project.kinship import Kinship
from precedent_cli.project.view import View
from precedent_cli.search.query import LEAST_SHARE, Answers

# What this project settled outranks a like match in a comparable one.
COMPARABLE_WEIGHT = 0.7

_COUNTS_HERE = (*IN_FORCE, "rejected", "observed")
_COUNTS_ELSEWHERE = ("accepted", "rejected")


def _is_full(found: list[tuple[float, Decision]], next_score: float, limit: int) -> bool:
    """Whether more than `limit` picks already beat anything that is still to come."""
    return len(found) > limit and sum(score >= next_score for score, _ in found) > limit


class Selection:
    """The decisions that a plan shows.

    `picks` is best first. `passed_over` counts matches that are not in force, or not near.
    """

    def __init__(self, view: View, answers: Answers, kin: Kinship, limit: int) -> None:
        self._view = view
        self._kin = kin
        self.passed_over = 0
        self.least = 0.0
        found: dict[object, tuple[float, Decision]] = {}
        for score, match in answers.decisions():
            if score < self.least or _is_full(list(found.values()), score, limit):
                break
            binding = [decision for decision in self._with_successors(match) if self._weight(decision)]
            if not binding:
                self.passed_over += 1
            for decision in binding:
                weighed = score * self._weight(decision)
                found.setdefault(self._identity(decision), (weighed, decision))
                self.least = max(self.least, weighed * LEAST_SHARE)
        best_first = sorted(found.values(), key=lambda pick: -pick[0])
        kept = [decision for weighed, decision in best_first if weighed >= self.least]
        self.picks = kept[:limit]
        self.more = len(kept) > limit

    def _weight(self, decision: Decision) -> float:
        """How much of its score a decision keeps. Zero for one that does not bear on this project."""
        if decision["project"] in self._kin.depths:
            return float(standing(decision) in _COUNTS_HERE)
        is_precedent = standing(decision) in _COUNTS_ELSEWHERE and decision["project"] in self._kin.comparable
        if is_precedent and self._view.lending().may_lend_decision(decision):
            return COMPARABLE_WEIGHT
        return 0

    def _identity(self, decision: Decision) -> object:
        """What tells picks apart. Comparable projects that took the very same position are shown once."""
        has_a_position = decision["chose"] and decision["topics"]
        if decision["project"] in self._kin.depths or not has_a_position:
            return decision["uid"]
        said = frozenset((each.role, each.topic_key, each.option_key) for each in positions(decision))
        return decision["status"], said

    def _with_successors(self, decision: Decision) -> Iterator[Decision]:
        """A task that matches a superseded decision is bound by what replaced it."""
        waiting, seen = [decision], {decision["uid"]}
        while waiting:
            each = waiting.pop()
            yield each
            unseen = [uid for uid in each["successors"] if uid not in seen]
            seen.update(unseen)
            waiting += filter(None, map(self._view.decision, unseen))
