"""Which of the table's questions a request raises without naming an option, by `data/tasks.txt`."""

import os
from collections.abc import Iterator
from typing import TypeAlias

from precedent_cli.core.words import stems
from precedent_cli.reminders import everyday
from precedent_cli.reminders.prose import Sentence
from precedent_cli.system import cache

Task: TypeAlias = list[list[list[str]]]
"""The parts of a phrase, in order. A part lists its alternatives, each as its stems."""

MOST_WORDS_BETWEEN = 4
_ASKING = "add/need/want/introduce/implement/build/create/set_up/write/pick/choose/which/adopt/wire_up/start"
_OPENING_A_CHOICE = frozenset(stems("library package dependency gem crate"))
_AFTER_A_WHOLE_THING = frozenset(stems("to in on for of that which so and with layer support library"))


def questions_raised(sentences: list[Sentence], derived_folder: str) -> Iterator[tuple[str, Sentence]]:
    """Each question with the sentence that raises it. Looser words count where a prompt leaves a library open."""
    by_lead = cache.load_or_build(os.path.join(derived_folder, "tasks"), None, _table)
    leaves_a_library_open = any(map(_asks_for_a_library, sentences))
    for sentence in sentences:
        found = []
        for lead in dict.fromkeys(sentence.stems):
            for row in by_lead.get(lead, "").splitlines():
                kind, question, phrase = row.split("|")
                is_asked = leaves_a_library_open if kind == "hint" else not sentence.is_upkeep
                if is_asked and _is_in(sentence, phrase, must_end=kind == "name"):
                    found.append((len(phrase.replace("_", " ").split()), question))
        for _, question in sorted(found, key=lambda each: -each[0]):  # more words say more
            yield question, sentence


def _asks_for_a_library(sentence: Sentence) -> bool:
    places = [at for at, stem in enumerate(sentence.stems) if stem in _OPENING_A_CHOICE]
    return any(not sentence.rules_out(at, at + 1) for at in places)


def _table() -> dict[str, str]:
    """Rows of `kind|question|phrase`, under each stem that a sentence must have one of."""
    from precedent_cli.core import questions

    rows = []
    for kind, file_name in (("task", "tasks.txt"), ("hint", "task_hints.txt")):
        for row in everyday.rows_of(file_name):
            raised, _, phrases = row.partition(" | ")
            for question in raised.split(", "):
                rows += [(kind, question, phrase) for phrase in phrases.split(", ")]
    for question in questions.all_questions():
        for name in questions.topic_words(question):
            if not everyday.listed("routine").issuperset(stems(name)):
                rows.append(("name", question, f"add {'_'.join(name.replace('/', ' ').split())}"))
    by_lead: dict[str, str] = {}
    for kind, question, phrase in rows:
        last_part = _parsed(phrase)[-1]
        for lead in {max(alternative, key=len) for alternative in last_part if alternative}:
            by_lead[lead] = f"{by_lead.get(lead, '')}{kind}|{question}|{phrase}\n"
    return by_lead


def _parsed(phrase: str) -> Task:
    parts = [_ASKING if part == "add" else part for part in phrase.split()]
    return [[stems(alternative) for alternative in part.split("/")] for part in parts]


def _is_in(sentence: Sentence, phrase: str, *, must_end: bool) -> bool:
    """Whether the parts stand in order and not far apart. With `must_end`, the last is the very thing asked for."""
    said = sentence.stems
    starts = set(range(len(said)))
    ends: set[int] = set()
    for number, part in enumerate(_parsed(phrase)):
        ends = set()
        for at in starts:
            for alternative in part:
                if said[at : at + len(alternative)] == alternative and (number or not sentence.rules_out(at, at + 1)):
                    ends.add(at + len(alternative))
        starts = set()
        for end in ends:
            starts.update(at for at in range(end, end + MOST_WORDS_BETWEEN + 1) if _may_skip(said[end:at], must_end))
    return any(not must_end or _AFTER_A_WHOLE_THING.issuperset(said[end : end + 1]) for end in ends)


def _may_skip(between: list[str], must_end: bool) -> bool:
    """Only articles and adjectives stand before the thing asked for: "add a column to the database" wants none."""
    return not must_end or (_AFTER_A_WHOLE_THING.isdisjoint(between) and "the" not in between)
