"""Holds sentences against the index. Only a strong match counts: a loose one sends an agent on unwanted work."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from precedent_cli.reminders import formats, intent, likeness
from precedent_cli.reminders.index import Entry, Index, NameCue, entries_led_to
from precedent_cli.reminders.sentence import Sentence, read_together

if TYPE_CHECKING:
    from precedent_cli.reminders.prose import Word


How: TypeAlias = Literal["against", "leaving", "rival", "phrase", "other", "question", "hint", "mention", "words"]

_STRONGEST_FIRST: tuple[How, ...] = (
    "against",
    "leaving",
    "rival",
    "phrase",
    "other",
    "question",
    "hint",
    "mention",
    "words",
)
_NEAREST = 100
_NEARBY = 3  # how many other words may stand among those of a short phrase


class Match:
    """A record that a sentence reopens, and how. `option` is the one that the sentence names, if any."""

    def __init__(self, entry: Entry, how: How, option: str = "", weight: float = 0) -> None:
        self.entry = entry
        self.how = how
        self.option = option
        self.weight = weight
        self.words: list[Word] = []  # those that name the option or the question

    @property
    def is_firm(self) -> bool:
        """Whether the sentence names what someone turned down in so many words."""
        return self.how == "against" and self.option in self.entry["firm"]

    def rank(self) -> tuple[int, int, float]:
        """More words say more: "a scheduled job" is on the scheduler before it is on the job queue."""
        return _STRONGEST_FIRST.index(self.how), -len(self.words), -self.weight


def reopened(index: Index, sentences: list[list[Word]], *, by_name_only: bool = False) -> list[Match]:
    """The strongest match for each record, best first. `by_name_only` is for a plan, which touches on many things."""
    read = list(map(Sentence, sentences)) if by_name_only else read_together(sentences)
    cues = [sentence.stem_set.union(sentence.runs, sentence.hints).intersection(index["leads"]) for sentence in read]
    entries = entries_led_to(index, set().union(*cues))
    best: dict[int, Match] = {}
    for sentence, own_cues in zip(read, cues, strict=True):
        places: set[int] = set()
        for cue in own_cues:
            places.update(index["leads"][cue])
        for place in places:
            entry = entries[place]
            match = _by_name(entry, sentence) or _by_phrase(entry, sentence)
            if not (match or by_name_only or _names_the_choice(entry, sentence)):
                match = _by_question(entry, sentence) or _by_task(entry, sentence) or _by_hint(entry, sentence)
                match = match or _by_mention(entry, sentence) or _by_words(entry, sentence, index["familiar"])
            if match and (place not in best or match.rank() < best[place].rank()):
                best[place] = match
    return _without_echoes(sorted((best[place] for place in sorted(best)), key=Match.rank))


def _without_echoes(matches: list[Match]) -> list[Match]:
    """Leaves out what adds little to a better match: a second word on one name or question, or a match in words."""
    kept: list[Match] = []
    for match in matches:
        is_first_hand = match.entry["kind"] != "borrowed" and match.option
        same_name = [other for other in kept if set(match.words).intersection(other.words)]
        is_as_good = len(same_name) == 1 and (
            match.rank() <= same_name[0].rank() or match.weight >= same_name[0].weight
        )
        is_an_echo = same_name and not (is_first_hand and (match.is_firm or is_as_good))
        is_too_loose = match.how == "words" and any(_outweighs(other, match) for other in kept)
        if not (is_an_echo or is_too_loose):
            kept.append(match)
    return kept


def _outweighs(better: Match, in_words: Match) -> bool:
    """Whether a match in words is not worth saying beside a better one."""
    if in_words.entry["kind"] != "own":
        return True
    if better.how == "words":
        return better.weight > in_words.weight
    return better.how not in ("question", "hint") and better.weight + likeness.LEAST_WEIGHT / 2 >= in_words.weight


def _by_name(entry: Entry, sentence: Sentence) -> Match | None:
    found = []
    for spelling in sorted(entry["names"].keys() & sentence.runs.keys()):
        cue = entry["names"][spelling]
        for start, end in sentence.runs[spelling]:
            if _is_the_name(cue, sentence, start, end) and (how := _how_named(entry, cue, sentence, start, end)):
                found.append(Match(entry, how, cue["option"], _nearness(entry, sentence)))
                found[-1].words = sentence.words[start:end]
    return min(found, key=Match.rank, default=None)


def _nearness(entry: Entry, sentence: Sentence) -> float:
    """Tells apart two records that match in the same way: the one whose title the sentence touches comes first."""
    if entry["kind"] == "regret":
        return _NEAREST
    names_a_question = bool(entry["topics"])
    is_about_its_choice = not entry["title_weights"].keys().isdisjoint(entry["names"])
    return sum(sentence.weights_in(entry["title_weights"])) + (names_a_question + is_about_its_choice) / 10


def _is_the_name(cue: NameCue, sentence: Sentence, start: int, end: int) -> bool:
    """False for a part of `js-yaml`, for "unit test" as unittest, and for "requests" in its everyday sense."""
    words = sentence.words
    if not (words[start].starts_chunk and words[end - 1].ends_chunk):
        return False
    is_run_together = sum(word.starts_chunk for word in words[start:end]) > cue["word_count"]
    if is_run_together and not words[start].is_marked:
        return False
    if cue["is_ambiguous"]:
        is_a_name_here = words[start].is_marked and (
            end <= sentence.taken_up_before or not intent.only_describes(words, start, end)
        )
        is_a_name_here = is_a_name_here or (not cue["is_common"] and intent.is_weighed(words, start, end))
        return is_a_name_here or intent.takes_up(words, start, end) or cue["side"] == "chosen"
    return True


def _how_named(entry: Entry, cue: NameCue, sentence: Sentence, start: int, end: int) -> How | None:
    words = sentence.words
    if cue["side"] == "chosen":
        is_clear = words[start].is_marked or not cue["is_ambiguous"]
        return "leaving" if entry["kind"] == "own" and is_clear and intent.gives_up(words, start, end) else None
    is_on_topic = not sentence.context_stems.isdisjoint(entry["topic_stems"])
    is_on_topic = is_on_topic or likeness.names_the_topic(entry, sentence) or intent.is_written_in(words, start)
    has_another_use = cue["needs_topic"] or any(map(sentence.context_stems.issuperset, cue["other_uses"]))
    if intent.rules_out(words, start, end) or (has_another_use and not is_on_topic):
        return None
    if cue["is_a_format"]:
        return cue["side"] if _picks_the_format(entry, sentence, start, end) else None
    if intent.takes_up(words, start, end) or end <= sentence.taken_up_before:
        return cue["side"]
    is_a_means = intent.is_a_means(words, start)
    if cue["is_in_use"] or sentence.is_upkeep or (sentence.is_looking and not is_a_means):
        return None
    # What the user turned down by name needs no more. An imported list, a rival or another project's word does.
    if cue["side"] == "against" and entry["kind"] != "borrowed" and not entry["is_from_a_file"]:
        return "against"
    is_proposed = (sentence.is_choosing or is_a_means) and not intent.only_describes(words, start, end)
    return cue["side"] if is_proposed or is_on_topic else None


def _picks_the_format(entry: Entry, sentence: Sentence, start: int, end: int) -> bool:
    """Short of a plain "use CSV", the record's topic must be in play: a CSV report is no way to store data."""
    if formats.is_picked(sentence.words, start, end):
        return True
    if sentence.is_upkeep or not formats.is_asked_for(sentence.words, start):
        return False
    if entry["kind"] != "borrowed" and formats.is_kept_in(sentence.words, start):
        return True
    subjects = formats.subjects(sentence.words)
    return not subjects.isdisjoint([*entry["topic_stems"], *entry["title_weights"]])


def _names_the_choice(entry: Entry, sentence: Sentence) -> bool:
    """Whoever asks for the chosen option by name needs no reminder of it."""
    for spelling in entry["names"].keys() & sentence.runs.keys():
        cue = entry["names"][spelling]
        is_asked_for = any(intent.is_a_tool(sentence.words, start) for start, _ in sentence.runs[spelling])
        if cue["side"] == "chosen" and (is_asked_for or not (cue["is_ambiguous"] or entry["is_from_a_file"])):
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
        if not span or intent.rules_out(sentence.words, *span):
            continue
        if option not in entry["format_phrases"] or _picks_the_format(entry, sentence, *span):
            return Match(entry, "phrase", option, len(present))
    return None


def _by_question(entry: Entry, sentence: Sentence) -> Match | None:
    """The sentence asks for something that the record has an answer to: "add a scheduled job"."""
    words = sentence.words
    for stems in [] if sentence.is_upkeep else entry["topics"]:
        span = sentence.span_of(stems, slack=0)
        if span and not intent.rules_out(words, *span):
            is_unmistakable = len(stems) > 1 and intent.is_started(words, span[0])
            if is_unmistakable or intent.asks_for(words, *span):
                return _question_match(entry, sentence, *span)
    return None


def _by_task(entry: Entry, sentence: Sentence) -> Match | None:
    """The sentence asks for work that needs an answer to the record's question: "send a digest every morning"."""
    for task in entry["tasks"]:
        spans = sentence.spans_of_task(task)
        if spans and intent.is_a_request(sentence.words, spans[0][0]):
            return _question_match(entry, sentence, *spans[-1])
    return None


def _by_hint(entry: Entry, sentence: Sentence) -> Match | None:
    """The prompt leaves a library open, and the sentence has words of the job that the record's choice does."""
    if not sentence.is_library_open:
        return None
    match = Match(entry, "hint")
    for stems in entry["hints"]:
        if span := sentence.span_of(stems, slack=0):
            match.words += [word for word in sentence.words[span[0] : span[1]] if word not in match.words]
        elif len(stems) == 1 and stems[0] in sentence.hints:
            match.words.append(sentence.hints[stems[0]])
    return match if match.words else None


def _question_match(entry: Entry, sentence: Sentence, start: int, end: int) -> Match:
    match = Match(entry, "question", weight=_nearness(entry, sentence))
    if entry["kind"] != "regret":  # a regret is said beside the choice
        match.words = sentence.words[start:end]
    return match


def _by_mention(entry: Entry, sentence: Sentence) -> Match | None:
    """The sentence proposes a name that the record's text has, though nobody knows on which side."""
    for at in [] if sentence.is_upkeep else sentence.proposed:
        word = sentence.words[at]
        if word.stem in entry["mentioned"] and word.ends_chunk:
            match = Match(entry, "mention", weight=_nearness(entry, sentence))
            match.words = [word]
            return match
    return None


def _by_words(entry: Entry, sentence: Sentence, familiar: set[str]) -> Match | None:
    weight = likeness.weight_of(entry, sentence, familiar)
    return Match(entry, "words", weight=weight) if weight else None
