"""What the tables say of an option, a topic or a title.

Looking it up is most of the work of making an index, and a new decision changes none of it. So the answers are kept
from one index to the next.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, TypedDict, TypeVar

from precedent_cli.core import mentions, names, option_facts, vocabulary
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.spellings import written_spellings
from precedent_cli.core.traces import options_meant
from precedent_cli.core.words import words
from precedent_cli.reminders import everyday, record_words
from precedent_cli.reminders.index import MOST_NAME_WORDS, Task
from precedent_cli.system import cache

Answer = TypeVar("Answer")


class Spelling(TypedDict):
    letters: str  # its words, run together
    word_count: int
    is_common: bool  # in talk about code
    is_plain: bool  # in English
    is_a_format: bool


class OptionFacts(TypedDict):
    key: str
    words: str
    is_known: bool
    questions: list[str]
    spellings: list[Spelling]  # none for a description, such as "one topic for each event type"
    package_keys: list[str]
    has_files: bool  # a lock or config file of its own


class TopicFacts(TypedDict):
    phrases: list[list[str]]  # the stems of each way to name it
    stems: list[str]  # any one of these shows that a sentence is on it
    wanted: list[list[str]]  # the things that raise it when someone asks for one: a cache, a scheduled job
    tasks: list[Task]  # the other ways to ask for work that raises it
    hints: list[list[str]]  # the stems of what points to it in a prompt that leaves the library open
    options_coexist: bool


class Subjects(TypedDict):
    """What a record with no listed topic is about."""

    in_title: list[str]  # the questions that its title names
    answered: list[str]  # those of the options that it names
    options: list[str]


MOST_SUBJECTS = 3
_MAKERS = ("aws", "amazon", "azure", "google", "apache", "hashicorp")
_FILLER_STEMS = everyday.all_stems("library framework tool package generation parsing parser handling processing")
_SECONDS_BETWEEN_SAVES = 1  # so that a hook that runs out of time leaves the next one less to do


class Facts:
    """Use it while a view is open, as it saves words of the store."""

    def __init__(self, path: str, aliases: Vocabulary) -> None:
        self._path = path
        self._aliases = aliases
        self._kept: dict[tuple[str, ...], Any] = cache.load(path, aliases.rows()) or {}
        self._used: dict[tuple[str, ...], Any] = {}
        self._saved_at = time.monotonic()

    def option(self, name: str) -> OptionFacts:
        return self._answer(self._option, name)

    def topic(self, topic: str) -> TopicFacts:
        return self._answer(_topic, topic)

    def key(self, package: str) -> str:
        return self._answer(names.key, package)

    def questions(self, topic: str, option: str) -> list[str]:
        """The questions in the table that an option answers under this topic, which may be empty."""
        return self._answer(_questions, topic, option)

    def rivals(self, question: str, answers: list[str]) -> list[str]:
        """What is picked instead of these answers. Where the table knows none of them, all its options."""
        return self._answer(_rivals, question, *answers)

    def names_in(self, description: str) -> list[str]:
        return self._answer(_options_in, description)

    def names_in_text(self, text: str) -> list[str]:
        return self._answer(record_words.names_in, text[: record_words.MOST_CHARACTERS])

    def subjects(self, title: str, statement: str) -> Subjects:
        return self._answer(_subjects, title, statement)

    def save(self) -> None:
        """Keeps the answers that were asked for, and forgets the rest."""
        if self._used.keys() != self._kept.keys():
            cache.save(self._path, self._aliases.rows(), self._used)

    def _answer(self, look_up: Callable[..., Answer], *asked: str) -> Answer:
        key = (look_up.__name__, *asked)
        if key not in self._used:
            self._used[key] = self._kept[key] if key in self._kept else look_up(*asked)
            if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
                cache.save(self._path, self._aliases.rows(), self._kept | self._used)
                self._saved_at = time.monotonic()
        answer: Answer = self._used[key]
        return answer

    def _option(self, name: str) -> OptionFacts:
        is_known = bool(vocabulary.options_named(name))
        parts = name.split()
        is_capitalised = len(parts) <= 3 and not any(part[0].islower() for part in parts)
        is_a_name = is_known or is_capitalised or len(parts) == 1
        lines = options_meant(name)
        packages = [name]
        for line in lines:
            packages += line.packages
        spellings = []
        if is_a_name:
            spellings = [_spelling(written) for written in self._ways_to_write(name)]
        return {
            "key": names.key(name),
            "words": " ".join(words(name)),
            "is_known": is_known,
            "questions": option_facts.questions_answered(name),
            "spellings": spellings,
            "package_keys": [names.key(package) for package in packages],
            "has_files": any(line.files for line in lines),
        }

    def _ways_to_write(self, option: str) -> list[str]:
        key = names.key(option)
        found = [option, option.removesuffix(".js")]
        *qualifiers, last_part = option.split(".")
        if len(qualifiers) > 1 and last_part[1:] != last_part[1:].lower():
            found.append(last_part)  # the class in `java.nio.file.WatchService`
        maker, _, product = option.partition(" ")
        if maker.lower() in _MAKERS and " " not in product and not everyday.is_common(product):
            found.append(product)  # "CDK" for "AWS CDK"
        if " " in option:
            found.append(option.removesuffix("s"))  # "a class component"
        for line in option_facts.lines_of(option):
            found += line.packages
        _, package, _, version = names.parts(key)
        if not package and not version:  # turning down a client, or `python 2`, says nothing against the technology
            found += written_spellings(option, self._aliases)
        for (kind, _, alias), (_, target, _) in self._aliases.aliases.items():
            if kind == "option" and target == key:
                found.append(names.family(alias))
        return [each for each in dict.fromkeys(found) if 0 < len(words(each)) <= MOST_NAME_WORDS]


def _spelling(written: str) -> Spelling:
    return {
        "letters": "".join(words(written)),
        "word_count": len(words(written)),
        "is_common": everyday.is_common(written),
        "is_plain": vocabulary.is_plain_word(written),
        "is_a_format": everyday.is_a_format(written),
    }


def _topic(topic: str) -> TopicFacts:
    question = vocabulary.question_of(topic)
    phrases: list[list[str]] = []
    for phrase in [topic, *vocabulary.topic_words(question)] if question else [topic]:
        stems = everyday.all_stems(phrase)
        if stems not in phrases and not everyday.says_nothing(stems):
            phrases.append(stems)
    wanted, tasks = list(phrases), []
    for task in _phrases_for(topic, "tasks.txt"):
        if task.startswith("add "):
            wanted.append(everyday.all_stems(task)[1:])
        else:
            tasks.append([_alternatives(part) for part in task.split()])
    return {
        "phrases": phrases,
        "stems": everyday.telling_stems(topic) + [stems[0] for stems in phrases if len(stems) == 1],
        "wanted": [stems for stems in wanted if not everyday.is_routine(stems)],
        "tasks": tasks,
        "hints": _hints(topic, phrases),
        "options_coexist": bool(question) and vocabulary.options_coexist(question),
    }


def _alternatives(part: str) -> list[str]:
    return [" ".join(everyday.all_stems(each)) for each in part.split("/")]


def _hints(topic: str, phrases: list[list[str]]) -> list[list[str]]:
    """The listed hints, and the topic's own names: "yaml" for "yaml library"."""
    found = [everyday.all_stems(hint) for hint in _phrases_for(topic, "task_hints.txt")]
    without_filler = [stem for stem in everyday.telling_stems(topic) if stem not in _FILLER_STEMS]
    for stems in [without_filler, *phrases]:
        is_telling = len(stems) > 1 or not all(map(everyday.is_everyday, stems))
        if is_telling and stems not in found:
            found.append(stems)
    return found


def _phrases_for(question: str, file_name: str) -> list[str]:
    found = []
    for row in everyday.rows_of(file_name):
        raised, _, phrases = row.partition(" | ")
        if question in raised.split(", "):
            found += phrases.split(", ")
    return found


def _questions(topic: str, option: str) -> list[str]:
    if topic and (meant := option_facts.questions_meant(topic, option)):
        return meant
    possible = vocabulary.questions_of(topic) if topic else ()
    return list(possible) or option_facts.questions_answered(option)[:1]


def _rivals(question: str, *answers: str) -> list[str]:
    found = []
    for answer in answers:
        for option in vocabulary.options_named(answer):
            if question in option.questions:
                found += vocabulary.rivals_of(option, question)
    return list(dict.fromkeys(option.name for option in found or vocabulary.options_for(question)))


def _options_in(description: str) -> list[str]:
    found = mentions.options_in(mentions.split(description))
    return [each.name for each in found if not everyday.is_common(each.name) and not _is_a_language(each)]


def _subjects(title: str, statement: str) -> Subjects:
    found = mentions.options_in(mentions.split(title) + mentions.split(statement))
    named = [mention for mention in found if not mention.is_plain_word]
    return {
        "in_title": _questions_in(title),
        "answered": [mention.questions[0] for mention in named[:MOST_SUBJECTS] if not _is_a_language(mention)],
        "options": [mention.name for mention in named],
    }


def _is_a_language(mention: mentions.Mention) -> bool:
    """A record names its language in passing: "Java serialization"."""
    return "language" in mention.questions


def _questions_in(title: str) -> list[str]:
    """The questions that a title names in their own words. Stems alone would read "local" as localization."""
    found = []
    for question in mentions.questions_in(mentions.split(title)):
        if any(_in_the_singular(phrase) in _in_the_singular(title) for phrase in vocabulary.topic_words(question)):
            found.append(question)
    return found


def _in_the_singular(text: str) -> str:
    return f" {' '.join(word.removesuffix('s') for word in words(text))} "
