"""Candidates from an agent's rule files, where a sentence sets one technology against another."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from precedent_cli.capture.scan.candidates import Candidate
from precedent_cli.capture.scan.rule_files import FRONT_MATTER, RuleFile
from precedent_cli.core import words
from precedent_cli.core.mentions import Mention
from precedent_cli.core.sides import Sides, plain, read_sides
from precedent_cli.manifests.holdings import Holding, key_of

_LONGEST_SENTENCE = 400
# Indented lines are not taken for code: many of these files are plain text.
_PARSER = MarkdownIt("commonmark", {"html": False}).disable(["code", "inline", "lheading"])
_NOT_MEANT = re.compile(r"<!--.*?(?:-->|\Z)|~~[^~\n]+~~", re.DOTALL)
# A line break ends a rule, full stop or not, unless the line was plainly wrapped.
_WRAP = re.compile(r"((?:[,(]|\b(?i:of|not|than|over|use|with|and|or|to|the|never|prefer)) *)\n|\n(?= *[a-z`(])")
_WHAT_NOT_TO_DO = re.compile(
    r"\b(?:don[’']?ts?|do not|never|avoid|anti-?patterns?|mistakes?|wrong|bad|incorrect|forbidden|prohibited)\b|❌",
    re.IGNORECASE,
)
_TURNS_SOMETHING_DOWN = re.compile(r"\b(?:not|never|no|avoid|instead|rather|over|forbidden|banned)\b|n[’']t", re.I)
_SAYS_WHICH_SIDE = re.compile(r"\b(?:not|never|avoid|prefer)\b|n[’']t", re.IGNORECASE)
# What follows the rule after a colon, a dash or "because", unless that is a further order.
_REASON = re.compile(
    r"(?:\b(?:because|since) |(?::| [-–]{1,2}|—|;) ?(?!`|(?:use|run|see|always|never|do)\b))([^\s:]+(?: [^\s:]+){2,})$",
    re.IGNORECASE,
)


class Sentence(NamedTuple):
    text: str  # as written, with its lines joined
    line: int


def candidates_from_rules(file: RuleFile, held: list[Holding]) -> Iterator[Candidate]:
    """Reads all of the file but its front matter, comments and code blocks."""
    in_use = {holding.key for holding in held}
    text = file.text
    for pattern in FRONT_MATTER, _NOT_MEANT:
        text = pattern.sub(lambda found: "\n" * found[0].count("\n"), text)
    heading = lead_in = ""
    for opening, token in pairwise(_PARSER.parse(text)):
        if token.type != "inline" or not token.map:
            continue
        if opening.type == "heading_open":
            heading = token.content
        if token.level == 1:  # it is in no list
            lead_in = ""
        if _TURNS_SOMETHING_DOWN.search(token.content):
            sentences = list(_sentences(token.content, token.map[0] + 1))
            found = _from_passage(file, sentences, bool(_WHAT_NOT_TO_DO.search(f"{heading} {lead_in}")))
            yield from (candidate for candidate in found if not _is_belied(candidate, in_use))
        if token.content.rstrip("*_ ").endswith(":"):
            lead_in = token.content.rpartition("\n")[2]


def _sentences(passage: str, first_line: int) -> Iterator[Sentence]:
    line_of_word = [number for number, row in enumerate(passage.split("\n"), first_line) for _ in row.split()]
    words_before = 0
    for row in _WRAP.sub(r"\1 ", passage).split("\n"):
        for sentence in words.sentences(" ".join(row.split())):
            if len(sentence) <= _LONGEST_SENTENCE:
                yield Sentence(sentence, line_of_word[min(words_before, len(line_of_word) - 1)])
            words_before += len(sentence.split())


def _is_belied(candidate: Candidate, in_use: set[str]) -> bool:
    """A project that holds only what the rule rejects has moved on, or the sentence was misread."""
    holds_the_chosen = any(key_of(name) in in_use for name in candidate.chose)
    return not holds_the_chosen and any(key_of(name) in in_use for name in candidate.rejected)


def _from_passage(file: RuleFile, passage: list[Sentence], is_under_a_warning: bool) -> Iterator[Candidate]:
    """The choices in a paragraph, list item or heading. The two sides may stand in one sentence, or in neighbours.

    Under a heading or lead-in such as "Don't", a sentence may describe what not to do.
    """
    read = []
    for sentence in passage:
        is_an_example = is_under_a_warning and not _SAYS_WHICH_SIDE.search(sentence.text)
        read.append((sentence, Sides([], []) if is_an_example else read_sides(sentence.text)))
    rejected_keys = {key_of(loser.name) for _, sides in read for loser in sides.rejected}
    for number, (sentence, sides) in enumerate(read):
        for winner in sides.chose:
            losers: list[Mention] = []
            telling = []
            for neighbour, its_sides in read[max(number - 1, 0) : number + 2]:
                rivals = [loser for loser in its_sides.rejected if loser.is_rival_of(winner)]
                losers += rivals
                if rivals or neighbour is sentence:
                    telling.append(neighbour)
            if losers and key_of(winner.name) not in rejected_keys:
                yield _candidate(file, winner, losers, telling)


def _candidate(file: RuleFile, winner: Mention, losers: list[Mention], sentences: list[Sentence]) -> Candidate:
    quote = " ".join(sentence.text for sentence in sentences)
    end_of_rule = max(plain(quote).casefold().find(named.written.casefold()) for named in [winner, *losers])
    reason = _REASON.search(plain(quote), max(end_of_rule, 0))
    topics = [next(question for question in winner.questions if question in loser.questions) for loser in losers]
    return Candidate(
        speaker="rule file",
        source=f"{file.path}:{sentences[0].line}",
        quote=quote,
        chose=[winner.name],
        rejected=list({key_of(loser.name): loser.name for loser in losers}.values()),
        topics=list(dict.fromkeys(topics)),
        reason=reason[1] if reason else "",
        files=file.globs,
        paths=file.globs,
        is_tooling=any(option.commands for option in winner.options),
    )
