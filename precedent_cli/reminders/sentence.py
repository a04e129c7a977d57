"""Finds names, phrases and tasks among the words of one sentence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.reminders import intent, whole_prompt
from precedent_cli.reminders.index import MOST_NAME_WORDS, Task

if TYPE_CHECKING:
    from precedent_cli.reminders.prose import Word


_TASK_GAP = 6  # how many other words may stand between two parts of a task
_REACH_BACK = 2  # over how many sentences "use it" can point


class Sentence:
    """A sentence, with each run of words that could be a name."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.stems = [word.stem for word in words]
        self.stem_set = set(self.stems)
        self.hints = {word.hint: word for word in words if word.hint}
        self.is_upkeep = intent.is_upkeep(words)
        self.is_looking = intent.is_looking(words)
        self.is_choosing = intent.is_choosing(words)
        self.proposed = [at for at in range(len(words)) if intent.proposes_a_name(words, at)]
        self.taken_up_before = 0  # later words ask to use what it names before this place
        self.context_stems = set(self.stems)  # with those of a later sentence that says what it is for
        self.is_library_open = False  # anywhere in the prompt
        self.runs: dict[str, list[tuple[int, int]]] = {}
        for start in range(len(words)):
            run = ""
            for end in range(start + 1, min(start + MOST_NAME_WORDS, len(words)) + 1):
                run += words[end - 1].text
                self.runs.setdefault(run, []).append((start, end))
                if run[-1].isdigit():  # `gplv3` is gpl too
                    self.runs.setdefault(run.rstrip("0123456789").removesuffix("v"), []).append((start, end))

    def span_of(self, stems: list[str], slack: int) -> tuple[int, int] | None:
        """Where these stems stand together, in any order, with at most `slack` other words among them."""
        if not self.stem_set.issuperset(stems):
            return None
        for start, first in enumerate(self.stems):
            window = self.stems[start : start + len(stems) + slack]
            if first in stems and set(window).issuperset(stems):
                return start, start + max(map(window.index, stems)) + 1
        return None

    def spans_of_task(self, task: Task) -> list[tuple[int, int]]:
        """Where each part of a task stands, close after the one before. Empty unless all are there."""
        chains = [[span] for span in self._spans_of(task[0])]
        for part in task[1:]:
            longer = []
            for start, end in self._spans_of(part):
                fitting = [chain for chain in chains if 0 <= start - chain[-1][1] <= _TASK_GAP]
                if fitting:
                    longer.append([*fitting[0], (start, end)])
            chains = longer
        return chains[0] if chains else []

    def _spans_of(self, alternatives: list[str]) -> list[tuple[int, int]]:
        found = []
        for stems in map(str.split, alternatives):
            if self.stem_set.issuperset(stems):
                starts = [at for at in range(len(self.stems)) if self.stems[at : at + len(stems)] == stems]
                found += [(start, start + len(stems)) for start in starts]
        return sorted(found)

    def weights_in(self, weights: dict[str, float]) -> list[float]:
        """The weight of each of these stems that it holds. A chunk such as `cloud.gov` counts once."""
        found: dict[str, float] = {}
        is_counted = False
        for word in self.words:
            is_counted = is_counted and not word.starts_chunk
            if word.stem in weights:
                found.setdefault(word.stem, weights[word.stem] / 4 if is_counted else weights[word.stem])
                is_counted = True
        return list(found.values())


def read_together(sentences: list[list[Word]]) -> list[Sentence]:
    """The sentences of a prompt, each with what the others say of it."""
    read = [Sentence(words) for words in sentences]
    is_library_open = any(map(whole_prompt.leaves_the_library_open, sentences))
    for number, sentence in enumerate(read):
        sentence.is_library_open = is_library_open
        if number and whole_prompt.offers(sentences[number - 1]) and not sentence.is_upkeep:
            read[number - 1].context_stems |= sentence.stem_set
        place = whole_prompt.points_back(sentence.words)
        if place is None or sentence.is_upkeep:
            continue
        sentence.taken_up_before = place
        for earlier in read[max(number - _REACH_BACK, 0) : number]:
            if not earlier.is_upkeep:
                earlier.taken_up_before = len(earlier.words)
                earlier.context_stems |= sentence.stem_set
    return read
