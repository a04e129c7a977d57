"""What a verdict is asked about, and which stances bear on it."""

from __future__ import annotations

from precedent_cli.core import names, option_facts
from precedent_cli.core.vocabulary import options_coexist, question_of, questions_of, topic_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.positions import Position
    from precedent_cli.core.verdicts.stances import Stance


class Subject:
    """An option on a topic. Each is given as a key and a spelling, and the topic may be empty."""

    def __init__(self, option: tuple[str, str], topic: tuple[str, str] = ("", "")) -> None:
        self.option_key, self.option = option
        self.topic_key, self.topic = topic
        self.is_question = bool(self.topic and question_of(self.topic))
        self.questions = option_facts.questions_meant(self.topic, self.option) if self.topic else []
        self.question_keys = [topic_key(question) for question in self.questions]

    def naming(self, stances: list[Stance]) -> list[Stance]:
        """The stances that name the option."""
        keys = {stance.option_key for stance in stances}
        matching = {key for key in keys if names.closeness(key, self.option_key)}
        found = [stance for stance in stances if stance.option_key in matching]
        other_things = self._look_alikes(found)
        return [stance for stance in found if _spelling(stance.option) not in other_things] if other_things else found

    def _look_alikes(self, naming: list[Stance]) -> set[str]:
        """The spellings that some record sets against this one, as in `sys-info` over `sysinfo`."""
        rejected = {(stance.uid, stance.option_key): stance for stance in naming if stance.role == "rejected"}
        own = _spelling(self.option)
        found = set()
        for stance in naming:
            if stance.role != "rejected" and (rival := rejected.get((stance.uid, stance.option_key))):
                pair = {_spelling(stance.option), _spelling(rival.option)}
                if own in pair:
                    found |= pair - {own}
        return found

    def has_same_topic(self, stance: Position) -> bool:
        return bool(self.topic_key) and stance.topic_key == self.topic_key

    def shares_topic(self, stance: Position) -> bool:
        """Whether the stance is on this topic, or on the question that an option brought."""
        return self.has_same_topic(stance) or stance.question in self.question_keys

    def is_reached_by(self, stance: Position) -> bool:
        """Whether a stance of a record with no topic counts here."""
        return stance.reach == "any" or (stance.reach == "unknown" and not self.is_question)

    def is_rival(self, choice: Position) -> bool:
        """Whether a choice on this topic was made instead of the option, and not beside it."""
        if not self.shares_topic(choice):
            return False
        if option_facts.are_of_different_ecosystems(self.option, choice.option):
            return False
        if not self.has_same_topic(choice) or choice.reach:
            # Nobody filed the two under one topic, so the table has to vouch for it.
            is_asked_by_name = bool(choice.reach and questions_of(self.topic))
            may_stand_beside_it = any(map(options_coexist, self.questions)) and not is_asked_by_name
            if not self.questions or may_stand_beside_it:
                return False
            return not self._answers_another_question(choice)
        is_broad = len(questions_of(self.topic)) > 1  # under `testing`, playwright stands beside pytest
        return not (is_broad and self._answers_another_question(choice))

    def _answers_another_question(self, choice: Position) -> bool:
        has_question = bool(choice.brought or question_of(choice.topic))
        return bool(self.questions) and has_question and choice.question not in self.question_keys


def _spelling(option: str) -> str:
    return option.casefold().replace("_", "-")
