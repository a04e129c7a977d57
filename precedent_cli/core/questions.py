"""Which question a written topic means, by the table in `data/questions.txt`.

The table is searched as text, and only the lines that may match are parsed. Callers use `core.vocabulary`.
"""

from __future__ import annotations

import functools
import os

from precedent_cli.core.words import root, singular

TABLE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "questions.txt")
BROAD = "~"  # marks a topic word that may mean this question, and may mean another
COEXIST = "coexist"

_LONGEST_TOPIC = 12  # in words; anything longer is a sentence
_PUNCTUATION = str.maketrans(dict.fromkeys("-_/.,:;!?()[]\"'`&|~‐‑–—’", " "))
_GRAMMAR_TEXT = "a an the our my we i to of for in on and which what how do does should is are use using used s"
_FILLER_TEXT = """
    library package crate gem tool tooling toolkit framework engine system service provider vendor platform
    solution technology tech stack layer product software choice choose selection select pick decision option strategy
    approach method mechanism scheme style convention standard policy pattern model setup handling management
    implementation primary main default preferred new project app application
"""
_LANGUAGE_TEXT = """
    python javascript js typescript ts node nodejs go golang rust ruby rails java jvm kotlin scala c# dotnet net php
    dart flutter elixir swift react vue
"""
_GRAMMAR = frozenset(_GRAMMAR_TEXT.split())
_FILLERS = frozenset(_FILLER_TEXT.split())
_LANGUAGES = frozenset(_LANGUAGE_TEXT.split())
ABBREVIATIONS = {
    "auth": "authentication",
    "authn": "authentication",
    "db": "database",
    "dbs": "database",
    "config": "configuration",
    "configs": "configuration",
    "docs": "documentation",
    "repo": "repository",
    "repos": "repository",
    "deps": "dependency",
    "pkg": "package",
    "mgmt": "management",
    "mgr": "manager",
    "lang": "language",
    "lib": "library",
    "libs": "library",
    "infra": "infrastructure",
    "licence": "license",
    "licences": "license",
    "licencing": "license",
    "colour": "color",
    "colours": "color",
}

_foreign: dict[str, bool] = {}
_meanings: dict[str, tuple[str, tuple[str, ...]]] = {}


class _Table:
    """The lines of questions, and two forms of their text to search."""

    def __init__(self) -> None:
        with open(TABLE, "rb") as file:
            self.lines = [line for line in file.read().decode().splitlines() if line and line[0] != "#"]
        text = ("," + ",\n,".join(self.lines) + ",\n").encode()
        self._phrases = text.translate(bytes.maketrans(b"|", b","), b" ~")
        self._words = text.translate(bytes.maketrans(b",~", b"  "))
        self._by_word_start: dict[str, set[int]] = {}

    def lines_with_phrase(self, squashed: str) -> list[str]:
        """The lines that list a phrase, which is given without its spaces."""
        return [self.lines[number] for number in _line_numbers(self._phrases, f",{squashed},")]

    def holds(self, letters: str) -> bool:
        return letters.encode(errors="replace") in self._phrases

    def lines_with_words_starting(self, starts: list[str]) -> list[str]:
        for start in starts:
            if start not in self._by_word_start:
                self._by_word_start[start] = set(_line_numbers(self._words, f" {start}"))
        numbers = set.intersection(*(self._by_word_start[start] for start in starts))
        return [self.lines[number] for number in sorted(numbers)]


def question_of(topic: str) -> str:
    """The question that a topic means. Empty if the table lacks it, or if it fits several equally well."""
    return _meaning(topic)[0]


def questions_of(topic: str) -> tuple[str, ...]:
    """Every question that a topic may mean, with its usual meaning first. "testing" fits several."""
    return _meaning(topic)[1]


def topic_key(topic: str) -> str:
    """One key for all topics of one question. Other topics share a key when their words have the same stems."""
    if question := question_of(topic):
        return question.replace(" ", "-")
    words = _telling_words(_words(topic))
    return _stem_key(_without_fillers(words) or words).replace(" ", "+") or "".join(topic.casefold().split())


def topic_words(question: str) -> tuple[str, ...]:
    """The question's name, then the other topics that mean it. Broad words are left out."""
    return tuple(phrase for phrase in _phrases(_line_of(question)) if not phrase.startswith(BROAD))


def options_coexist(question: str) -> bool:
    """Whether one project often holds several of the question's options, so that a second one is no news."""
    return _line_of(question).endswith(f"| {COEXIST}")


def all_questions() -> list[str]:
    return [_name(line) for line in _table().lines]


def _words(topic: str) -> list[str]:
    if not topic.isascii():
        import unicodedata

        topic = unicodedata.normalize("NFKC", topic)
    return topic.casefold().translate(_PUNCTUATION).split()


def _telling_words(words: list[str]) -> list[str]:
    """The words without such as "the" and "which", and with abbreviations written out."""
    return [ABBREVIATIONS.get(word, word) for word in words if word not in _GRAMMAR] or words


def _stem_key(words: list[str]) -> str:
    return " ".join(sorted(map(root, words)))


def _is_filler(word: str) -> bool:
    return singular(word) in _FILLERS


def _without_fillers(words: list[str]) -> list[str]:
    return [word for word in words if not _is_filler(word)]


def _meaning(topic: str) -> tuple[str, tuple[str, ...]]:
    """The topic's usual question, and all that it may mean."""
    if topic not in _meanings:
        claims = _claims(_words(topic))
        owners = list(dict.fromkeys(question for question, is_broad in claims if not is_broad))
        everyone = dict.fromkeys(owners + [question for question, _ in claims])
        _meanings[topic] = (owners[0] if len(owners) == 1 else "", tuple(everyone))
    return _meanings[topic]


def _claims(words: list[str]) -> list[tuple[str, bool]]:
    """The questions that list the closest reading of these words, each with whether it is marked as broad there."""
    if not words or len(words) > _LONGEST_TOPIC:
        return []
    telling = _telling_words(words)
    if any(map(_is_foreign, telling)):
        return []
    if telling != words and (claims := _claims_by_spelling(words)):
        return claims
    for reading in _readings(telling):
        if claims := _claims_by_spelling(reading) or _claims_by_stem(reading):
            return claims
    return []


def _is_foreign(word: str) -> bool:
    """Whether no topic in the table can hold the word. Most words of a text are settled by this one search."""
    if word not in _foreign:
        is_left_out = word in _LANGUAGES or _is_filler(word) or word in ABBREVIATIONS.values()
        _foreign[word] = not (is_left_out or _table().holds(root(word)) or _table().holds(word))
    return _foreign[word]


def _readings(words: list[str]) -> list[list[str]]:
    """The words as written, then with ever more of those left out that say nothing of the question."""
    if len(words) == 1:
        return [words]
    general = [word for word in words if word not in _LANGUAGES]
    candidates = [words, general]
    for at in range(len(general) - 1):  # "front end" is "frontend"
        candidates.append([*general[:at], general[at] + general[at + 1], *general[at + 2 :]])
    for at in reversed(range(len(general))):
        if _is_filler(general[at]):
            candidates.append(general[:at] + general[at + 1 :])
    candidates.append(_without_fillers(general))
    if len(essential := candidates[-1]) == 2:
        candidates.append(["".join(essential)])
    readings = []
    for candidate in candidates:
        if candidate and candidate not in readings:
            readings.append(candidate)
    return readings


def _claims_by_spelling(words: list[str]) -> list[tuple[str, bool]]:
    squashed = "".join(words)
    claims = []
    for line in _table().lines_with_phrase(squashed):
        for phrase in _phrases(line):
            if phrase.replace(" ", "").removeprefix(BROAD) == squashed:
                claims.append((_name(line), phrase.startswith(BROAD)))
    return claims


def _claims_by_stem(words: list[str]) -> list[tuple[str, bool]]:
    wanted = _stem_key(words)
    stems = wanted.split()
    claims = []
    for line in _table().lines_with_words_starting(stems):
        for phrase in _phrases(line):
            # A stem is the start of its word, so this cheap test spares stemming most phrases.
            may_match = stems[0] in phrase and stems[-1] in phrase and phrase.count(" ") <= len(stems)
            if may_match and _stem_key(_telling_words(_words(phrase))) == wanted:
                claims.append((_name(line), phrase.startswith(BROAD)))
    return claims


def _name(line: str) -> str:
    return line.partition(" |")[0]


def _phrases(line: str) -> list[str]:
    if not line:
        return []
    name, topics = line.split(" | ")[:2]
    return [name, *topics.split(", ")]


def _line_of(question: str) -> str:
    for line in _table().lines_with_phrase(question.replace(" ", "")):
        if _name(line) == question:
            return line
    return ""


def _line_numbers(text: bytes, wanted: str) -> list[int]:
    """The numbers of the lines that hold what is wanted."""
    needle = wanted.encode(errors="replace")
    numbers = []
    number = counted_to = 0
    at = text.find(needle)
    while at >= 0:
        number += text.count(b"\n", counted_to, at)
        numbers.append(number)
        counted_to = at
        at = text.find(needle, text.find(b"\n", at))
    return numbers


@functools.cache
def _table() -> _Table:
    return _Table()
