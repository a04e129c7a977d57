"""Reads which things a sentence of a commit message says were replaced by which."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from precedent_cli.capture.scan.mentions import Mention
from precedent_cli.manifests.holdings import Holding


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_CHANGE = r"replac|swap|switch|migrat|mov(?:e|ing)|port(?:ed|ing|s)?\b|conver|chang|transition|substitut|rewr[io]t"
_REMOVAL = r"remov|drop|ditch|delet|deprecat|retir|get(?:ting)? rid|good ?bye|bye|kill|eliminat|stop using"
_FEW_WORDS = r"(?:(?!and\b|also\b|then\b)[^\s,;]+ ){0,4}"
_LEAD_IN = r"(?:(?:the|an?|new|using|use|plain|just|official|latest|native) )*[`'\"*@\[]*(?:[\w.-]+[/:])*"

_SPEAKS_OF_A_CHANGE = _pattern(rf"\b(?:{_CHANGE})")
_SPEAKS_OF_A_REMOVAL = _pattern(rf"\b(?:{_REMOVAL})")
_SWAP_WORD = _pattern(rf"\b(?:{_CHANGE}|{_REMOVAL}|instead|rather|in place|in lieu|over\b)|[-=]>|→")
# Each of these is the whole text between the two names.
_OLD_THEN_NEW = _pattern(rf"\S* {_FEW_WORDS}(?:with|by|to|for|into) {_LEAD_IN}")
_OLD_THEN_NEW_WITH_NO_VERB = _pattern(
    rf"\S* ?{_FEW_WORDS}(?:in favou?r of|[-=]+>|→|hello|(?:and |\W )?(?:use|(?:replaced?|switch|move) (?:it )?\w+)) ?"
    rf"{_LEAD_IN}"
)
_NEW_THEN_OLD = _pattern(
    rf"\S* {_FEW_WORDS}(?:instead of|rather than|in (?:place|lieu) of|(?:to )?replac(?:e|es|ing|ement for)) {_LEAD_IN}"
)
_NEW_FROM_OLD = _pattern(rf"\S* (?:\S+ )?(?:from|over) {_LEAD_IN}")
# In "Editor: switch to TypeScript" the first name only says which part was changed.
_ENDS_A_PREFIX = _pattern(r"^[\w ]*[)\]]?!?: |^\] ")
_WITHIN_A_LIST = _pattern(r"[\W]*(?:(?:and|or)\b\W*)?")
_JUST_BEFORE_THE_NEW = _pattern(rf"\b(?:us(?:e|ing)|adopt|(?:{_CHANGE})\w* {_FEW_WORDS}(?:to|with|by|for)) {_LEAD_IN}$")
_JUST_BEFORE_THE_OLD = _pattern(
    rf"\b(?:replac\w+|swap\w*(?: out)?|instead of|(?:{_CHANGE})\w* (?:away )?(?:from|off)) {_LEAD_IN}$"
)
_JUST_AFTER_A_REMOVAL = _pattern(rf"\b(?:{_REMOVAL}|replac)\w* (?:\w+ (?:on|of) )?{_LEAD_IN}$")
_NOT_DONE = _pattern(r"\b(?:revert\w*|todo|should|could|would|might|consider\w*|renam\w+|don't|do not)\b")


@dataclass(frozen=True, slots=True)
class Stated:
    old: list[Holding]
    new: list[Holding]


@dataclass(slots=True)
class _Run:
    """Names that stand in one list, and are all old or all new."""

    is_old: bool
    start: int
    end: int
    holdings: list[Holding]


def may_tell_of_a_swap(sentence: str) -> bool:
    """A quick test that spares most sentences the search for names."""
    return bool(_SWAP_WORD.search(sentence)) and not is_not_done(sentence)


def stated_swaps(sentence: str, mentions: list[Mention], old_keys: Collection[str]) -> list[Stated]:
    """The swaps that a sentence states.

    Who left and who came is known from the manifests. The sentence must join them, and in that direction.
    """
    found = []
    for first, second in pairwise(_runs(sentence, mentions, old_keys)):
        before, between = sentence[: first.start], sentence[first.end : second.start]
        if _ENDS_A_PREFIX.search(between):
            continue
        if first.is_old and not second.is_old and _joins_old_to_new(before, between):
            found.append(Stated(first.holdings, second.holdings))
        elif second.is_old and not first.is_old and _joins_new_to_old(before, between):
            found.append(Stated(second.holdings, first.holdings))
    return found


def is_not_done(sentence: str) -> bool:
    """Whether it speaks of a plan, an undoing or a mere new name."""
    return bool(_NOT_DONE.search(sentence))


def takes_up(sentence: str, mention: Mention) -> bool:
    """Whether the sentence takes it up, as in "Use Terser" or "Switch to Terser"."""
    return bool(_JUST_BEFORE_THE_NEW.search(sentence[: mention.start]))


def replaces(sentence: str, mention: Mention) -> bool:
    """Whether the sentence replaces it, as in "Replace Uglifier" or "Move away from Uglifier"."""
    return bool(_JUST_BEFORE_THE_OLD.search(sentence[: mention.start]))


def removes(sentence: str, mention: Mention) -> bool:
    """Whether the sentence removes it, as in "Drop the dependency on Uglifier"."""
    return bool(_JUST_AFTER_A_REMOVAL.search(sentence[: mention.start]))


def _runs(sentence: str, mentions: list[Mention], old_keys: Collection[str]) -> list[_Run]:
    runs: list[_Run] = []
    for mention in mentions:
        old = [holding for holding in mention.holdings if holding.key in old_keys]
        if old and len(old) < len(mention.holdings):  # the name fits both sides
            continue
        goes_on = runs and runs[-1].is_old == bool(old)
        if goes_on and _WITHIN_A_LIST.fullmatch(sentence[runs[-1].end : mention.start]):
            runs[-1].end = mention.end
            runs[-1].holdings += mention.holdings
        else:
            runs.append(_Run(bool(old), mention.start, mention.end, list(mention.holdings)))
    return runs


def _joins_old_to_new(before: str, between: str) -> bool:
    has_verb = _SPEAKS_OF_A_CHANGE.search(before + between)
    if has_verb and _OLD_THEN_NEW.fullmatch(between):
        return True
    has_verb_or_arrow = has_verb or _SPEAKS_OF_A_REMOVAL.search(before) or re.search("[-=]>|→", between)
    return bool(has_verb_or_arrow and _OLD_THEN_NEW_WITH_NO_VERB.fullmatch(between))


def _joins_new_to_old(before: str, between: str) -> bool:
    if _NEW_THEN_OLD.fullmatch(between):
        return True
    return bool(_JUST_BEFORE_THE_NEW.search(before) and _NEW_FROM_OLD.fullmatch(between))
