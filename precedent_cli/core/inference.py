"""What a record with no card says beyond doubt: its deciding sentences, and the sides that they take on known names."""

import re
from collections.abc import Mapping
from typing import Any

from precedent_cli.core import mentions, names, vocabulary, words
from precedent_cli.core.mentions import Mention
from precedent_cli.core.model import Inferred
from precedent_cli.core.sides import plain, read_sides

MOST_SENTENCES = 12
SENTENCES_THAT_CHOOSE = 3  # later ones tell how the choice is carried out
STATEMENT_CHARACTERS = 400

_DECIDES = re.compile(r"\b(?:we|will|shall|must|should|decided|chose|chosen)\b|^(?:use|adopt|keep|do not)\b", re.I)
_BINDS = re.compile(r"\b(?:must|never|always|shall|only|do not|don't|may not|will not|required)\b", re.IGNORECASE)
_UNDONE = re.compile(
    r"never (?:been |actually )?(?:built|implemented|shipped|adopted|carried out)"
    r"|(?:was|has been) (?:later |since )?(?:reverted|rolled back|abandoned)|was not (?:built|implemented)"
)
_A_LATER_NOTE = re.compile(
    r"\W*(?:update|amend|addend|postscript|note|status|accepted|implementation|\d{4}-|this )", re.I
)
_END_OF_A_PURPOSE = re.compile(r" (?:for|in|on|of|with|to|while|because|instead|rather|over|across) ")
_ABOUT_A_NAME = re.compile(r"(?:(?:use|using|adopt|keep|an?|the) )*", re.IGNORECASE)


def infer(decision: Mapping[str, Any]) -> Inferred:
    """Reads a decision's title, statement and listed options. A name whose side is unclear is left out."""
    title = plain(decision["title"])
    listed_chose, listed_rejected = decision.get("chose") or [], decision.get("rejected") or []
    sentences = deciding_sentences(decision.get("statement") or "")
    undone = _note_that_it_was_undone(decision.get("body") or "")

    reading = _Reading(title)
    if decision.get("status") == "rejected":  # its text may say what is kept instead
        reading.read(title)
    elif not undone:
        reading.read_labels(listed_chose, listed_rejected)
        for sentence in sentences[:SENTENCES_THAT_CHOOSE]:
            reading.read(sentence)
            if ": " in sentence:  # the items of a list mean what its lead says
                break
        reading.read(title, may_choose=not listed_chose)
    topics_of = reading.topics_of_each()
    of_the_title = [question] if (question := vocabulary.question_of(title)) else []
    main_topics = next((topics_of[name] for name in reading.chose if topics_of[name]), of_the_title)
    for label in listed_chose + listed_rejected:
        topics_of.setdefault(label, main_topics)
    topics = [*of_the_title, *(topic for name in reading.chose or reading.rejected for topic in topics_of[name])]

    already_listed = set(map(names.key, listed_chose + listed_rejected))
    chose = [name for name in reading.chose if names.key(name) not in already_listed]
    rejected = [name for name in reading.rejected if names.key(name) not in already_listed]
    if not all(label.casefold() in "".join(sentences[:1]).casefold() for label in listed_chose):
        sentences.insert(0, f"Chosen option: {'; '.join(listed_chose)}.")
    return {
        "topics": list(dict.fromkeys(topics)),
        "chose": chose,
        "rejected": rejected,
        "topics_of": topics_of,
        "sentences": {name: reading.sentence_of[name] for name in chose + rejected},
        "statement": " ".join([*undone, _statement(sentences)]).strip(),
        "deciding": "\n".join([title, *undone, *sentences]),
    }


def deciding_sentences(statement: str) -> list[str]:
    """The whole sentences of a statement, without the numbers of a list that was run together."""
    return [each for each in words.sentences(statement) if re.search(r"[^\W\d]{2}", each)][:MOST_SENTENCES]


def _statement(sentences: list[str]) -> str:
    """The opening sentence, the first that decides, and as many of those that bind as there is room for."""
    decides = next(filter(_DECIDES.search, sentences[:SENTENCES_THAT_CHOOSE]), None)
    said = "".join(sentences[:1])
    for sentence in sentences[1:]:
        binds = _BINDS.search(sentence) or said.endswith(":")
        if sentence == decides or (binds and len(said) + len(sentence) < STATEMENT_CHARACTERS):
            said += f" {sentence}"
    return said


def _note_that_it_was_undone(body: str) -> list[str]:
    """The sentence, if any, in which a record owns that what it decided was never built, or was taken back."""
    if not _UNDONE.search(body):
        return []
    sentences = words.sentences(body)
    for at, sentence in enumerate(sentences):
        if _UNDONE.search(sentence) and any(map(_A_LATER_NOTE.match, sentences[max(at - 1, 0) : at + 1])):
            return [plain(sentence)]
    return []


class _Reading:
    """The known names that a record takes a side on. What is read first stands: its list, its text, then its title."""

    def __init__(self, title: str) -> None:
        self.chose: dict[str, Mention] = {}
        self.rejected: dict[str, Mention] = {}
        self.sentence_of: dict[str, str] = {}
        self._title = title
        self._listed_losers: set[str] = set()

    def read_labels(self, chose: list[str], rejected: list[str]) -> None:
        """A listed option such as "OpenSearch as a managed service" stands for the name that it opens with."""
        for label in chose:
            for name in read_sides(f"Use {_ABOUT_A_NAME.sub('', label, count=1)}").chose or read_sides(label).chose:
                self._add(self.chose, name, label)
        in_the_choice = {name.name for label in chose for name in mentions.options_in(mentions.split(label))}
        for label in rejected:
            opening = mentions.split(_ABOUT_A_NAME.sub("", label, count=1))
            loser = mentions.option_at(opening, 0) if opening else None
            if loser and loser.name not in in_the_choice:
                self._listed_losers.add(names.key(loser.name))
                if self._rivals_chosen(loser):
                    self._add(self.rejected, loser, label)

    def read(self, sentence: str, *, may_choose: bool = True) -> None:
        sides = read_sides(sentence)
        is_title = sentence is self._title
        if is_title and any(self._is_overruled(name) for name in sides.chose):
            return
        for name in sides.chose:
            if may_choose and names.key(name.name) not in self._listed_losers:
                self._add(self.chose, name, sentence)
        for name in sides.rejected:
            self._add(self.rejected, name, sentence)

    def topics_of_each(self) -> dict[str, list[str]]:
        """What lost is rejected on the topic of what won: S3 as a place to deploy, and not as storage."""
        topics = {text: self._topics(name) for text, name in self.chose.items()}
        for text, name in self.rejected.items():
            winners = self._rivals_chosen(name)
            topics[text] = list(dict.fromkeys(topic for each in winners for topic in topics[each])) or self._topics(
                name
            )
        return topics

    def _add(self, side: dict[str, Mention], name: Mention, sentence: str) -> None:
        key = names.key(name.name)
        if self._is_short_for_the_title(name):
            return
        if not any(names.closeness(key, names.key(known)) for known in self.sentence_of):
            side[name.name] = name
            self.sentence_of[name.name] = sentence

    def _is_short_for_the_title(self, name: Mention) -> bool:
        """Under the title "Use OWASP ZAP", a bare "ZAP" is not the logger of that name."""
        ending = f" {name.written.casefold()}"
        if ending not in self._title.casefold():
            return False
        in_the_title = mentions.options_in(mentions.split(self._title))
        return any(each.written.casefold().endswith(ending) and each.options != name.options for each in in_the_title)

    def _rivals_chosen(self, name: Mention) -> list[str]:
        return [text for text, winner in self.chose.items() if winner.is_rival_of(name)]

    def _is_overruled(self, name: Mention) -> bool:
        """A title may be that of the proposal, which the text then turns down."""
        return bool(self._rivals_chosen(name)) or names.key(name.name) in map(names.key, self.rejected)

    def _topics(self, name: Mention) -> list[str]:
        """Of the questions that a name answers, those that the record speaks of or weighs a rival on."""
        answered = name.questions
        is_versatile = len(answered) > 1 or all(option.ecosystem for option in name.options)
        stated = _purposes(name, self.sentence_of[name.name]) + _purposes(name, self._title) if is_versatile else []
        if len(answered) == 1 or stated:
            return list(dict.fromkeys(stated + answered if len(answered) == 1 else stated))
        said = mentions.split(f"{self.sentence_of[name.name]}; {self._title}")
        exact, broad = mentions.questions_in(said), mentions.questions_in(said, broadly=True)
        contested = {question for loser in self.rejected.values() if loser is not name for question in loser.questions}
        for wanted in (exact, broad, contested):
            if fitting := [question for question in answered if question in wanted]:
                return fitting if wanted is exact else fitting[:1]
        has_another_use = any(word.lower in ("for", "as") for word in said)
        return [] if has_another_use else answered[:1]


def _purposes(name: Mention, sentence: str) -> list[str]:
    """The questions that a name is expressly chosen for, as in "Bun as the package manager and test runner"."""
    for lead in re.finditer(r" (?:for|as) (?=([\w ,-]+))", sentence):
        before = mentions.split(sentence[: lead.start()])
        if any(each.end == len(before) and each.options == name.options for each in mentions.options_in(before)):
            first_clause = _END_OF_A_PURPOSE.split(lead[1].casefold())[0]
            phrases = [re.sub(r"^(?:the|an?|our) ", "", phrase) for phrase in re.split(r",? and |, ", first_clause)]
            return [vocabulary.question_of(phrase) for phrase in phrases if _may_answer(name, phrase)]
    return []


def _may_answer(name: Mention, purpose: str) -> bool:
    """Whether a purpose is a question that such a thing can answer. FastAPI "for the API" settles no API style."""
    question = vocabulary.question_of(purpose)
    if not question or not set(vocabulary.questions_of(purpose)).isdisjoint(name.questions):
        return bool(question)
    ecosystems = {option.ecosystem for option in name.options}
    return any(answer.ecosystem in ecosystems or answer.commands for answer in vocabulary.options_for(question))
