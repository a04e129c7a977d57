"""Candidates from an agent's rule files, where a sentence sets one technology against another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from precedent_cli.capture.scan import rule_files
from precedent_cli.capture.scan.candidates import Candidate
from precedent_cli.capture.scan.commit_messages import gives_a_cause
from precedent_cli.capture.scan.rule_files import Passage, Sentence
from precedent_cli.core import vocabulary
from precedent_cli.core.sides import plain, read_sides
from precedent_cli.manifests.holdings import Holding, key_of

_TURNS_SOMETHING_DOWN = re.compile(r"\b(?:not|never|no|avoid|instead|rather|over|forbidden|banned)\b|n[’']t", re.I)
_SAYS_WHICH_SIDE = re.compile(r"\b(?:not|never|avoid|prefer)\b|n[’']t", re.IGNORECASE)
_EXPLANATION = re.compile(r"(?::| [-–—]{1,2} |—|;|\bbecause\b|\bsince\b) *(\S[^:]*)$")
_ORDER = re.compile(r"(?:use|run|see|always|never|do)\b", re.IGNORECASE)
_FEWEST_WORDS_IN_A_REASON = 3


@dataclass(frozen=True, slots=True)
class _Named:
    """A technology that a sentence chooses or rejects."""

    name: str
    options: Sequence[vocabulary.Option]
    sentence: Sentence


def candidates_from_rules(path: str, text: str, held: list[Holding]) -> list[Candidate]:
    in_use = {holding.key for holding in held}
    found = []
    for passage in rule_files.passages(text):
        if any(_TURNS_SOMETHING_DOWN.search(sentence.text) for sentence in passage.sentences):
            found += [each for each in _from_passage(path, passage) if not _is_belied(each, in_use)]
    return found


def _is_belied(candidate: Candidate, in_use: set[str]) -> bool:
    """A project that holds only what the rule rejects has moved on, or the sentence was misread."""
    holds_the_chosen = any(key_of(name) in in_use for name in candidate.chose)
    return not holds_the_chosen and any(key_of(name) in in_use for name in candidate.rejected)


def _from_passage(path: str, passage: Passage) -> Iterator[Candidate]:
    """The choices in a passage. What is chosen and what is rejected may stand in one sentence, or in neighbours."""
    sides = [_sides(sentence, passage) for sentence in passage.sentences]
    rejected_keys: set[str] = set()
    for _, rejected in sides:
        rejected_keys.update(key_of(named.name) for named in rejected)
    for number, (chosen, _) in enumerate(sides):
        rejected_nearby = []
        for _, rejected in sides[max(number - 1, 0) : number + 2]:
            rejected_nearby += rejected
        for winner in chosen:
            losers = [each for each in rejected_nearby if _question(winner, each)]
            if losers and key_of(winner.name) not in rejected_keys:
                yield _candidate(path, winner, losers)


def _sides(sentence: Sentence, passage: Passage) -> tuple[list[_Named], list[_Named]]:
    """What a sentence chooses, and what it rejects."""
    chosen: list[_Named] = []
    rejected: list[_Named] = []
    if passage.is_under_a_warning and not _SAYS_WHICH_SIDE.search(sentence.text):
        return chosen, rejected
    for side, found in zip((chosen, rejected), read_sides(sentence.text), strict=True):
        side += [_Named(name.name, name.options, sentence) for name in found]
    return chosen, rejected


def _question(one: _Named, other: _Named) -> str:
    """The question on which the table has the two as rivals, or ""."""
    for mine in one.options:
        for theirs in other.options:
            if vocabulary.are_rivals(mine, theirs):
                return next(question for question in mine.questions if question in theirs.questions)
    return ""


def _candidate(path: str, winner: _Named, losers: list[_Named]) -> Candidate:
    sentences = [winner.sentence]
    all_names = [winner.name]
    rejected_by_key = {}
    topics = []
    for loser in losers:
        sentences.append(loser.sentence)
        all_names.append(loser.name)
        rejected_by_key[key_of(loser.name)] = loser.name
        topics.append(_question(winner, loser))
    sentences = sorted(dict.fromkeys(sentences), key=lambda sentence: sentence.line)
    quote = " ".join(sentence.text for sentence in sentences)
    return Candidate(
        speaker="rule file",
        source=f"{path}:{sentences[0].line}",
        quote=quote,
        chose=[winner.name],
        rejected=list(rejected_by_key.values()),
        topics=list(dict.fromkeys(topics)),
        reason=_reason(plain(quote), all_names),
        files=(path,),
        is_tooling=any(option.commands for option in winner.options),
    )


def _reason(quote: str, options: list[str]) -> str:
    """What follows the rule after a colon, a dash or "because", as in "Use uv, not Poetry: installs are quick"."""
    end_of_rule = max(quote.casefold().find(name.casefold()) for name in options)
    explanation = _EXPLANATION.search(quote, max(end_of_rule, 0))
    if not explanation or len(explanation[1].split()) < _FEWEST_WORDS_IN_A_REASON:
        return ""
    is_another_order = explanation[1].startswith("`") or _ORDER.match(explanation[1])
    if gives_a_cause(explanation[0]) or not is_another_order:
        return explanation[1]
    return ""
