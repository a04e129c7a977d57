"""Works out the words by which a sentence may point at a record: its options' names, its question and its title."""

from __future__ import annotations

import os

from precedent_cli.core import mentions, names, option_facts, questions, vocabulary
from precedent_cli.core.index_text import words
from precedent_cli.features.reopening.index import MOST_NAME_WORDS
from precedent_cli.features.search.spellings import written_spellings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.features.reopening.index import NameCue, Side

_DATA = os.path.dirname(questions.TABLE)
EVERYDAY_WEIGHT = 0.5


def _rows(file_name: str) -> list[str]:
    with open(os.path.join(_DATA, file_name), encoding="utf-8") as file:
        return [row for row in file.read().splitlines() if row and not row.startswith("#")]


def _stems_of(phrase: str) -> list[str]:
    return [questions.stem(word) for word in words(phrase)]


class Cues:
    """Reads the tables once, and remembers what it found for each name."""

    def __init__(self, aliases: Vocabulary) -> None:
        self._aliases = aliases
        self._spellings: dict[str, list[str]] = {}
        self._topics: dict[str, list[list[str]]] = {}
        listed: dict[str, list[str]] = {"empty": [], "everyday": [], "routine": []}
        for row in _rows("everyday_words.txt"):
            kind, _, text = row.partition(": ")
            listed[kind] += text.split()
        self._empty = set(map(questions.stem, listed["empty"]))
        self._everyday = set(map(questions.stem, listed["everyday"]))
        self._routine = set(map(questions.stem, listed["routine"]))
        self._common_words = {*listed["empty"], *listed["everyday"]}
        self._tasks: dict[str, list[str]] = {}
        for row in _rows("tasks.txt"):
            raised, _, phrases = row.partition(" | ")
            for question in raised.split(", "):
                self._tasks.setdefault(question, []).extend(phrases.split(", "))

    def stems(self, text: str) -> list[str]:
        """The stems of the words that say something, each once."""
        found = dict.fromkeys(questions.stem(word) for word in words(text) if len(word) > 1 and not word.isdigit())
        return [stem for stem in found if stem not in self._empty]

    def weights(self, text: str) -> dict[str, float]:
        return {stem: EVERYDAY_WEIGHT if stem in self._everyday else 1.0 for stem in self.stems(text)}

    def is_a_name(self, option: str) -> bool:
        """As against a description, such as "one topic for each event type"."""
        count = len(option.split())
        is_capitalised = count <= 3 and not any(word[0].islower() for word in option.split())
        return count == 1 or is_capitalised or bool(vocabulary.options_named(option))

    def questions_in(self, title: str) -> list[str]:
        """The questions that a title names in their own words. Stems would read "local" as localization."""
        text = f" {' '.join(word.removesuffix('s') for word in words(title))} "
        found = []
        for question in mentions.questions_in(mentions.split(title)):
            for phrase in vocabulary.topic_words(question):
                if f" {' '.join(word.removesuffix('s') for word in words(phrase))} " in text:
                    found.append(question)
        return list(dict.fromkeys(found))

    def names_in(self, phrase: str) -> list[str]:
        """The known options that a description holds."""
        found = mentions.options_in(mentions.split(phrase))
        return [mention.name for mention in found if not self._is_common(mention.name)]

    def of_name(self, option: str, side: Side, topics: list[str]) -> dict[str, NameCue]:
        """A cue for each spelling of an option. `topics` are those on which the record speaks of it."""
        other_uses = []
        if topics and side != "chosen":
            for question in option_facts.questions_answered(option):
                if question not in topics:
                    other_uses += self.topics(question)
        found: dict[str, NameCue] = {}
        for spelling in self._spellings_of(option):
            is_plain = side != "against" and vocabulary.is_plain_word(spelling)
            found["".join(words(spelling))] = {
                "option": option,
                "side": side,
                "is_ambiguous": is_plain or self._is_common(spelling),
                "needs_topic": False,
                "is_in_use": False,
                "word_count": len(words(spelling)),
                "other_uses": other_uses,
            }
        return found

    def topics(self, topic: str) -> list[list[str]]:
        """The stems of each way to name a topic."""
        if topic not in self._topics:
            question = vocabulary.question_of(topic)
            phrases = [topic, *vocabulary.topic_words(question)] if question else [topic]
            found = dict.fromkeys(tuple(_stems_of(phrase)) for phrase in phrases)
            self._topics[topic] = [list(stems) for stems in found if not self._empty.issuperset(stems)]
        return self._topics[topic]

    def wanted(self, topic: str) -> list[list[str]]:
        """The stems of the things that raise a question when someone asks for one: a cache, a scheduled job."""
        things = [phrase.removeprefix("add ") for phrase in self._tasks.get(topic, []) if phrase.startswith("add ")]
        found = self.topics(topic) + [_stems_of(thing) for thing in things]
        return [stems for stems in found if not self._routine.issuperset(stems)]

    def tasks(self, question: str) -> list[list[str]]:
        """The stems of each other way to ask for work that raises a question."""
        return [_stems_of(phrase) for phrase in self._tasks.get(question, []) if not phrase.startswith("add ")]

    def topic_stems(self, topics: list[str]) -> list[str]:
        """The stems, any one of which shows that a sentence is on these topics."""
        found = []
        for topic in topics:
            found += self.stems(topic)
            found += [stems[0] for stems in self.topics(topic) if len(stems) == 1]
        return list(dict.fromkeys(found))

    def _is_common(self, spelling: str) -> bool:
        """Whether people who talk about code use these words without meaning an option."""
        said = spelling.lower().split()
        if len(said) > 1:
            return all(questions.stem(word) in self._empty for word in said)
        word = said[0]
        if (word.isalpha() and len(word) == 1) or word in self._common_words or word.isdigit():
            return True
        if vocabulary.options_named(word) and not vocabulary.is_plain_word(word):
            return False
        is_a_topic = not vocabulary.options_named(word) and bool(vocabulary.questions_of(word))
        return is_a_topic or any(word.removesuffix(ending) in self._common_words for ending in ("s", "es", "ed", "ing"))

    def _spellings_of(self, option: str) -> list[str]:
        if option not in self._spellings:
            key = names.key(option)
            _, package, _, version = names.parts(key)
            found = [option, option.removesuffix(".js")]
            *qualifiers, last_part = option.split(".")
            if len(qualifiers) > 1 and last_part[1:] != last_part[1:].lower():
                found.append(last_part)  # the class in `java.nio.file.WatchService`
            if " " in option:
                found.append(option.removesuffix("s"))  # "a class component"
            for line in option_facts.lines_of(option):
                found += line.packages
            # Turning down a client, or `python 2`, says nothing against the technology.
            if not package and not version:
                found += written_spellings(option, self._aliases)
            for (kind, _, alias), (_, target, _) in self._aliases.aliases.items():
                if kind == "option" and target == key:
                    found.append(names.family(alias))
            self._spellings[option] = [each for each in dict.fromkeys(found) if 0 < len(words(each)) <= MOST_NAME_WORDS]
        return self._spellings[option]
