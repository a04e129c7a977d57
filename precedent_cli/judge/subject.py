"""What a verdict is asked about, and which stances bear on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core import names, option_facts
from precedent_cli.core.positions import Position
from precedent_cli.core.vocabulary import options_coexist, question_of, questions_of, topic_key

if TYPE_CHECKING:
    from precedent_cli.core.stances import Stance


_HOME_MADE = frozenset(("own", "custom", "manual", "in-house", "hand-written", "hand-rolled"))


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
        if not other_things:
            return found
        return [stance for stance in found if _spelling(stance.option) not in other_things]

    def _look_alikes(self, naming: list[Stance]) -> set[str]:
        """The spellings that some record sets against this one, as in `sys-info` over `sysinfo`."""
        rejected = {}
        for stance in naming:
            if stance.role == "rejected":
                rejected[stance.uid, stance.option_key] = stance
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
        if stance.reach == "unknown" and self.is_question:
            return self._is_a_kind_of(stance.topic)
        return bool(stance.reach)

    def _is_a_kind_of(self, topic: str) -> bool:
        """Whether the option is asked about as a kind of that topic: Netlify for "static hosting", of "hosting"."""
        answered = option_facts.questions_answered(self.option)
        general = question_of(topic)
        if general not in answered:
            return False
        for question in self.questions:
            if question in answered and (question in questions_of(topic) or question.endswith(f" {general}")):
                return True
        return False

    def is_rival(self, choice: Position) -> bool:
        """Whether a choice on this topic was made instead of the option, and not beside it."""
        if not self.shares_topic(choice):
            return False
        if option_facts.are_of_different_ecosystems(self.option, choice.option):
            return False
        if (choice.inferred or choice.reach) and _is_only_a_description(choice, self.option):
            return False
        if self.has_same_topic(choice) and not choice.reach:
            return True
        # Nobody filed the two under one topic, so the table has to vouch for it.
        return bool(self.questions) and not any(map(options_coexist, self.questions))


def _is_only_a_description(choice: Position, option: str) -> bool:
    """Whether a choice such as "a feature flag service" only describes, so that the option may be what it means."""
    said = choice.option.casefold().split()
    if len(said) < 2 or not _HOME_MADE.isdisjoint(said) or option_facts.lines_of(choice.option):
        return False
    if len(said) > 2 and option_facts.ecosystems_of(option):  # a way of working is seldom the rival of a package
        return True
    from precedent_cli.core import mentions

    return question_of(choice.topic) in mentions.questions_in(mentions.split(choice.option))


def _spelling(option: str) -> str:
    return option.casefold().replace("_", "-")
