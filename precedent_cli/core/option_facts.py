"""What the table of rivals says of a written option: its ecosystems, and the questions that it brings to a topic."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING

from precedent_cli.core import names, vocabulary
from precedent_cli.core.words import root

if TYPE_CHECKING:
    from precedent_cli.core.vocabulary import Option


_MOST_TOPIC_WORDS = 6
_MOSTLY = 0.8


def lines_of(option: str) -> list[Option]:
    """The option's own lines in the table. `redis` is the service, though some packages have that name too."""
    named = vocabulary.options_named(option)
    if not named:
        return []
    key = names.key(option)
    if names.parts(key)[1]:  # a client package, whose technology has a line too
        return [line for line in named if line.ecosystem] or named
    own = []
    for line in named:
        is_a_client = bool(names.parts(line.key)[1])
        if not is_a_client and names.closeness(line.key, key):
            own.append(line)
    return own or named


def ecosystems_of(option: str) -> set[str] | None:
    """The package ecosystems that an option belongs to.

    Empty for what crosses ecosystems, such as a database or a convention. None where the table cannot tell.
    """
    lines = lines_of(option)
    ecosystems = {line.ecosystem for line in lines if line.ecosystem}
    if ecosystems:
        return ecosystems
    is_unlisted_client = bool(names.parts(names.key(option))[1])
    if is_unlisted_client or not lines:
        return None
    return set()


def is_answered_by_packages(topic: str) -> bool:
    """Whether the topic is a question in the table, and most of its options belong to one ecosystem or another."""
    question = vocabulary.question_of(topic)
    if not question:
        return False
    options = vocabulary.options_for(question)
    packages = [option for option in options if option.ecosystem]
    return len(packages) > _MOSTLY * len(options)


@functools.lru_cache(maxsize=50_000)
def are_of_different_ecosystems(one: str, other: str) -> bool:
    """Whether two options share no ecosystem. Such options are no rivals: a project may hold both `uv` and `bun`."""
    own = ecosystems_of(one)
    others = own and ecosystems_of(other)
    return bool(own and others and own.isdisjoint(others))


def questions_answered(option: str) -> list[str]:
    found: list[str] = []
    for line in lines_of(option):
        found += [question for question in line.questions if question not in found]
    return found


def questions_meant(topic: str, option: str) -> list[str]:
    """The questions in the table that an option is meant to answer when it is put under this topic.

    A topic that is a question wins. A broad one, such as `queue`, is narrowed by the option. Under any other topic, an
    option that answers only one question brings that question with it.
    """
    usual, possible = vocabulary.question_of(topic), vocabulary.questions_of(topic)
    if usual and len(possible) == 1:
        return [usual]
    answered = questions_answered(option)
    fitting = [question for question in possible if question in answered]
    if usual and (usual in fitting or not fitting):
        return [usual]
    if possible:
        return fitting
    if len(answered) > 1:
        answered = _hinted_at(topic, answered)
    return answered if len(answered) == 1 else []


def _hinted_at(topic: str, questions: list[str]) -> list[str]:
    """The questions that a word of the topic points to: the cache, for Redis under "hot data caching"."""
    words = topic.casefold().replace("-", " ").replace("_", " ").split()[:_MOST_TOPIC_WORDS]
    named = {vocabulary.question_of(word) for word in words}
    stems = {root(word) for word in words}
    by_name = [question for question in questions if question in named]
    return by_name or [question for question in questions if root(question.split()[0]) in stems]


def questions_shared(options: Iterable[str]) -> list[str]:
    """The questions that are answered by every one of these options that the table knows."""
    shared: list[str] | None = None
    for option in options:
        answered = questions_answered(option)
        if shared is None and answered:
            shared = answered
        elif shared and answered:
            shared = [question for question in shared if question in answered]
    return shared or []


def questions_settled(topic: str, option: str) -> list[str]:
    """The questions that a choice answers: those that its topic can mean, or else its option's main one."""
    answered: list[str] = []
    for line in vocabulary.options_named(option):
        answered += line.questions
    asked = vocabulary.questions_of(topic) if topic else ()
    return [question for question in answered if question in asked] if asked else answered[:1]
