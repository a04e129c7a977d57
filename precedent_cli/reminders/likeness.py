"""Weighs a sentence against a record's own words, for when it names no option that the record has a side on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.reminders import intent
from precedent_cli.reminders.stems import stem

if TYPE_CHECKING:
    from precedent_cli.reminders.index import Entry
    from precedent_cli.reminders.sentence import Sentence


LEAST_WEIGHT = 2.0  # a telling word of a title weighs 1

_CONTRASTS = (stem("instead"), stem("rather"))


def weight_of(entry: Entry, sentence: Sentence, familiar: set[str]) -> float:
    """How strongly the sentence reopens the record, and 0 where that is too little to speak.

    It must hold much of the title, or a part of the title together with a sign that it wants something else.
    `familiar` holds the stems that name nothing new to the project.
    """
    if sentence.is_upkeep or (sentence.is_looking and "run" not in sentence.stem_set):
        return 0
    title = entry["title_weights"]
    in_title = sentence.weights_in(title)
    on_subject = sum(in_title)
    if names_the_topic(entry, sentence):
        on_subject = max(on_subject, 1)
    if not on_subject:
        return 0
    weight = on_subject + sum(sentence.weights_in(entry["other_weights"]))
    signs = 0
    if on_subject >= 1:
        signs += _proposes_a_stranger(sentence, familiar) + _gives_up_the_subject(entry, sentence)
    if _asks_the_reverse(entry, sentence):
        signs += 1
        weight += 0.25  # for the word of the title that it answers
    has_most_title_words = len(in_title) > 1 and len(in_title) * 3 >= len(title) * 2
    if has_most_title_words or _draws_a_contrast(entry, sentence):
        weight += 0.5
    if _quotes_the_title(entry, sentence):
        weight += 0.5
    covers_the_title = bool(in_title) and sum(in_title) * 3 >= sum(title.values())
    if (signs or covers_the_title) and weight + signs >= LEAST_WEIGHT:
        return weight + signs
    return 0


def names_the_topic(entry: Entry, sentence: Sentence) -> bool:
    return any(sentence.span_of(stems, slack=0) for stems in entry["topics"])


def _quotes_the_title(entry: Entry, sentence: Sentence) -> bool:
    """Whether three words of the title stand side by side. They then name one thing, however common each is."""
    in_a_row = 0
    for each in sentence.stems:
        in_a_row = in_a_row + 1 if each in entry["title_weights"] else 0
        if in_a_row == 3:
            return True
    return False


def _draws_a_contrast(entry: Entry, sentence: Sentence) -> bool:
    for at, each in enumerate(sentence.stems):
        if each in _CONTRASTS or (each in entry["title_weights"] and intent.leaves(sentence.words, at)):
            return True
    return False


def _proposes_a_stranger(sentence: Sentence, familiar: set[str]) -> bool:
    """Whether the sentence says to do it with a thing that is new to the project: "bake it with Packer"."""
    return any(sentence.stems[at] not in familiar for at in sentence.proposed)


def _asks_the_reverse(entry: Entry, sentence: Sentence) -> bool:
    """As in "merge the two", for a record that split them. "Add" counts only for a thing in the title."""
    opposites = sentence.stem_set.intersection(entry["opposites"])
    if opposites != {"add"}:
        return bool(opposites)
    for at, each in enumerate(sentence.stems):
        if entry["title_weights"].get(each, 0) >= 1 and intent.is_started(sentence.words, at):
            return True
    return False


def _gives_up_the_subject(entry: Entry, sentence: Sentence) -> bool:
    """As in "delete the changelog", for a record with the changelog in its title."""
    for at, each in enumerate(sentence.stems):
        if entry["title_weights"].get(each, 0) >= 1 and intent.gives_up(sentence.words, at, at + 1):
            return True
    return False
