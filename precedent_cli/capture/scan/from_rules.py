"""Candidates from an agent's rule files, where a sentence sets one technology against another."""

import re
from collections.abc import Iterator

from precedent_cli.capture.scan.candidates import Candidate
from precedent_cli.capture.scan.rule_files import Passage, RuleFile, Sentence, passages
from precedent_cli.core.mentions import Mention
from precedent_cli.core.sides import Sides, plain, read_sides
from precedent_cli.manifests.holdings import Holding, key_of

_TURNS_SOMETHING_DOWN = re.compile(r"\b(?:not|never|no|avoid|instead|rather|over|forbidden|banned)\b|n[’']t", re.I)
_SAYS_WHICH_SIDE = re.compile(r"\b(?:not|never|avoid|prefer)\b|n[’']t", re.IGNORECASE)
# What follows the rule after a colon, a dash or "because", unless that is a further order.
_REASON = re.compile(
    r"(?:\b(?:because|since) |(?::| [-–]{1,2}|—|;) ?(?!`|(?:use|run|see|always|never|do)\b))([^\s:]+(?: [^\s:]+){2,})$",
    re.IGNORECASE,
)


def candidates_from_rules(file: RuleFile, held: list[Holding]) -> list[Candidate]:
    in_use = {holding.key for holding in held}
    found = []
    for passage in passages(file.text):
        if any(_TURNS_SOMETHING_DOWN.search(sentence.text) for sentence in passage.sentences):
            found += [each for each in _from_passage(file, passage) if not _is_belied(each, in_use)]
    return found


def _is_belied(candidate: Candidate, in_use: set[str]) -> bool:
    """A project that holds only what the rule rejects has moved on, or the sentence was misread."""
    holds_the_chosen = any(key_of(name) in in_use for name in candidate.chose)
    return not holds_the_chosen and any(key_of(name) in in_use for name in candidate.rejected)


def _from_passage(file: RuleFile, passage: Passage) -> Iterator[Candidate]:
    """The choices in a passage. What is chosen and what is rejected may stand in one sentence, or in neighbours."""
    read = []
    for sentence in passage.sentences:
        is_an_example = passage.is_under_a_warning and not _SAYS_WHICH_SIDE.search(sentence.text)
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
