"""The index of one folder: each decision that a sentence could reopen, with its cues and the words to say."""

from __future__ import annotations

import marshal
from collections.abc import Iterable
from typing import Literal, TypeAlias, TypedDict

Side: TypeAlias = Literal["against", "rival", "other", "chosen"]
"""`other` is weaker than `rival`: the record's own answer is not certain, or a project may hold several."""

Task: TypeAlias = list[list[str]]
"""The parts of a phrase, in order. A part lists its alternatives, each as stems with spaces between."""


class NameCue(TypedDict):
    """One spelling of an option."""

    option: str
    side: Side
    is_ambiguous: bool  # it is also an everyday word
    is_common: bool  # and one that talk about code is full of
    is_a_format: bool  # such as JSON, which is mostly mentioned as a given
    needs_topic: bool  # it has other uses here, so it counts only beside a word for the topic
    is_in_use: bool  # the project has it already, so it counts only where it is plainly proposed
    word_count: int
    other_uses: list[list[str]]  # the stems of topics on which the record says nothing of it


class Entry(TypedDict):
    """A decision or a regret."""

    uid: str
    id: str
    kind: Literal["own", "borrowed", "regret"]
    project: str  # its name; empty for this project, and for a regret
    title: str
    topic: str  # empty unless the record lists one
    use: list[str]
    avoid: list[str]
    statement: str  # the deciding sentence, where `use` and `avoid` were read from it or are empty
    reason: str
    reasons: dict[str, str]  # why one option lost
    firm: list[str]  # the options that it turns down in so many words
    is_from_a_file: bool
    names: dict[str, NameCue]  # by the spelling's words, run together
    phrases: dict[str, list[str]]  # a rejected option that is a description, and its stems
    format_phrases: list[str]  # those of them that are a format, such as "json files"
    topic_stems: list[str]
    topics: list[list[str]]  # the stems of each way to name its question
    tasks: list[Task]  # each way to ask for work that raises its question
    hints: list[list[str]]  # the stems of what points to its question in a prompt that leaves the library open
    title_weights: dict[str, float]  # how much each stem tells
    other_weights: dict[str, float]
    mentioned: list[str]  # the stems of names in its text that few other records have, on no known side
    opposites: list[str]  # the stems of words that ask for the reverse of its title


class Index(TypedDict):
    entries: list[bytes]  # nearest first; each is unpacked only when a word leads to it
    leads: dict[str, list[int]]  # a spelling or a stem, and the entries that it is a cue of
    familiar: set[str]  # the stems that name nothing new here: everyday words, choices and the words of titles
    pauses: bool
    project: str
    folders: list[str]
    ecosystems: set[str] | None  # None where nothing that is borrowed rests on them
    team_folders: dict[str, list[str]]


MOST_NAME_WORDS = 5


def entries_led_to(index: Index, cues: Iterable[str]) -> dict[int, Entry]:
    """The entries that have any of these spellings or stems, by their place in the index."""
    places: set[int] = set()
    for cue in cues:
        places.update(index["leads"].get(cue, ()))
    return {place: marshal.loads(index["entries"][place]) for place in sorted(places)}
