"""Finds a model's quote in the conversation, and gives back what was really said there."""

import re
from collections.abc import Sequence

from precedent_cli.hosts.transcripts.turn import Turn

_SHORTEST = 10  # letters and digits; anything shorter is found everywhere, unless it is a whole sentence
_LONGEST = 1000
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?](?=\s|\Z)|[。！？]|\n(?![ \t]*[a-z])")


def find(quote: str, turns: Sequence[Turn]) -> Turn | None:
    """The whole sentences that hold `quote`, from the first of `turns` that has it.

    Models tidy punctuation, case and Markdown, so only letters and digits are compared. They also clip, so the match
    is widened: "use Redis" must not be cut from "I would never use Redis".
    """
    wanted = _letters(quote)
    if not wanted:
        return None
    for turn in turns:
        at = _letters(turn.text).find(wanted)
        if at < 0:
            continue
        places = _places_of_letters(turn.text)
        said = _sentences(turn.text, places[at], places[at + len(wanted) - 1])
        is_telling = len(wanted) >= _SHORTEST or _letters(said) == wanted
        if is_telling and len(said) <= _LONGEST:
            return Turn(turn.speaker, said)
    return None


def _letters(words: str) -> str:
    return "".join(filter(str.isalnum, words.casefold()))


def _places_of_letters(words: str) -> list[int]:
    """Where in `words` each character of `_letters(words)` came from. One may give several: ß gives ss."""
    places = []
    for place, character in enumerate(words):
        places += [place] * len(_letters(character))
    return places


def _sentences(words: str, first: int, last: int) -> str:
    """The whole sentences around the characters from `first` to `last`."""
    ends = [found.end() for found in _SENTENCE_END.finditer(words)]
    start = max((end for end in ends if end <= first), default=0)
    stop = min((end for end in ends if end > last), default=len(words))
    return " ".join(words[start:stop].split()).removeprefix("- ")
