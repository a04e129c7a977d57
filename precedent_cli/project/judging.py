"""Gathers what is on record about an option, and puts it before the judge."""

from __future__ import annotations

from precedent_cli.core import names
from precedent_cli.core.index_text import deciding_text, words
from precedent_cli.core.verdicts.judge import ACROSS_TOPICS, Judge
from precedent_cli.core.verdicts.subject import Subject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Protocol

    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.model import Decision
    from precedent_cli.core.verdicts.judge import Judgment
    from precedent_cli.core.verdicts.kinship import Kinship
    from precedent_cli.core.verdicts.stances import Stance
    from precedent_cli.project.lending import Lending

    class Records(Protocol):
        """What this module needs of a `View`."""

        vocabulary: Vocabulary

        def stances(self, kind: str, key: str) -> list[Stance]: ...
        def listed_decision(self, uid: str) -> Decision: ...
        def may_lend(self, lender: str, option: str, ecosystem: str = "") -> bool: ...
        def lending(self) -> Lending: ...


def subject_of(vocabulary: Vocabulary, option: str, topic: str | None) -> Subject:
    """An option and a topic as they were written, with the user's aliases followed."""
    topic_name = vocabulary.name("topic", topic) if topic else ("", "")
    return Subject(vocabulary.name("option", option, topic_name[0]), topic_name)


class StanceLookup:
    """Looks up the stances on an option, and gets the verdict on them.

    The decisions in `ignoring` are left out. `ecosystem` is that of the act being judged, if any.
    """

    def __init__(self, records: Records, kin: Kinship, ignoring: Collection[str] = (), ecosystem: str = "") -> None:
        self._records = records
        self._ignoring = ignoring
        self._ecosystem = ecosystem
        self._lent: dict[tuple[str, str], bool] = {}
        self.judge = Judge(kin, self._is_lent)

    def verdict(self, option: str, topic: str | None) -> Judgment:
        if topic is None:
            return self._on_any_topic(option)
        subject = subject_of(self._records.vocabulary, option, topic)

        def leaves_open(choice: Stance) -> bool:
            return self._may_allow(self._records.listed_decision(choice.uid), subject)

        of_topic = self.on_topics([subject.topic_key, *subject.question_keys])
        return self.judge.on_topic(subject, of_topic, self.on_record("option", subject.option_key), leaves_open)

    def on_topics(self, topic_keys: list[str]) -> list[Stance]:
        """The stances filed under these topics, and those whose option brings one of them."""
        found = []
        for key in dict.fromkeys(topic_keys):
            found += self.on_record("topic", key) + self.on_record("brought", key)
        return found

    def on_record(self, kind: str, key: str) -> list[Stance]:
        stances = self._records.stances(kind, key)
        if self._ignoring:
            return [stance for stance in stances if stance.uid not in self._ignoring]
        return stances

    def _on_any_topic(self, option: str) -> Judgment:
        vocabulary = self._records.vocabulary
        judgments = []
        for key in sorted(vocabulary.option_keys(option)):
            said = self.on_record("option", key)
            if vocabulary.aliases:  # an alias may hold on one topic only
                said = [stance for stance in said if vocabulary.key("option", option, stance.topic_key) == key]
            judgments.append(self.judge.on_any_topic(Subject((key, option)), said))
        return min(judgments, key=lambda judgment: ACROSS_TOPICS.index(judgment.verdict))

    def _is_lent(self, stance: Stance) -> bool:
        if stance.uid in self._records.lending().dropped:
            return False
        asked = (stance.project, stance.option)
        if asked not in self._lent:
            self._lent[asked] = self._records.may_lend(stance.project, stance.option, self._ecosystem)
        return self._lent[asked]

    def _may_allow(self, decision: Decision, subject: Subject) -> bool:
        """Whether the deciding text names the option, other than to compare its choice with it."""
        inferred = decision["inferred"]
        for name in inferred["passed_over"] if inferred else []:
            if names.closeness(names.key(name), subject.option_key):
                return False
        deciding = " ".join(words(deciding_text(decision)))
        return f" {' '.join(words(subject.option))} " in f" {deciding} "
