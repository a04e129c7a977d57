"""The one way to a verdict: gathers what is on record about an option, and puts it before the judge."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from precedent_cli.core import literals, names, option_facts
from precedent_cli.core.positions import new_row
from precedent_cli.core.questions import topic_key
from precedent_cli.core.stances import Stance, standing
from precedent_cli.core.vocabulary import options_named
from precedent_cli.core.words import words
from precedent_cli.judge.subject import Subject
from precedent_cli.judge.verdicts import Judge, Judgment, joined

if TYPE_CHECKING:
    from precedent_cli.project.kinship import Kinship
    from precedent_cli.project.lending import Lending
    from precedent_cli.project.view import View


def judge(view: View, option: str, topic: str | None = None, kin: Kinship | None = None) -> Judgment:
    return Bench(view, kin or view.kinship()).verdict(option, topic)


class Bench:
    """Gives verdicts for the project at the centre of `kin`, which is the view's own unless `lending` is another's.

    Only the stances that `hears` keeps count. `ecosystem` is that of the act being judged, such as an install.
    """

    def __init__(
        self,
        view: View,
        kin: Kinship,
        *,
        hears: Callable[[list[Stance]], list[Stance]] = list,
        ecosystem: str = "",
        lending: Lending | None = None,
    ) -> None:
        self._view = view
        self._kin = kin
        self._hears = hears
        self._ecosystem = ecosystem
        self._lending = lending
        self._lent: dict[tuple[str, str], bool] = {}
        self.judge = Judge(kin, self._is_lent)

    def verdict(self, option: str, topic: str | None) -> Judgment:
        judgment = self.on_topic(self.subject(option, topic)) if topic else self._on_any_topic(option)
        if judgment.verdict == "clear" and not option_facts.lines_of(option):
            from precedent_cli.core.traces import library_of

            if library := library_of(option):
                judgment = self.verdict(library, topic)
        if forbidding := self.forbidding(option):
            judgment.findings["conflict"] = forbidding + judgment.findings.get("conflict", [])
        return judgment

    def subject(self, option: str, topic: str | None) -> Subject:
        """An option and a topic as they were written, with the user's aliases followed."""
        vocabulary = self._view.vocabulary
        topic_name = vocabulary.name("topic", topic) if topic else ("", "")
        return Subject(vocabulary.name("option", option, topic_name[0]), topic_name)

    def on_topic(self, subject: Subject) -> Judgment:
        of_topic = self.on_topics([subject.topic_key, *subject.question_keys])
        of_option = self.on_record("option", subject.option_key)
        return self.judge.on_topic(subject, of_topic, of_option, lambda choice: self._may_allow(choice, subject))

    def on_topics(self, topic_keys: list[str]) -> list[Stance]:
        """The stances filed under these topics, and those whose option brings one of them."""
        found = []
        for key in dict.fromkeys(filter(None, topic_keys)):
            found += self.on_record("topic", key) + self.on_record("brought", key)
        return found

    def on_record(self, kind: str, key: str) -> list[Stance]:
        return self._hears(self._view.stances(kind, key))

    def forbidding(self, text: str) -> list[Stance]:
        """The decisions here, and the principles, that forbid something that the text holds."""
        found = []
        for record in self._view.forbidding():
            for forbidden in record["forbid"]:
                if literals.holds(text, forbidden):
                    topic = "".join(record["topics"][:1])
                    row = new_row("forbids", (topic_key(topic) if topic else "", topic), (names.key(text), forbidden))
                    project = record.get("project") or ""
                    heading = [standing(record) if project else "principle", *row]
                    found.append(Stance(heading, [record["stamp"], record["uid"], project]))
        return self._hears(found)

    def _on_any_topic(self, option: str) -> Judgment:
        """On each topic that names the option near this project, and on the question that it answers."""
        vocabulary = self._view.vocabulary
        topics: dict[str, str] = {}
        naming = []
        for key in sorted(vocabulary.option_keys(option)):
            naming += Subject((key, option)).naming(self.on_record("option", key))
        for stance in naming:
            was_replaced_here = stance.standing == "superseded" and stance.project in self._kin.depths
            if stance.topic_key and (was_replaced_here or self.judge.counts(stance)):
                topics.setdefault(stance.topic_key, stance.topic)
        judgments = []
        for key, spelling in topics.items() or [("", "")]:
            judgments.append(self.on_topic(Subject(vocabulary.name("option", option, key), (key, spelling))))
        judgment = joined(judgments + self._on_its_questions(option, topics))
        judgment.findings["related"] = naming if judgment.verdict in ("related", "clear") else []
        return judgment

    def _on_its_questions(self, option: str, judged: dict[str, str]) -> list[Judgment]:
        """A package is judged by its main question. A service with several uses diverges only where all are settled.

        Redis beside postgres is more likely a cache than a second database.
        """
        found = []
        for line in options_named(self._view.vocabulary.name("option", option)[1]):
            if line.ecosystem and self._ecosystem and line.ecosystem != self._ecosystem:
                continue
            questions = line.questions[:1] if line.ecosystem else line.questions
            if len(questions) == 1 and topic_key(questions[0]) in judged:
                continue
            judgments = []
            for question in questions:
                judgments.append(self.on_topic(self.subject(option, question)))
                if len(questions) > 1 and judgments[-1].verdict != "divergence":
                    break
            else:
                found += judgments
        return found

    def _is_lent(self, stance: Stance) -> bool:
        if stance.only_for_its_product or self._view.has_ended(stance.uid):
            return False
        asked = (stance.project, stance.option)
        if asked not in self._lent:
            self._lent[asked] = (self._lending or self._view.lending()).may_lend(*asked, self._ecosystem)
        return self._lent[asked]

    def _may_allow(self, choice: Stance, subject: Subject) -> bool:
        """Whether the deciding text names the option, and so may not be against it."""
        inferred = self._view.listed_decision(choice.uid)["inferred"]
        deciding = " ".join(words(inferred["deciding"])) if inferred else ""
        return f" {' '.join(words(subject.option))} " in f" {deciding} "
