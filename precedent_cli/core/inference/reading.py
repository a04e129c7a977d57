"""The state of reading one clause: its words, and the claims found in it so far."""

from typing import Literal, TypeAlias

from precedent_cli.core.inference import cues
from precedent_cli.core.inference.phrases import Phrase, phrases_at, purpose_at
from precedent_cli.core.mentions import Word

Side: TypeAlias = Literal["chose", "rejected"]
Force: TypeAlias = Literal["plain", "titles", "known", "listed", "in passing", "new"]
"""What a cue vouches for.

- plain: any short phrase.
- titles: any short phrase in a title, and elsewhere what looks like a name.
- known: only the names of known options.
- listed: the same, for a name that stands alone, so that even an ordinary word is meant as a name.
- in passing: known names, and only where a record first says what it decides.
- new: the same, and also what looks like a name, after a verb such as "introduce".
"""

_NEGATION_REACH = 6
_MOST_MEANS = 2


class Claim:
    """One thing that a clause takes a side on. `purpose` holds the words that say what for."""

    def __init__(self, side: Side, phrase: Phrase, force: Force, purpose: list[Word]) -> None:
        self.side = side
        self.phrase = phrase
        self.force = force
        self.purpose = purpose
        self.ends_the_clause = False
        self.is_resolute = False


class Reading:
    """A method that reads words returns the place at which to go on."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.claims: list[Claim] = []
        self.is_restricted = False
        self._claimed_up_to = 0

    def is_negated(self, at: int) -> bool:
        for word in reversed(self.words[max(self._claimed_up_to, at - _NEGATION_REACH) : at]):
            if word.lower in (",", ":"):
                return False
            if word.lower in cues.NEGATIONS or word.lower in ("stop", "against"):
                return True
        return False

    def is_hedged(self, at: int) -> bool:
        before = [word.lower for word in self.words[:at]]
        if ":" in before:  # "Option 2: use X"
            before = before[before.index(":") :]
        if before[-2:] == ["used", "to"]:
            return True
        said = [*before, self.word(at)]
        hedges: set[str] = set()
        for previous, word, following in zip(["", *said], before, said[1:], strict=False):
            is_firm = word == "option" and previous in cues.CHOICE_WORDS
            if word in cues.HEDGES and not is_firm:
                hedges.add(word)
            if (word, following) == (",", "we") or (word in ("and", "have") and following in cues.RESULTS):
                hedges -= cues.WEIGHING
        return bool(hedges)

    def word(self, at: int) -> str:
        return self.words[at].lower if 0 <= at < len(self.words) else ""

    def claim(self, side: Side, start: int, force: Force) -> int:
        found, end = phrases_at(self.words, start)
        self.add(side, found, force, end)
        return max(end, start)

    def add(self, side: Side, found: list[Phrase], force: Force, end: int) -> None:
        purpose = purpose_at(self.words, end)
        for phrase in found:
            self.claims.append(Claim(side, phrase, force, purpose))
        if found:
            self._claimed_up_to = end
        if found and side == "rejected" and self.word(end) in cues.RESTRICTIONS:
            self.is_restricted = True

    def after_means(self, at: int) -> int:
        for _ in range(_MOST_MEANS):
            is_a_purpose = self.word(at) == "as" and bool(self.claims) and bool(self.claims[-1].phrase.known)
            if self.word(at) not in cues.MEANS or is_a_purpose or self.is_cue(at):  # "in place of" is a cue
                break
            at = self.claim("chose", at + 1, "in passing")
        return at

    def is_cue(self, at: int) -> bool:
        if self.word(at) in ("to", "longer"):
            return True
        return at < len(self.words) and cues.cue_at(self.words, at) is not None
