"""All that is known of an option, a rival or a topic, short of settling it. `clear` is said only when this is empty."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any

from precedent_cli.core import fold, mentions, names, option_facts, vocabulary
from precedent_cli.core.headlines import WHOLE_RULE_CHARACTERS, rule_of
from precedent_cli.core.positions import new_row
from precedent_cli.core.stances import Stance, standing
from precedent_cli.core.words import sentences, stems, words
from precedent_cli.judge import terms
from precedent_cli.judge.lookup import Bench
from precedent_cli.judge.ranking import Hit, Ranking
from precedent_cli.judge.subject import Subject
from precedent_cli.judge.terms import Term
from precedent_cli.judge.verdicts import Judgment

if TYPE_CHECKING:
    from precedent_cli.project.kinship import Kinship
    from precedent_cli.project.view import View

MOST_READ = 30
MOST_SENTENCE_CHARACTERS = 400

# What each piece of evidence adds to a record's rank.
_BEST_IN_WORDS = 5
_LISTS_THE_OPTION = 3
_ON_THE_TOPIC = 1
_NEARNESS = {"here": 1.2, "inherited": 1.1, "everywhere": 1.0, "comparable": 0.8, "elsewhere": 0.0}
_IN_FORCE = 1

_KINDS_OF_TOOL = Term(["library", "tool", "tooling", "framework", "provider"])  # "SSH" bears on "ssh library"


class Related:
    """Gathers the records that bear on a subject. `sentences` holds, by uid, the words that name its option."""

    def __init__(self, view: View, kin: Kinship, option: str, topic: str | None) -> None:
        self._view = view
        self._kin = kin
        self._bench = Bench(view, kin)
        self._subject = self._bench.subject(option, topic)
        self._stances: dict[str, Stance] = {}  # a record is shown by its first stance
        self._ranks: dict[str, float] = {}
        self.sentences: dict[str, str] = {}

    def add_to(self, judgment: Judgment) -> None:
        """Fills in the judgment's `related` findings, best first."""
        self._add(self._subject.naming(judgment.findings.get("related", [])), _LISTS_THE_OPTION)
        is_open = judgment.verdict in ("related", "clear")
        if is_open:
            self._add(self._on_the_topic(), _ON_THE_TOPIC)
        self._add_by_words()
        if is_open and not self._stances:
            self._add_rivals()
        newest = sorted(self._stances.values(), key=lambda stance: stance.stamp, reverse=True)
        judgment.findings["related"] = sorted(newest, key=self._rank, reverse=True)

    def on_the_topic_alone(self) -> Judgment:
        """What is on record about the topic. What is settled near this project comes first."""
        judgment = Judgment({})
        self.add_to(judgment)
        judgment.findings["related"].sort(key=lambda stance: not self._settles(stance))
        return judgment

    def _settles(self, stance: Stance) -> bool:
        return stance.role in ("chose", "rejected", "regrets") and self._bench.judge.counts(stance)

    def _add(self, stances: list[Stance], worth: float) -> None:
        for stance in stances:
            self._stances.setdefault(stance.uid, stance)
        for uid in {stance.uid for stance in stances}:
            self._ranks[uid] = self._ranks.get(uid, 0) + worth

    def _rank(self, stance: Stance) -> float:
        nearness = _NEARNESS[self._kin.where(stance.project) if stance.project else "everywhere"]
        is_in_force = stance.standing in ("accepted", "departure", "rejected", "regret", "principle")
        return self._ranks[stance.uid] + nearness + _IN_FORCE * is_in_force

    def _on_the_topic(self) -> list[Stance]:
        """A broad topic, such as `queue`, takes in every question that it may mean."""
        subject = self._subject
        if not subject.topic:
            return []
        questions = (subject.questions if subject.option else []) or list(vocabulary.questions_of(subject.topic))
        questions = questions or mentions.questions_in(mentions.split(subject.topic))  # "paging through lists"
        stances = self._bench.on_topics([subject.topic_key, *map(vocabulary.topic_key, questions)])
        return sorted(stances, key=lambda stance: (stance.role not in ("chose", "regrets"), not stance.inferred))

    def _add_by_words(self) -> None:
        asked = _Asked(self._view, self._subject)
        hits = self._near(asked.all_terms())
        for hit, record in hits:
            if hit.uid in self._stances or asked.is_borne_on_by(hit, record):
                self._add([self._mention(record)], _BEST_IN_WORDS * hit.score / hits[0][0].score)
                if asked.name and asked.name in hit.terms:
                    self.sentences[hit.uid] = _sentence_with(asked.name, record)

    def _add_rivals(self) -> None:
        """The records that name something picked instead of the option, on any topic or in their deciding words."""
        question = self._subject.questions[0] if self._subject.is_question else ""
        rivals: list[vocabulary.Option] = []
        for line in option_facts.lines_of(self._subject.option):
            rivals += vocabulary.rivals_of(line, question)
        for key in sorted({rival.key for rival in rivals}):
            on_record = self._bench.on_record("option", key)
            self._add([stance for stance in on_record if names.closeness(stance.option_key, key)], 1)
        any_rival = Term(" ".join(words(rival.name)) for rival in rivals if not rival.is_plain_word)
        for _, record in self._near([any_rival] if any_rival.phrases else []):
            if any_rival.is_in(_deciding(record)):
                self._add([self._mention(record, of_a_rival=True)], 0)

    def _near(self, wanted: list[Term]) -> list[tuple[Hit, Any]]:
        def is_near(project: str) -> bool:
            return project in self._kin.depths or self._kin.is_comparable(project)

        return list(islice(Ranking(self._view, wanted, is_near).records(), MOST_READ))

    def _mention(self, record: Any, *, of_a_rival: bool = False) -> Stance:
        label = fold.label(record)
        row = new_row("mentions", ("", "") if of_a_rival else (self._subject.topic_key, self._subject.topic))
        heading = [standing(record) if label == "Decision" else label.lower(), *row]
        return Stance(heading, [record["stamp"], record["uid"], record.get("project") or ""])


class _Asked:
    """The terms of an option and a topic, and whether a record has enough of them to be worth reading."""

    def __init__(self, view: View, subject: Subject) -> None:
        self.name = terms.whole_name(subject.option, view.vocabulary) if words(subject.option) else None
        is_a_description = " " in subject.option and not option_facts.lines_of(subject.option)
        self._of_option = terms.parse(subject.option, view.vocabulary) if is_a_description else []
        of_topic = terms.parse(subject.topic, view.vocabulary)
        self._of_topic = [term for term in of_topic if not _KINDS_OF_TOOL.is_in(term.phrases[0])] or of_topic
        question = vocabulary.question_of(subject.topic) if subject.topic else ""
        self._question = None
        if question:
            its_words = [word for word in question.split() if question in vocabulary.questions_of(word)]
            self._question = Term(" ".join(words(each)) for each in (*vocabulary.topic_words(question), *its_words))

    def all_terms(self) -> list[Term]:
        return list(filter(None, [self.name, *self._of_option, *self._of_topic, self._question]))

    def is_borne_on_by(self, hit: Hit, record: Any) -> bool:
        """A name counts anywhere in its text. Other words count where it decides, or where most of them are there."""
        if self.name in hit.terms:
            return True
        deciding, title = _deciding(record), " ".join(stems(record["title"] or record["statement"] or ""))
        is_on_the_topic = self._of_topic and all(term.is_in(deciding) for term in self._of_topic)
        if is_on_the_topic or (self._question and self._question.is_in(title)):
            return True
        asked = {tuple(term.phrases): term for term in (*self._of_option, *self._of_topic)}.values()
        held = [term for term in asked if term in hit.terms]
        decided = [term for term in held if term.is_in(deciding)]
        has_most = len(held) >= 2 and 2 * len(held) >= len(asked)
        return len(decided) >= 2 or (has_most and bool(decided or self._of_option))


def _deciding(record: Any) -> str:
    """The stems of a record's title, topics and rule."""
    return " ".join(stems(" ".join([record["title"], *record["topics"], rule_of(record, WHOLE_RULE_CHARACTERS)])))


def _sentence_with(name: Term, record: Any) -> str:
    """The first sentence of a record that holds a name. A long one is cut to the part around it."""
    texts = [record[field] for field in ("statement", "rationale", "despite", "because", "body")]
    texts += [alternative.get("reason") for alternative in record["alternatives"]]
    for sentence in sentences("\n\n".join(filter(None, texts))):
        if name.is_in(" ".join(stems(sentence))):
            if len(sentence) <= MOST_SENTENCE_CHARACTERS:
                return sentence
            chunks = sentence.split()
            at = next((at for at, chunk in enumerate(chunks) if name.is_in(" ".join(stems(chunk)))), 0)
            return f"…{' '.join(chunks[max(at - 20, 0) : at + 20])}…"
    return ""
