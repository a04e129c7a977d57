"""When taking up one option is a second answer to a question that a project has settled."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core import names, vocabulary
from precedent_cli.core.positions import Position

if TYPE_CHECKING:
    from precedent_cli.core.vocabulary import Option


def displaced_choice(option: Option, choices: list[Position]) -> Position | None:
    """The choice that the option would stand in for, if any.

    A package is judged by its main question. A service with several uses is a rival only where all of them are
    settled: redis beside postgres is more likely a cache than a second database.
    """
    questions = option.questions[:1] if option.ecosystem else option.questions
    displaced = [_choice_on(question, option, choices) for question in questions]
    return displaced[0] if all(displaced) else None


def _choice_on(question: str, option: Option, choices: list[Position]) -> Position | None:
    if vocabulary.options_coexist(question):
        return None
    rival_keys = [rival.key for rival in vocabulary.rivals_of(option, question)]
    families = set(map(names.family, rival_keys))
    for choice in choices:
        is_a_rival = names.family(choice.option_key) in families and _is_among(choice.option_key, rival_keys)
        if is_a_rival and question in questions_settled(choice):
            return choice
    return None


def _is_among(key: str, rival_keys: list[str]) -> bool:
    """Whether an option is one of the rivals.

    A client of a rival counts. A technology does not count as each of its clients.
    """
    client = names.parts(key)[1]
    for rival in rival_keys:
        if names.closeness(key, rival) and names.parts(rival)[1] in ("", client):
            return True
    return False


def questions_settled(choice: Position) -> list[str]:
    """The questions that a choice answers: those that its topic can mean, or else its option's main one."""
    answered: list[str] = []
    for option in vocabulary.options_named(choice.option):
        answered += option.questions
    asked = vocabulary.questions_of(choice.topic) if choice.topic else ()
    if asked:
        return [question for question in answered if question in asked]
    return answered[:1]
