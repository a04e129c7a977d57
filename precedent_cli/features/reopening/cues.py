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


class Cues:
    """Reads the tables once, and remembers what it found for each name."""

    def __init__(self, aliases: Vocabulary) -> None:
        self._aliases = aliases
        self._spellings: dict[str, list[str]] = {}
        self._topics: dict[str, list[list[str]]] = {}
        listed: dict[str, list[str]] = {"empty": [], "everyday": []}
        for row in _rows("everyday_words.txt"):
            kind, _, text = row.partition(": ")
            listed[kind] += text.split()
        self._empty = set(map(questions.stem, listed["empty"]))
        self._everyday = set(map(questions.stem, listed["everyday"]))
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

    def names_in(self, phrase: str) -> list[str]:
        """The known options that a description holds."""
        found = mentions.options_in(mentions.split(phrase))
        return [mention.name for mention in found if not self._is_common(mention.name)]

    def of_name(self, option: str, side: Side, asked: list[str]) -> dict[str, NameCue]:
        """A cue for each spelling of an option. `asked` holds the questions on which the record speaks of it."""
        other_uses = []
        if asked and side != "chosen":
            for question in option_facts.questions_answered(option):
                if question not in asked:
                    other_uses += self.topics(question)
        found: dict[str, NameCue] = {}
        for spelling in self._spellings_of(option):
            is_plain = side == "rival" and vocabulary.is_plain_word(spelling)
            found["".join(words(spelling))] = {
                "option": option,
                "side": side,
                "is_ambiguous": is_plain or self._is_common(spelling),
                "needs_topic": False,
                "other_uses": other_uses,
            }
        return found

    def topics(self, topic: str) -> list[list[str]]:
        """The stems of each way to name a topic."""
        if topic not in self._topics:
            question = vocabulary.question_of(topic)
            phrases = [topic, *vocabulary.topic_words(question)] if question else [topic]
            found = dict.fromkeys(tuple(map(questions.stem, words(phrase))) for phrase in phrases)
            self._topics[topic] = [list(stems) for stems in found if not self._empty.issuperset(stems)]
        return self._topics[topic]

    def tasks(self, question: str) -> list[list[str]]:
        """The stems of each way to ask for work that raises a question."""
        return [[questions.stem(word) for word in phrase.split()] for phrase in self._tasks.get(question, [])]

    def topic_stems(self, topics: list[str]) -> list[str]:
        """The stems, any one of which shows that a sentence is on these topics."""
        found = []
        for topic in topics:
            found += self.stems(topic)
            found += [stems[0] for stems in self.topics(topic) if len(stems) == 1]
        return list(dict.fromkeys(found))

    def _is_common(self, spelling: str) -> bool:
        """Whether people who talk about code use these words without meaning an option."""
        if spelling.isalpha() and len(spelling) == 1:
            return True
        said = spelling.lower().replace("-", " ").split()
        if len(said) == 1 and vocabulary.options_named(spelling) and not vocabulary.is_plain_word(spelling):
            return said[0] in self._common_words
        if len(said) > 1:
            return all(questions.stem(word) in self._empty for word in said)
        return questions.stem(said[0]) in self._empty or questions.stem(said[0]) in self._everyday

    def _spellings_of(self, option: str) -> list[str]:
        if option not in self._spellings:
            key = names.key(option)
            _, package, _, version = names.parts(key)
            found = [option, option.removesuffix(".js")]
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
