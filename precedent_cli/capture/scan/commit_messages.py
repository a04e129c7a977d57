"""What a commit's message says of a swap. Who left and who came is known from the manifests, so little is read."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from precedent_cli.capture.scan.mentions import Mention
from precedent_cli.core import words
from precedent_cli.manifests.holdings import Holding

_MOST_SENTENCES = 120
_LONGEST_SENTENCE = 400
_MOST_WORDS_BETWEEN_THE_SIDES = 6

_NOT_PROSE = re.compile(
    r"^```.*?^```|^[ \t]*(?:[\w-]+-(?:by|id):|\[[^\]\n]+\]:|https?://\S+$|[#>|<]|-{3,}|\(cherry picked)[^\n]*",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_SHORT_LINE = re.compile(r"^(.{1,50})\n(?=[A-Z])", re.MULTILINE)  # it was not wrapped, so it ends a sentence
_SWAPS = re.compile(
    r"\b(?:replac|swap|switch|migrat|mov(?:e|ing)|port(?:ed|ing)?\b|conver|chang|instead of|rather than"
    r"|in (?:place|favou?r) of)|[-=]>|→",
    re.IGNORECASE,
)
_JOINS = re.compile(r"\b(?:with|by|to|for|from|of|than|replac\w+)\b|[-=]>|→", re.IGNORECASE)
_WITHIN_A_LIST = re.compile(r"\W*(?:(?:and|or)\b\W*)?")
_NOT_DONE = re.compile(r"\b(?:revert\w*|todo|should|could|would|might|consider\w*|renam\w+|don't|do not)\b", re.I)
_CAUSE = re.compile(r"\b(?:because(?! of (?:this|that))|due to|so that|(?<=, )since)\b.*", re.IGNORECASE)
_GROUND = re.compile(
    r"\b(?:we need|(?:is|are|been) (?:\w+ )?(?:deprecated|unmaintained|abandoned|archived|faster|smaller|lighter)"
    r"|(?:no longer|not) (?:\w+ )?(?:maintained|supported)|(?:does not|doesn't) support)\b",
    re.IGNORECASE,
)


class _List(NamedTuple):
    """Names that stand together in a sentence, and are all old or all new."""

    is_old: bool
    start: int
    end: int
    holdings: list[Holding]


def sentences(message: str) -> list[str]:
    """The subject, then each sentence of the body. Trailers, links and code are left out."""
    subject, _, body = message.strip().partition("\n")
    found = [subject.strip(), *words.sentences(_SHORT_LINE.sub("\\1\n\n", _NOT_PROSE.sub("", body)))]
    return [sentence[:_LONGEST_SENTENCE] for sentence in found[:_MOST_SENTENCES]]


def tells_of_a_swap(sentence: str) -> bool:
    return bool(_SWAPS.search(sentence)) and not is_not_done(sentence)


def is_not_done(sentence: str) -> bool:
    """Whether it speaks of a plan, an undoing or a mere new name."""
    return bool(_NOT_DONE.search(sentence))


def joined_sides(
    sentence: str, mentions: list[Mention], old_keys: Collection[str]
) -> list[tuple[list[Holding], list[Holding]]]:
    """The old and the new names that stand side by side in a sentence, with a word such as "with" between them."""

    lists: list[_List] = []
    for mention in mentions:
        sides = {holding.key in old_keys for holding in mention.holdings}
        if len(sides) > 1:  # the name fits both
            continue
        is_old = sides.pop()
        if lists and lists[-1].is_old == is_old and _WITHIN_A_LIST.fullmatch(sentence[lists[-1].end : mention.start]):
            lists[-1] = lists[-1]._replace(end=mention.end, holdings=lists[-1].holdings + mention.holdings)
        else:
            lists.append(_List(is_old, mention.start, mention.end, mention.holdings))
    found = []
    for first, second in pairwise(lists):
        between = sentence[first.end : second.start]
        is_one_clause = len(between.split()) <= _MOST_WORDS_BETWEEN_THE_SIDES and not re.search(r"[:;,\]] ", between)
        if first.is_old != second.is_old and is_one_clause and _JOINS.search(between):
            found.append((first.holdings, second.holdings) if first.is_old else (second.holdings, first.holdings))
    return found


def reason_in(sentence: str, *, is_subject: bool) -> str:
    """The sentence, if it plainly gives a reason. A subject says what was done, so only its "because" is taken."""
    cause = _CAUSE.search(sentence)
    if is_subject:
        return cause[0] if cause else ""
    return sentence if cause or _GROUND.search(sentence) else ""


def is_a_list_of_changes(message: str) -> bool:
    """Whether the body starts as a squashed branch's does. Its items then do not explain the subject."""
    return message.strip().partition("\n")[2].strip().startswith(("- ", "* "))
