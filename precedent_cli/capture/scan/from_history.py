"""Candidates from git history: one package or tool that gave way to another, and is still gone.

A removal beside an addition is often chance. So a swap needs a message that says so, or rivals in the table.
Who left and who came is known from the manifests, so little of a message is read.
"""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from precedent_cli.capture.scan import git_log, rivalry
from precedent_cli.capture.scan.candidates import Candidate
from precedent_cli.capture.scan.history import Commit, History
from precedent_cli.capture.scan.rivalry import named_in, without_companions
from precedent_cli.core import names, vocabulary, words
from precedent_cli.manifests.holdings import Holding

_MOST_NAMES = 5
_MOST_SENTENCES = 120
_LONGEST_SENTENCE = 400
_SENTENCES_NEAR_THE_SUBJECT = 4
_SHORTEST_REAL_USE = 14 * 24 * 60 * 60  # what left sooner may be a mistake, such as another manager's lock file
_IMPORTED_BY_NAME = ("pypi", "npm", "cargo", "go")

_NOT_PROSE = re.compile(r"^```.*?^```|^[ \t]*(?:[\w-]+-(?:by|id):|[#>|<])[^\n]*", re.I | re.MULTILINE | re.DOTALL)
_TELLS_OF_A_SWAP = re.compile(
    r"\b(?:replac|swap|switch|migrat|mov(?:e|ing)|port(?:ed|ing)?\b|conver|chang|instead of|rather than"
    r"|in (?:place|favou?r) of)|[-=]>|→",
    re.IGNORECASE,
)
_NOT_DONE = re.compile(r"\b(?:revert\w*|todo|should|could|would|might|consider\w*|renam\w+|don't|do not)\b", re.I)
_CAUSE = re.compile(r"\b(?:because(?! of (?:this|that))|due to|so that|(?<=, )since)\b.*", re.IGNORECASE)
_GROUND = re.compile(
    r"\b(?:we need|(?:is|are|been) (?:\w+ )?(?:deprecated|unmaintained|abandoned|archived|faster|smaller|lighter)"
    r"|(?:no longer|not) (?:\w+ )?(?:maintained|supported)|(?:does not|doesn't) support)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Swap:
    commit: Commit
    old: list[Holding]
    new: list[Holding]
    sentence: str  # the one that tells of the swap, or else the subject
    is_stated: bool = False


def candidates_from_history(history: History) -> Iterator[Candidate]:
    swaps = [swap for commit in history.commits if commit.removed for swap in _swaps_of(commit, history)]
    # The commit that says so is the best witness, and after it the latest.
    swaps.sort(key=lambda swap: (swap.is_stated, swap.commit.time), reverse=True)
    settled = set(history.held_keys)
    for swap in swaps:
        new = without_companions(each for each in swap.new if each.key in history.held_keys)
        old = [each for each in swap.old if each.key not in settled and not rivalry.would_wrong_a_service(each, new)]
        if old and new:
            settled.update(holding.key for holding in old)
            swap = _with_forerunners(replace(swap, old=old, new=new[:_MOST_NAMES]), swaps, history)
            if used := [holding for holding in swap.old if not _was_an_idle_pin(holding, history)]:
                yield _candidate(replace(swap, old=used), history)


def _sentences(commit: Commit) -> list[str]:
    """The subject, then each sentence of the body. Trailers, quotations and code are left out."""
    subject, _, body = commit.message.strip().partition("\n")
    found = [subject.strip(), *words.sentences(_NOT_PROSE.sub("", body))]
    return [sentence[:_LONGEST_SENTENCE] for sentence in found[:_MOST_SENTENCES]]


def _swaps_of(commit: Commit, history: History) -> list[Swap]:
    """One for each successor."""
    sentences = _sentences(commit)
    if _NOT_DONE.search(sentences[0]):
        return []
    swaps = list(_stated(commit, sentences, history))
    for old in commit.removed.values():
        if old.options and not old.may_be_indirect and not any(old in swap.old for swap in swaps):
            successors = _rivals(old, list(commit.added.values()), history)
            successors = successors or _earlier_successors(old, commit, sentences[0], history)
            if len(successors) == 1:
                telling = max(sentences, key=lambda sentence: len(named_in(sentence, [old, *successors])))
                swaps.append(Swap(commit, [old], successors, telling))
    joined: dict[str, Swap] = {}
    for swap in swaps:
        first = joined.get(swap.new[0].key)
        joined[swap.new[0].key] = replace(first, old=first.old + swap.old) if first else swap
    return list(joined.values())


def _stated(commit: Commit, sentences: list[str], history: History) -> Iterator[Swap]:
    """The swaps whose two sides one clause names. Where one package left and one came, the subject may name either."""
    went, came = without_companions(commit.removed.values()), without_companions(commit.added.values())
    for sentence in sentences:
        for clause in filter(_TELLS_OF_A_SWAP.search, [] if _NOT_DONE.search(sentence) else sentence.split("; ")):
            old, new = named_in(clause, commit.removed.values()), named_in(clause, commit.added.values())
            if old and not new:  # a successor that came earlier must be a known rival
                new = _rivals(old[0], named_in(clause, _newer_than(old[0], commit, history)), history)
            if (old or new) and len(went) == len(came) == 1 and sentence == sentences[0]:
                old, new = old or went, new or came
            old = [each for each in old if all(rivalry.may_replace(successor, each) for successor in new)]
            if old and new:
                yield Swap(commit, old, new, sentence, is_stated=True)


def _newer_than(old: Holding, removal: Commit, history: History) -> list[Holding]:
    """What came while `old` was there, and is still held. What was there all along is no choice against it."""
    since = history.first_added.get(old.key, 0)
    return [holding for holding in history.held if since < history.first_added.get(holding.key, 0) <= removal.time]


def _rivals(old: Holding, candidates: list[Holding], history: History) -> list[Holding]:
    direct = [new for new in candidates if not new.may_be_indirect]
    return without_companions(new for new in direct if rivalry.shared_question(old, new, history.options_held))


def _earlier_successors(old: Holding, removal: Commit, subject: str, history: History) -> list[Holding]:
    """Rivals that came after `old` and outlast it, where this commit is about removing it."""
    since = history.first_added.get(old.key, 0)
    if removal.time - since < _SHORTEST_REAL_USE or not named_in(subject, [old]):
        return []
    rivals = _rivals(old, _newer_than(old, removal, history), history)
    return [new for new in rivals if not vocabulary.options_coexist(rivalry.shared_question(old, new))]


def _with_forerunners(swap: Swap, every_swap: list[Swap], history: History) -> Swap:
    """The swap, with the rivals that its old side had itself replaced: a chain is given by its ends."""
    old = without_companions(swap.old)
    for link in old:  # grows as the chain is followed
        for earlier in every_swap:
            if earlier.commit.time <= swap.commit.time and any(each.key == link.key for each in earlier.new):
                known = history.held_keys.union(holding.key for holding in old)
                gone = [holding for holding in earlier.old if holding.key not in known]
                old += [holding for holding in gone if rivalry.shared_question(holding, swap.new[0])]
    return replace(swap, old=without_companions(old)[:_MOST_NAMES])


def _was_an_idle_pin(old: Holding, history: History) -> bool:
    """Whether a library was only listed, so that nothing gave way when it left.

    Its code may have gone long before its line, so the code is searched at a few times in between.
    """
    is_a_library = old.is_runtime and old.ecosystem in _IMPORTED_BY_NAME and len(old.options) == 1
    if not is_a_library or old.options[0].commands:  # a driver or a tool is used without being named
        return False
    spellings = {old.name, old.name.replace("-", "_"), *old.options[0].imports, *rivalry.telling_words(old.name)[:1]}
    removal = [commit for commit in history.commits if old.key in commit.removed][-1]
    since = history.first_added.get(old.key, 0)
    during = [commit.sha for commit in history.commits if since <= commit.time < removal.time]
    samples = [f"{removal.sha}^", *during[:: max(len(during) // 3, 1)]]
    if any(git_log.code_holds(history.root, sample, spellings) for sample in samples):
        return False
    return git_log.code_holds(history.root, samples[0], ["import ", "require(", "use "])


def _candidate(swap: Swap, history: History) -> Candidate:
    questions = [rivalry.shared_question(old, new) for old in swap.old for new in swap.new]
    # What took over from a YAML library may do much else, so only the successor can tell the question alone.
    if not any(questions) and rivalry.only_question(swap.new):
        questions = rivalry.only_question([*swap.old, *swap.new])
    chose, files = [], []
    for new in swap.new:
        parts = [holding for holding in history.held if holding.key == new.key]
        files += [holding.file for holding in parts]
        # Of the parts of one thing, the one that the message names: `spring-webmvc` before `spring-context`.
        chose.append(_name([*named_in(swap.sentence, [new, *parts]), new][0]))
    return Candidate(
        speaker="commit",
        source=f"git:{swap.commit.sha}",
        quote=swap.sentence,
        chose=chose,
        rejected=list(map(_name, swap.old)),
        topics=list(dict.fromkeys(filter(None, questions))),
        reason=_reason(swap),
        files=tuple(files),
        date=time.strftime("%Y-%m-%d", time.gmtime(min(swap.commit.time, time.time()))),
        is_tooling=not any(holding.is_runtime for holding in swap.new),
    )


def _reason(swap: Swap) -> str:
    """A sentence that plainly gives a reason, and either names one of the two sides or follows a subject that does."""
    subject, *body = _sentences(swap.commit)
    sides = [*swap.old, *swap.new]
    is_about_it = bool(named_in(subject, sides))
    if is_about_it and (cause := _CAUSE.search(subject)):  # the rest of a subject only says what was done
        return cause[0]
    is_a_squashed_branch = swap.commit.message.strip().partition("\n")[2].strip().startswith(("- ", "* "))
    for number, sentence in enumerate(body, 1):
        explains_the_subject = is_about_it and not is_a_squashed_branch and number < _SENTENCES_NEAR_THE_SUBJECT
        gives_a_reason = _CAUSE.search(sentence) or _GROUND.search(sentence)
        if gives_a_reason and (explains_the_subject or named_in(sentence, sides)):
            return sentence
    return ""


def _name(holding: Holding) -> str:
    """The name as its manifest has it. A tool goes by its shortest usual name: travis, for Travis CI."""
    shorter = holding.name.removesuffix(" ci")
    return shorter if names.key(shorter) == names.key(holding.name) else holding.name
