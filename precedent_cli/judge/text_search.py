"""Finds an option or a topic in the text of near records and principles, and gives the sentence that holds it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from precedent_cli.core import vocabulary
from precedent_cli.core.index_text import SAMPLE_STEP, SAMPLE_WORD, deciding_text, project_word
from precedent_cli.core.model import Decision, Principle, Standing
from precedent_cli.core.spellings import spellings
from precedent_cli.core.stances import standing
from precedent_cli.core.words import words
from precedent_cli.judge.wanted import Wanted
from precedent_cli.store import queries

if TYPE_CHECKING:
    from precedent_cli.project.kinship import Kinship
    from precedent_cli.project.view import View


Finder: TypeAlias = Callable[[Decision], tuple[str, bool]]
"""Gives the sentence that it found in a decision, or nothing, and whether that is a deciding one."""

MOST_MENTIONS = 8
MOST_READ = 40
MOST_WORDS = 12
# The engine loads every decision that a query matches. Past this many, it is asked for a few projects at a time.
MOST_MATCHES = 500
PROJECTS_AT_ONCE = 20

_SMALL_WORDS = {"a", "an", "the", "of", "for", "to", "in", "on", "and", "or", "as", "with", "per", "from", "by", "we"}
_KINDS_OF_TOOL = {"library", "tool", "tooling", "framework", "provider"}  # a title on "SSH" bears on "ssh library"


class Mention:
    """A sentence of a record that holds what was looked for. `is_deciding` is false for the rest of its text."""

    __slots__ = ("is_deciding", "project", "sentence", "stamp", "standing", "uid")

    def __init__(
        self, entry: Decision | Principle, project: str, standing: Standing, sentence: str, *, is_deciding: bool
    ) -> None:
        self.uid = entry["uid"]
        self.stamp = entry["stamp"]
        self.project = project
        self.standing = standing
        self.sentence = sentence
        self.is_deciding = is_deciding


class TextSearch:
    def __init__(self, view: View, kin: Kinship) -> None:
        self._view = view
        self._kin = kin

    def option(self, option: str) -> list[Mention]:
        """The records that mention an option anywhere in their text."""
        own = words(option)
        if not own or len(own) > MOST_WORDS:
            return []
        phrases = [" ".join(own), "".join(own), *spellings(option, self._view.vocabulary)]
        # A phrase such as "numbered headings" may be put in other words. A name may not.
        is_phrase = " " in option and not vocabulary.options_named(option)
        loose = []
        if is_phrase and len(_telling(own)) > 1:
            loose = _telling(own)
        in_text = Wanted(phrases, loose)
        in_title = Wanted(phrases, loose, least=max(2, (len(loose) + 1) // 2))

        def find(decision: Decision) -> tuple[str, bool]:
            if sentence := in_text.sentence_in(_deciding_sentences(decision)):
                return sentence, True
            sentence = in_text.sentence_in(_rest_of_the_text(decision))
            return sentence or in_title.sentence_in(decision["title"]), False

        expression = in_text.expression()
        if in_title.expression() != expression:
            expression = f"({expression} OR heading:{in_title.expression()})"
        return self._mentions(expression, in_text, find)

    def topic(self, topic: str) -> list[Mention]:
        """The records that mention a topic in their title or their deciding sentences."""
        own = _telling(words(topic))
        if not own or len(own) > MOST_WORDS:
            return []
        question = vocabulary.question_of(topic)
        other_words = []
        if question:
            other_words = [" ".join(words(phrase)) for phrase in vocabulary.topic_words(question)]
        other_words += [word for word in own if question in vocabulary.questions_of(word)]
        in_title = Wanted(other_words, [word for word in own if word not in _KINDS_OF_TOOL] or own)
        # One word in another form, as "mapping" for maps, says too little in a whole sentence.
        in_sentences = Wanted([], own) if len(own) > 1 else Wanted([own[0], f"{own[0]}s"])

        def find(decision: Decision) -> tuple[str, bool]:
            prose = " ".join(_deciding_sentences(decision).split("`")[::2])  # without what is quoted as code
            return in_title.sentence_in(decision["title"]) or in_sentences.sentence_in(prose), True

        expression = f"(heading:{in_title.expression()} OR context:{in_sentences.expression()})"
        return self._mentions(expression, in_title, find)

    def rivals(self, names: list[str]) -> list[Mention]:
        """The records that mention a rival in their title or their deciding sentences."""
        wanted = Wanted([" ".join(words(name)) for name in names])
        if not wanted.phrases:
            return []

        def find(decision: Decision) -> tuple[str, bool]:
            return wanted.sentence_in(_deciding_sentences(decision)), True

        return self._mentions(f"context:{wanted.expression()}", wanted, find)

    def _mentions(self, expression: str, in_principles: Wanted, find: Finder) -> list[Mention]:
        found = []
        for principle in self._view.principles():
            if sentence := in_principles.sentence_in("\n\n".join([principle["statement"], *principle["topics"]])):
                found.append(Mention(principle, "", "principle", sentence, is_deciding=True))
        for decision in self._view.shared.values():
            found += _in_decision(decision, find)
        stored: list[Mention] = []
        for read, uid in enumerate(self._near_matches(expression), 1):
            stored += _in_decision(self._view.listed_decision(uid), find)
            if len(stored) == MOST_MENTIONS or read == MOST_READ:
                break
        return found + stored

    def _near_matches(self, expression: str) -> Iterator[str]:
        """The uids of the stored decisions that match, here and above first, then in comparable projects."""
        for query in self._queries(expression):
            matches = queries.matching_text(self._view.graph, query)
            matches.sort(key=lambda match: match[1] not in self._kin.depths)
            for uid, project in matches:
                is_near = project in self._kin.depths or self._kin.is_comparable(project)
                if is_near and uid not in self._view.shared:
                    yield uid

    def _queries(self, expression: str) -> Iterator[str]:
        graph = self._view.graph
        sampled = []
        if queries.decision_count(graph) > MOST_MATCHES:
            sampled = queries.matching_text(graph, f'"{SAMPLE_WORD}" AND {expression}')
        if len(sampled) * SAMPLE_STEP <= MOST_MATCHES:
            yield expression
            return
        others = self._kin.comparable
        if self._kin.with_all:  # those that the sample shows to hold the words are enough to find some
            others = {project for _, project in sampled}.difference(self._kin.depths)
        projects = [*self._kin.depths, *self._kin.nearest_first(others)]
        for start in range(0, len(projects), PROJECTS_AT_ONCE):
            batch = projects[start : start + PROJECTS_AT_ONCE]
            chosen = " OR ".join(f'"{project_word(key)}"' for key in batch)
            yield f"{expression} AND ({chosen})"


def _telling(said: list[str]) -> list[str]:
    return [word for word in said if word not in _SMALL_WORDS]


def _in_decision(decision: Decision, find: Finder) -> list[Mention]:
    """One mention, or none."""
    sentence, is_deciding = find(decision)
    if not sentence or decision["status"] == "retracted":
        return []
    return [Mention(decision, decision["project"], standing(decision), sentence, is_deciding=is_deciding)]


def _deciding_sentences(decision: Decision) -> str:
    """Each as a paragraph of its own."""
    return deciding_text(decision).replace("\n", "\n\n")


def _rest_of_the_text(decision: Decision) -> str:
    texts = [decision["statement"], decision["rationale"], decision["despite"], decision["because"], decision["body"]]
    texts += [*decision["chose"], *decision["rejected"], *decision["considered"], *decision["constraints"]]
    for alternative in decision["alternatives"]:
        texts += [alternative.get("reason"), alternative.get("constraint")]
    return "\n\n".join(filter(None, texts))
