"""Holds sentences against the index. Only a strong match counts: a loose one sends an agent on unwanted work."""

from __future__ import annotations

from precedent_cli.features.reopening import intent
from precedent_cli.features.reopening.index import MOST_NAME_WORDS, entries_led_to

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal, TypeAlias

    from precedent_cli.features.reopening.index import Entry, Index, NameCue
    from precedent_cli.features.reopening.prose import Word

    How: TypeAlias = Literal["against", "rival", "leaving", "phrase", "question", "words"]

LEAST_WEIGHT = 2.0  # a telling word of a title weighs 1

_STRONGEST_FIRST: tuple[How, ...] = ("against", "leaving", "rival", "phrase", "question", "words")
_NEARBY = 3  # how many other words may stand among those of a short phrase


class Match:
    """A record that a sentence reopens, and how. `option` is the one that the sentence names, if any."""

    def __init__(self, entry: Entry, how: How, option: str = "", weight: float = 0) -> None:
        self.entry = entry
        self.how = how
        self.option = option
        self.weight = weight

    @property
    def is_firm(self) -> bool:
        """Whether the sentence names what someone turned down in so many words."""
        return self.how == "against" and self.option in self.entry["firm"]

    def rank(self) -> tuple[int, float]:
        return _STRONGEST_FIRST.index(self.how), -self.weight


class Sentence:
    """A sentence, with each run of words that could be a name."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.stems = [word.stem for word in words]
        self.stem_set = set(self.stems)
        self.is_upkeep = intent.is_upkeep(words)
        self.is_choosing = intent.is_choosing(words) and not self.is_upkeep
        self.runs: dict[str, list[tuple[int, int]]] = {}
        for start in range(len(words)):
            run = ""
            for end in range(start + 1, min(start + MOST_NAME_WORDS, len(words)) + 1):
                run += words[end - 1].text
                for spelling in {run, run.rstrip("0123456789").removesuffix("v") if run[-1].isdigit() else run}:
                    self.runs.setdefault(spelling, []).append((start, end))

    def span_of(self, stems: list[str], slack: int) -> tuple[int, int] | None:
        """Where these stems stand together, in any order, with at most `slack` other words among them."""
        if not self.stem_set.issuperset(stems):
            return None
        for start, first in enumerate(self.stems):
            window = self.stems[start : start + len(stems) + slack]
            if first in stems and set(window).issuperset(stems):
                return start, start + max(map(window.index, stems)) + 1
        return None


def reopened(index: Index, sentences: list[list[Word]], *, by_name_only: bool = False) -> list[Match]:
    """The strongest match for each record, best first. `by_name_only` is for a plan, which touches on many things."""
    read = [Sentence(words) for words in sentences]
    cues = [sentence.stem_set.union(sentence.runs).intersection(index["leads"]) for sentence in read]
    entries = entries_led_to(index, set().union(*cues))
    best: dict[int, Match] = {}
    for sentence, own_cues in zip(read, cues, strict=True):
        for place in {place for cue in own_cues for place in index["leads"][cue]}:
            entry = entries[place]
            match = _by_name(entry, sentence) or _by_phrase(entry, sentence)
            if not (match or by_name_only or sentence.is_upkeep or _names_the_choice(entry, sentence)):
                match = _by_question(entry, sentence) or _by_words(entry, sentence)
            if match and (place not in best or match.rank() < best[place].rank()):
                best[place] = match
    return _without_echoes(sorted((best[place] for place in sorted(best)), key=Match.rank))


def _without_echoes(matches: list[Match]) -> list[Match]:
    """One record for each option named. A match in words alone is given only where there is nothing better."""
    kept: list[Match] = []
    for match in matches:
        is_an_echo = match.option and any(match.option.casefold() == other.option.casefold() for other in kept)
        if not is_an_echo and not (kept and match.how == "words"):
            kept.append(match)
    return kept


def _by_name(entry: Entry, sentence: Sentence) -> Match | None:
    found = []
    for spelling in sorted(entry["names"].keys() & sentence.runs.keys()):
        cue = entry["names"][spelling]
        for start, end in sentence.runs[spelling]:
            if how := _how_named(entry, cue, sentence, start, end):
                found.append(Match(entry, how, cue["option"]))
    return min(found, key=Match.rank, default=None)


def _how_named(entry: Entry, cue: NameCue, sentence: Sentence, start: int, end: int) -> How | None:
    words = sentence.words
    is_whole = words[start].starts_chunk and words[end - 1].ends_chunk
    is_taken_up = intent.takes_up(words, start, end)
    is_on_topic = not sentence.stem_set.isdisjoint(entry["topic_stems"])
    if cue["is_ambiguous"] and not (is_whole and (words[start].is_marked or is_taken_up)):
        return None
    if cue["side"] == "chosen":
        is_left = entry["kind"] == "own" and is_whole and intent.gives_up(words, start, end)
        return "leaving" if is_left else None
    if intent.rules_out(words, start, end) or (sentence.is_upkeep and not is_taken_up):
        return None
    has_another_use = any(sentence.stem_set.issuperset(stems) for stems in cue["other_uses"])
    if (cue["needs_topic"] or has_another_use) and not is_on_topic:
        return None
    is_proposed = is_taken_up or sentence.is_choosing or is_on_topic
    if entry["kind"] == "borrowed" and not is_proposed:
        return None
    if cue["side"] == "rival":
        return "rival" if is_whole and (is_proposed or intent.is_a_means(words, start)) else None
    return "against"


def _names_the_choice(entry: Entry, sentence: Sentence) -> bool:
    """Whoever asks for the chosen option by name needs no reminder of it."""
    for spelling in entry["names"].keys() & sentence.runs.keys():
        cue = entry["names"][spelling]
        if cue["side"] == "chosen" and not cue["is_ambiguous"]:
            return True
    return False


def _by_phrase(entry: Entry, sentence: Sentence) -> Match | None:
    """A rejected option such as "class components". A long one may lack a word or two."""
    if sentence.is_upkeep:
        return None
    for option, stems in entry["phrases"].items():
        present = [stem for stem in stems if stem in sentence.stem_set]
        if len(present) < 2 or len(present) * 3 < len(stems) * 2:
            continue
        span = sentence.span_of(present, slack=0 if len(stems) == 2 else _NEARBY * (len(present) - 1))
        if span and not intent.rules_out(sentence.words, *span):
            return Match(entry, "phrase", option, len(present))
    return None


def _by_question(entry: Entry, sentence: Sentence) -> Match | None:
    """The sentence asks for something that the record has an answer to: "add a scheduled job"."""
    words = sentence.words
    for stems in entry["topics"]:
        span = sentence.span_of(stems, slack=0)
        if span and not intent.rules_out(words, *span):
            is_unmistakable = len(stems) > 1 and intent.starts_something(words, span[0])
            if is_unmistakable or intent.asks_for(words, *span):
                return Match(entry, "question", weight=len(stems))
    for stems in entry["tasks"]:
        span = sentence.span_of(stems, slack=_NEARBY if len(stems) > 1 else 0)
        if span and intent.is_a_request(words, span[0]) and not intent.rules_out(words, *span):
            return Match(entry, "question", weight=len(stems))
    return None


def _by_words(entry: Entry, sentence: Sentence) -> Match | None:
    """The sentence holds much of the record's title, or some of it and more of its deciding sentence."""
    in_title = [weight for stem, weight in entry["title_weights"].items() if stem in sentence.stem_set]
    elsewhere = [weight for stem, weight in entry["other_weights"].items() if stem in sentence.stem_set]
    weight = sum(in_title) + sum(elsewhere)
    covers_the_title = sum(in_title) * 3 >= sum(entry["title_weights"].values())
    if in_title and covers_the_title and weight >= LEAST_WEIGHT:
        return Match(entry, "words", weight=weight)
    return None
