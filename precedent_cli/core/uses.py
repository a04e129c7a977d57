"""The shapes of what projects use."""

from typing import NamedTuple, TypedDict


class Use(NamedTuple):
    ecosystem: str  # empty for an option that crosses ecosystems
    question: str
    option: str


class Answers(TypedDict):
    ecosystems: set[str]
    answered: set[tuple[str, str]]  # each as its ecosystem and question
    files: dict[str, str]  # the signatures of the files and folders that were read


class Habit(TypedDict):
    """An option that most comparable projects use."""

    topic: str
    option: str
    uses: int  # the repositories that use it
    of: int
