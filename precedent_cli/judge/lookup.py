"""Gathers what is on record about an option, and puts it before the judge."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.core import names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.index_text import deciding_text
from precedent_cli.core.model import Decision
from precedent_cli.core.words import words
from precedent_cli.judge.subject import Subject
from precedent_cli.judge.verdicts import ACROSS_TOPICS, Judge, Judgment

if TYPE_CHECKING:
    from precedent_cli.core.stances import Stance
    from precedent_cli.project.kinship import Kinship
    from precedent_cli.project.view import View


def judge(
    view: View,
    option: str,
    topic: str | None = None,
    kin: Kinship | None = None,
    ignoring: Collection[str] = (),
    *,
    ecosystem: str = "",
) -> Judgment:
    """The verdict on an option, as if the decisions in `ignoring` were not there.

    `ecosystem` is that of the act being judged, such as an install or an import.
    """
    return StanceLookup(view, kin or view.kinship(), ignoring, ecosystem).verdict(option, topic)


def subject_of(vocabulary: Vocabulary, option: str, topic: str | None) -> Subject:
    """An option and a topic as they were written, with the user's aliases followed."""
    topic_name = vocabulary.name("topic", topic) if topic else ("", "")
    return Subject(vocabulary.name("option", option, topic_name[0]), topic_name)


class StanceLookup:
    """Looks up the stances on an option, and gets the verdict on them.

    The decisions in `ignoring` are left out. `ecosystem` is that of the act being judged, if any.
    """

    def __init__(self, view: View, kin: Kinship, ignoring: Collection[str] = (), ecosystem: str = "") -> None:
        self._view = view
        self._ignoring = ignoring
        self._ecosystem = ecosystem
        self._lent: dict[tuple[str, str], bool] = {}
        self.judge = Judge(kin, self._is_lent)

    def verdict(self, option: str, topic: str | None) -> Judgment:
        if topic is None:
            return self._on_any_topic(option)
        subject = subject_of(self._view.vocabulary, option, topic)

        def leaves_open(choice: Stance) -> bool:
            return self._may_allow(self._view.listed_decision(choice.uid), subject)

        of_topic = self.on_topics([subject.topic_key, *subject.question_keys])
        return self.judge.on_topic(subject, of_topic, self.on_record("option", subject.option_key), leaves_open)

    def on_topics(self, topic_keys: list[str]) -> list[Stance]:
        """The stances filed under these topics, and those whose option brings one of them."""
        found = []
        for key in dict.fromkeys(topic_keys):
            found += self.on_record("topic", key) + self.on_record("brought", key)
        return found

    def on_record(self, kind: str, key: str) -> list[Stance]:
        stances = self._view.stances(kind, key)
        if self._ignoring:
            return [stance for stance in stances if stance.uid not in self._ignoring]
        return stances

    def _on_any_topic(self, option: str) -> Judgment:
        vocabulary = self._view.vocabulary
        judgments = []
        for key in sorted(vocabulary.option_keys(option)):
            said = self.on_record("option", key)
            if vocabulary.aliases:  # an alias may hold on one topic only
                said = [stance for stance in said if vocabulary.key("option", option, stance.topic_key) == key]
            judgments.append(self.judge.on_any_topic(Subject((key, option)), said))
        return min(judgments, key=lambda judgment: ACROSS_TOPICS.index(judgment.verdict))

    def _is_lent(self, stance: Stance) -> bool:
        if stance.only_for_its_product or self._view.gate.real(stance.uid) in self._view.lending().dropped:
            return False
        asked = (stance.project, stance.option)
        if asked not in self._lent:
            self._lent[asked] = self._view.may_lend(stance.project, stance.option, self._ecosystem)
        return self._lent[asked]

    def _may_allow(self, decision: Decision, subject: Subject) -> bool:
        """Whether the deciding text names the option, other than to compare its choice with it."""
        inferred = decision["inferred"]
        for name in inferred["passed_over"] if inferred else []:
            if names.closeness(names.key(name), subject.option_key):
                return False
        deciding = " ".join(words(deciding_text(decision)))
        return f" {' '.join(words(subject.option))} " in f" {deciding} "
