"""Derives the topics and options that a whole record plainly states."""

from collections.abc import Mapping
from typing import Any

from precedent_cli.core import mentions, names, vocabulary
from precedent_cli.core.inference.choices import Choice, read_sentence
from precedent_cli.core.inference.gathering import FIRST_SENTENCES, Parts, gather
from precedent_cli.core.inference.subjects import passed_over, subjects
from precedent_cli.core.inference.topics import Topics
from precedent_cli.core.model import Inferred

MOST_OPTIONS = 12
MOST_TOPICS = 8


def infer(decision: Mapping[str, Any]) -> Inferred:
    """Reads a decision's title, statement and body. A name whose side is unclear is left out."""
    parts = Parts(decision)
    title, sentences = parts.title, parts.sentences
    choices, from_text = gather(parts)

    topics = Topics(choices, title, parts.opening)
    topics_of = topics.of_option
    for label in parts.chose + parts.rejected:
        topics_of.setdefault(label, _label_topics(label, choices, topics_of) or topics.main)

    already_listed = {names.key(label) for label in parts.chose}
    added = [choice for choice in choices if names.key(choice.name) not in already_listed]
    added = [choice for choice in added if choice.side == "chose" or choice.name not in parts.rejected]
    about = subjects(title, choices, topics_of)
    deciding = _deciding(sentences, from_text)
    return {
        "topics": topics.of_record()[:MOST_TOPICS],
        "chose": [choice.name for choice in added if choice.side == "chose"][:MOST_OPTIONS],
        "rejected": [choice.name for choice in added if choice.side == "rejected"][:MOST_OPTIONS],
        "topics_of": topics_of,
        "subjects": about,
        "passed_over": passed_over(deciding, [choice for choice in choices if choice.name in about]),
        "sentences": {choice.name: choice.sentence for choice in added},
        "statement": _statement(sentences, from_text),
        "is_title_deciding": bool(read_sentence(title, "title")),
        "deciding": "\n".join([title, *deciding]),
    }


def _label_topics(label: str, choices: list[Choice], topics_of: dict[str, list[str]]) -> list[str]:
    """A listed option has the topics of the first name in it."""
    for choice in choices:
        if choice.sentence == label and topics_of[choice.name]:
            return topics_of[choice.name]
    return []


def _deciding(sentences: list[str], from_text: list[Choice]) -> list[str]:
    """The first sentences, and the later ones that take a side or name a known option."""
    taking_sides = {choice.sentence for choice in from_text}
    found = sentences[: FIRST_SENTENCES + 1]
    for sentence in sentences[FIRST_SENTENCES + 1 :]:
        if sentence in taking_sides or _names_an_option(sentence):
            found.append(sentence)
    return found


def _names_an_option(sentence: str) -> bool:
    for word in mentions.split(sentence):
        if word.is_written_as_a_name and not word.is_code and vocabulary.options_named(word.text):
            return True
    return False


def _statement(sentences: list[str], from_text: list[Choice]) -> str:
    deciding = [choice.sentence for choice in from_text if choice.sentence in sentences[: FIRST_SENTENCES + 1]]
    return next(iter(deciding + sentences), "")
