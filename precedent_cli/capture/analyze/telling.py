"""Guesses which passages are worth a model's time. It only ranks them: the model does the reading."""

import re
from collections.abc import Iterable

from precedent_cli.capture.analyze.sources import Source

BEST_SCORE = 6

_SETTLES = re.compile(
    r"\b(?:instead of|rather than|in favou?r of|switch(?:ed|ing)? (?:\w+ )?(?:to|from)|(?:migrat|port)\w* .{0,40}\bto"
    r"|replac\w+ .{1,60}\b(?:with|by)|mov(?:e|ed|ing) (?:away )?from|got rid of|get rid of|stop(?:ped)? using|ditch\w*"
    r"|(?:^|: )drop(?:ped)?\b(?!-)|adopt\w*|standardi[sz]\w*|decided|decision|convention|policy|from now on"
    r"|going forward|by design|deliberate\w*|on purpose"
    r"|(?:we|i) (?:use|chose|prefer|avoid|don't|do not|never|always))\b",
    re.IGNORECASE,
)
_ORDERS = re.compile(
    r"\b(?:always|never|must|should|prefer\w*|avoid\w*|do not|don't|no longer|enforc\w+|uses?|using)\b", re.IGNORECASE
)
_EXPLAINS = re.compile(
    r"\b(?:because|since|so that|so (?:we|i|it)|otherwise|reason|to (?:avoid|prevent|keep)|turn(?:s|ed) out"
    r"|too (?:slow|many|much|heavy|complex)|simpler|faster|unmaintained|deprecated)\b",
    re.IGNORECASE,
)


def settles(words: str) -> bool:
    return bool(_SETTLES.search(words))


def score(words: str) -> int:
    """How likely a passage is to settle something. A reason counts double beside a choice or an order."""
    points = 3 * settles(words) + bool(_ORDERS.search(words))
    if _EXPLAINS.search(words):
        points += 2 if points else 1
    return points


def within(budget: int, best_first: Iterable[Source]) -> list[Source]:
    """The best sources that fit, each text once."""
    kept: dict[str, Source] = {}
    for source in best_first:
        size = len(source.text) + 80
        if size <= budget and source.text not in kept:
            kept[source.text] = source
            budget -= size
        if budget < 100:
            break
    return list(kept.values())
