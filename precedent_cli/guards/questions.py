"""Acts that may be a change of mind: a rival of what was chosen, a return to what was replaced, or a removal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core import names, vocabulary
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import Position, positions
from precedent_cli.guards.objection import Objection, ObjectionKind
from precedent_cli.judge import rivalry

if TYPE_CHECKING:
    from precedent_cli.guards.acts import Act
    from precedent_cli.project.view import View


def questions_about(act: Act, view: View, decisions: list[Decision]) -> list[Objection]:
    """The question to put to the user about an act.

    At most one. `decisions` are those of the view's project and of the projects that contain it.
    """
    choices = _Choices(view, decisions)
    if act.kind == "remove":
        return choices.removal(act)
    if any(choices.allow(name) for name in act.could_be):
        return []
    for name in act.could_be:
        if found := choices.replacement(act, name) or choices.rival(act, name):
            return found
    return []


class _Choices:
    """What the project has chosen, to hold an act against."""

    def __init__(self, view: View, decisions: list[Decision]) -> None:
        self.view = view
        self.by_uid = {decision["uid"]: decision for decision in decisions}
        self.in_force: list[Decision] = []
        for decision in reversed(decisions):
            if decision["status"] == "accepted" and not decision["regretted"]:
                self.in_force.append(decision)
        self.in_force.sort(key=lambda decision: view.depths[decision["project"]])  # the nearest, then the newest
        self.chosen: dict[Position, Decision] = {}
        for decision in self.in_force:
            for choice in positions(decision, "chose"):
                self.chosen[choice] = decision

    def _is_named(self, position: Position, name: str) -> bool:
        """Whether a package is the position's option, or a client of it."""
        client = names.parts(position.option_key)[1]
        for key in self.view.vocabulary.option_keys(name):
            if names.closeness(position.option_key, key) and client in ("", names.parts(key)[1]):
                return True
        return False

    def allow(self, name: str) -> bool:
        """Whether a decision in force chose it, or called it viable."""
        allowed = list(self.chosen)
        for decision in self.in_force:
            allowed += positions(decision, "considered")
        return any(self._is_named(position, name) for position in allowed)

    def removal(self, act: Act) -> list[Objection]:
        """A question, if the act takes the last package of a chosen option out of the project."""
        for choice, decision in self.chosen.items():
            if self._is_named(choice, act.name):
                from precedent_cli.guards.holdings import is_still_used

                if not is_still_used(act, choice.option_key, self.view.lineage[-1].folder):
                    objection = self._objection("removed", act, act.name, decision, choice)
                    objection.option = choice.option
                    return [objection]
        return []

    def replacement(self, act: Act, name: str) -> list[Objection]:
        """A question, if the act goes back to what a superseded decision chose."""
        for old in self.by_uid.values():
            if old["status"] != "superseded":
                continue
            for choice in positions(old, "chose"):
                if self._is_named(choice, name) and (successor := self._successor(old)):
                    objection = Objection.from_decision("replaced", act, name, successor, self.view)
                    objection.option = choice.option
                    objection.instead = [position.option for position in positions(successor, "chose")]
                    return [objection] if objection.instead else []
        return []

    def _successor(self, old: Decision) -> Decision | None:
        """The decision in force at the end of a chain of successors."""
        chain = list(old["successors"])
        for uid in chain:
            decision = self.by_uid.get(uid)
            if decision in self.in_force:
                return decision
            if decision:
                chain += [later for later in decision["successors"] if later not in chain]
        return None

    def rival(self, act: Act, name: str) -> list[Objection]:
        """A question, if the act takes up a second answer to something that is settled."""
        if act.kind == "identifier" or not self.chosen:
            return []
        for option in vocabulary.options_named(name):
            if option.ecosystem and act.ecosystem and option.ecosystem != act.ecosystem:
                continue
            if choice := rivalry.displaced_choice(option, list(self.chosen)):
                objection = self._objection("rival", act, name, self.chosen[choice], choice)
                objection.option = option.name
                objection.instead = [choice.option]
                return [objection]
        return []

    def _objection(self, kind: ObjectionKind, act: Act, name: str, decision: Decision, choice: Position) -> Objection:
        objection = Objection.from_decision(kind, act, name, decision, self.view)
        objection.topic = choice.topic
        if choice.inferred:
            objection.read_from = decision["title"]
        return objection
