"""What binds a task: the ranked decisions that are in force near this project, and what follows from them."""

from __future__ import annotations

from precedent_cli.core.positions import positions
from precedent_cli.core.verdicts.stances import IN_FORCE, standing
from precedent_cli.features.search.ranking import LEAST_SHARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from precedent_cli.core.model import Decision
    from precedent_cli.core.verdicts.kinship import Kinship
    from precedent_cli.features.search.ranking import Ranking
    from precedent_cli.project.view import View

# What this project settled outranks a like match in a comparable one.
COMPARABLE_WEIGHT = 0.7

_OWN = (*IN_FORCE, "rejected", "observed")
_LENT = ("accepted", "rejected")


class Selection:
    """`picks` is best first. `passed_over` counts matches that are not in force, or not near."""

    def __init__(self, view: View, ranking: Ranking, kin: Kinship, limit: int) -> None:
        self._view = view
        self._kin = kin
        self.passed_over = 0
        self.least = 0.0
        found: dict[object, tuple[float, Decision]] = {}
        for score, match in ranking.decisions():
            if score < self.least or (len(found) > limit and sum(w >= score for w, _ in found.values()) > limit):
                break
            live = [decision for decision in self._with_successors(match) if self._weight(decision)]
            self.passed_over += not live
            for decision in live:
                weighed = score * self._weight(decision)
                found.setdefault(self._identity(decision), (weighed, decision))
                self.least = max(self.least, weighed * LEAST_SHARE)
        kept = sorted((pick for pick in found.values() if pick[0] >= self.least), key=lambda pick: -pick[0])
        self.picks = [decision for _, decision in kept[:limit]]
        self.more = len(kept) > limit

    def _weight(self, decision: Decision) -> float:
        if decision["project"] in self._kin.depths:
            return standing(decision) in _OWN
        is_precedent = standing(decision) in _LENT and decision["project"] in self._kin.comparable
        return COMPARABLE_WEIGHT * (is_precedent and self._view.lending().may_lend_decision(decision))

    def _identity(self, decision: Decision) -> object:
        """Comparable projects that took the very same position are shown once."""
        said = frozenset((each.role, each.topic_key, each.option_key) for each in positions(decision))
        is_lent = decision["project"] not in self._kin.depths and decision["chose"] and decision["topics"]
        return (decision["status"], said) if is_lent else decision["uid"]

    def _with_successors(self, decision: Decision) -> Iterator[Decision]:
        """A task that matches a superseded decision is bound by what replaced it."""
        waiting, seen = [decision], {decision["uid"]}
        while waiting:
            each = waiting.pop()
            yield each
            unseen = [uid for uid in each["successors"] if uid not in seen]
            seen.update(unseen)
            waiting += filter(None, map(self._view.decision, unseen))
