"""All that is known of an option, a rival or a topic, short of settling it. `clear` is said only when this is empty."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core import names, option_facts, vocabulary
from precedent_cli.core.model import PositionRow
from precedent_cli.core.positions import new_row
from precedent_cli.core.stances import Stance
from precedent_cli.judge.lookup import StanceLookup, subject_of
from precedent_cli.judge.text_search import MOST_WORDS, Mention, TextSearch
from precedent_cli.judge.verdicts import Judgment

if TYPE_CHECKING:
    from precedent_cli.judge.subject import Subject
    from precedent_cli.project.kinship import Kinship
    from precedent_cli.project.view import View


# What each piece of evidence adds to a record's rank. The best for the option and the best for the topic count.
_LISTS_THE_OPTION = 5
_OPTION_IN_DECIDING_TEXT = 4
_OPTION_IN_TEXT = 3
_NAMES_A_RIVAL = 1
_ON_THE_TOPIC = 2.5
_TOPIC_IN_DECIDING_TEXT = 1.5
_NEARNESS = {"here": 1.2, "inherited": 1.1, "everywhere": 1.0, "comparable": 0.8, "elsewhere": 0.0}
_IN_FORCE = 1


class _Lead:
    """One record that bears on the question, with the stance and the sentence that best show how."""

    def __init__(self, stance: Stance) -> None:
        self.stance = stance
        self.sentence = ""
        self.for_option = 0.0
        self.for_topic = 0.0


class _Leads:
    def __init__(self, kin: Kinship) -> None:
        self._kin = kin
        self.by_uid: dict[str, _Lead] = {}

    def add(self, stance: Stance, *, for_option: float = 0, for_topic: float = 0, sentence: str = "") -> None:
        """Adds a stance. Add the strongest evidence first: a record is shown by its first stance."""
        if stance.uid not in self.by_uid:
            self.by_uid[stance.uid] = _Lead(stance)
            self.by_uid[stance.uid].sentence = sentence
        lead = self.by_uid[stance.uid]
        lead.for_option = max(lead.for_option, for_option)
        lead.for_topic = max(lead.for_topic, for_topic)

    def best_first(self) -> list[Stance]:
        newest = sorted(self.by_uid.values(), key=lambda lead: lead.stance.stamp, reverse=True)
        return [lead.stance for lead in sorted(newest, key=self._rank, reverse=True)]

    def sentences(self) -> dict[str, str]:
        return {uid: lead.sentence for uid, lead in self.by_uid.items() if lead.sentence}

    def _rank(self, lead: _Lead) -> float:
        stance = lead.stance
        nearness = _NEARNESS[self._kin.where(stance.project) if stance.project else "everywhere"]
        is_in_force = stance.standing in ("accepted", "departure", "rejected", "regret", "principle")
        return lead.for_option + lead.for_topic + nearness + _IN_FORCE * is_in_force


def add_to(judgment: Judgment, view: View, option: str, topic: str | None, kin: Kinship) -> dict[str, str]:
    """Fills in the judgment's `related` findings, best first. Returns the sentence to quote for each uid."""
    subject = subject_of(view.vocabulary, option, topic)
    lookup, search, leads = StanceLookup(view, kin), TextSearch(view, kin), _Leads(kin)
    known = judgment.findings.get("related", [])
    if topic:
        known = subject.naming(known)
    for stance in known:
        leads.add(stance, for_option=_LISTS_THE_OPTION)
    for mention in search.option(option):
        strength = _OPTION_IN_DECIDING_TEXT if mention.is_deciding else _OPTION_IN_TEXT
        row = new_row("mentions", ("", ""), (subject.option_key, subject.option))
        leads.add(_as_stance(mention, row), for_option=strength, sentence=mention.sentence)
    if judgment.verdict in ("related", "clear"):
        if topic:
            _add_topic(leads, lookup, search, subject)
        if not leads.by_uid:
            _add_rivals(leads, lookup, search, subject)
    if leads.by_uid:
        judgment.findings["related"] = leads.best_first()
        if judgment.verdict == "clear":
            judgment.verdict = "related"
    return leads.sentences()


def on_topic(view: View, topic: str, kin: Kinship) -> tuple[Judgment, dict[str, str]]:
    """What is on record about a topic. What is settled near this project comes first."""
    subject = subject_of(view.vocabulary, "", topic)
    lookup, leads = StanceLookup(view, kin), _Leads(kin)
    _add_topic(leads, lookup, TextSearch(view, kin), subject)
    settled: list[Stance] = []
    others: list[Stance] = []
    for stance in leads.best_first():
        is_settled = stance.role in ("chose", "rejected", "regrets") and lookup.judge.counts(stance)
        if is_settled:
            settled.append(stance)
        else:
            others.append(stance)
    return Judgment("related" if leads.by_uid else "clear", {"related": settled + others}, set()), leads.sentences()


def _add_topic(leads: _Leads, lookup: StanceLookup, search: TextSearch, subject: Subject) -> None:
    """A broad topic, such as `queue`, takes in every question that it may mean."""
    questions = subject.questions if subject.option else []
    questions = questions or list(vocabulary.questions_of(subject.topic))
    if not questions:  # "paging through lists" names a question without being one
        from precedent_cli.core import mentions

        questions = mentions.questions_in(mentions.split(subject.topic)[:MOST_WORDS])
    stances = lookup.on_topics([subject.topic_key, *map(vocabulary.topic_key, questions)])
    for stance in sorted(stances, key=lambda stance: (stance.role not in ("chose", "regrets"), not stance.inferred)):
        leads.add(stance, for_topic=_ON_THE_TOPIC)
    for mention in search.topic(subject.topic):
        row = new_row("mentions", (subject.topic_key, subject.topic))
        leads.add(_as_stance(mention, row), for_topic=_TOPIC_IN_DECIDING_TEXT, sentence=mention.sentence)


def _add_rivals(leads: _Leads, lookup: StanceLookup, search: TextSearch, subject: Subject) -> None:
    """The records that name something picked instead of the option, on any topic or in their deciding words."""
    question = subject.questions[0] if subject.is_question else ""
    rivals: list[vocabulary.Option] = []
    for line in option_facts.lines_of(subject.option):
        rivals += vocabulary.rivals_of(line, question)
    for key in sorted({rival.key for rival in rivals}):
        for stance in lookup.on_record("option", key):
            if names.closeness(stance.option_key, key):
                leads.add(stance, for_option=_NAMES_A_RIVAL)
    rival_names = [rival.name for rival in rivals if not rival.is_plain_word]
    for mention in search.rivals(rival_names):
        leads.add(_as_stance(mention, new_row("mentions", ("", ""))), sentence=mention.sentence)


def _as_stance(mention: Mention, row: PositionRow) -> Stance:
    return Stance([mention.standing, *row], [mention.stamp, mention.uid, mention.project])
