"""Holds sentences against the triggers' cues. A rare cue says more than a common one, and a long one than a short."""

from collections import Counter

from precedent_cli.guards.watchlist import Watched
from precedent_cli.reminders import everyday
from precedent_cli.reminders.prose import Sentence

LEAST_OWN = 1.0
LEAST_BORROWED = 1.5  # what another project settled must be more plainly at stake
LEAST_IN_A_PLAN = 2.0  # a plan touches on many things
MOST_WORDS_BETWEEN = 5
_SHARED_BY_MANY = 3  # a word in the cues or titles of this many records is the project's own subject


def by_cues(triggers: list[Watched], sentences: list[Sentence], *, is_a_plan: bool) -> list[tuple[float, Watched]]:
    """The triggers whose cues the sentences hold, with how much those tell, best first."""
    said = {stem for sentence in sentences for stem in sentence.stems}
    fired = []
    for trigger in triggers:
        cues = [cue for cue in trigger["cues"] if said.issuperset(cue)]
        if held := [cue for cue in cues if any(_holds(sentence, cue) for sentence in sentences)]:
            fired.append((trigger, held))
    holders = Counter(tuple(cue) for _, held in fired for cue in held)
    found = []
    for trigger, held in fired:
        worth: dict[str, float] = {}
        for cue in held:
            rarity = 1 if holders[tuple(cue)] < _SHARED_BY_MANY else 0.5
            for stem in cue:
                # Two everyday words are no everyday phrase.
                weight = max(everyday.weight(stem), 0.75 if len(cue) > 1 else 0)
                worth[stem] = max(worth.get(stem, 0), weight * rarity)
        least = LEAST_BORROWED if trigger["is_borrowed"] else LEAST_OWN
        if sum(worth.values()) >= (LEAST_IN_A_PLAN if is_a_plan else least):
            found.append((sum(worth.values()), trigger))
    return sorted(found, key=lambda each: (each[1]["is_borrowed"], -each[0]))


def _holds(sentence: Sentence, cue: list[str]) -> bool:
    """Whether a cue's words stand near each other. One word alone counts only where something is asked for."""
    if len(cue) == 1:
        return cue[0] in sentence.stems and not sentence.is_upkeep
    width = len(cue) + MOST_WORDS_BETWEEN
    starts = [at for at, stem in enumerate(sentence.stems) if stem in cue]
    return any(set(sentence.stems[at : at + width]).issuperset(cue) for at in starts)


def by_titles(triggers: list[Watched], sentence: Sentence) -> dict[str, float]:
    """How much a sentence shares with the title of each record here that has no cues, by uid."""
    said = set(sentence.stems)
    shared = {each["uid"]: said.intersection(each["title"]) for each in triggers if not each["is_borrowed"]}
    holders = Counter(stem for stems in shared.values() for stem in stems)
    found = {}
    for uid, stems in shared.items():
        worth = sum(everyday.weight(stem) * (1 if holders[stem] < _SHARED_BY_MANY else 0.5) for stem in stems)
        if worth >= LEAST_OWN:
            found[uid] = worth
    return found
