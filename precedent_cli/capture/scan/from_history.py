"""Candidates from git history: the swaps that are still in force."""

import time
from dataclasses import replace

from precedent_cli.capture.scan import commit_messages, rivalry
from precedent_cli.capture.scan.candidates import Candidate
from precedent_cli.capture.scan.history import log
from precedent_cli.capture.scan.history.changes import Commit, History
from precedent_cli.capture.scan.history.swaps import Swap, swaps_in_force
from precedent_cli.capture.scan.history.timeline import Timeline
from precedent_cli.capture.scan.mentions import Mentions, short_name, telling_words, words_of
from precedent_cli.core import names
from precedent_cli.manifests.holdings import Holding

_SENTENCES_NEAR_THE_SUBJECT = 4
_IMPORTED_BY_NAME = ("pypi", "npm", "cargo", "go")


def candidates_from_history(root: str, history: History) -> list[Candidate]:
    timeline = Timeline(history)
    found = []
    for swap in swaps_in_force(timeline):
        old = [holding for holding in swap.old if not _was_an_idle_pin(root, holding, timeline)]
        if old:
            found.append(_from_swap(replace(swap, old=old), timeline))
    return found


def _was_an_idle_pin(root: str, old: Holding, timeline: Timeline) -> bool:
    """Whether a library was only listed, so that nothing gave way when it left.

    Its code may have gone long before its line, so the code is searched at a few times in between.
    """
    is_a_library = old.is_runtime and old.ecosystem in _IMPORTED_BY_NAME and len(old.options) == 1
    if not is_a_library or old.options[0].commands:  # a driver or a tool is used without being named
        return False
    spellings = {old.name, old.name.replace("-", "_"), *old.options[0].imports, *telling_words(old.name)[:1]}
    commits = timeline.commits_while_held(old)
    if not commits or any(log.code_holds(root, commit, spellings) for commit in commits):
        return False
    return log.code_holds(root, commits[0], ["import ", "require(", "use "])


def _from_swap(swap: Swap, timeline: Timeline) -> Candidate:
    questions = []
    for old in swap.old:
        for new in swap.new:
            question = rivalry.shared_question(old, new)
            if question and question not in questions:
                questions.append(question)
    # What took over from a YAML library may do much else, so only the successor can tell the question alone.
    newcomers = [holding for holding in swap.new if holding.key in swap.commit.added]
    if not questions and rivalry.only_question(newcomers):
        questions = rivalry.only_question([*swap.old, *newcomers])
    chosen_keys = {holding.key for holding in swap.new}
    chose = [_name(_as_told(holding, swap, timeline), timeline) for holding in swap.new]
    rejected = [_name(holding, timeline) for holding in swap.old]
    files = tuple(holding.file for holding in timeline.held if holding.key in chosen_keys)
    return Candidate(
        speaker="commit",
        source=f"git:{swap.commit.sha}",
        quote=swap.sentence,
        chose=chose,
        rejected=rejected,
        topics=questions,
        reason=_reason(swap),
        files=files,
        date=_date(swap.commit),
        is_tooling=not any(holding.is_runtime for holding in swap.new),
    )


def _reason(swap: Swap) -> str:
    """A sentence that gives a reason, and either names one of the two sides or follows a subject that does."""
    sentences = commit_messages.sentences(swap.commit.message)
    of_either = Mentions([*swap.old, *swap.new])
    body_explains_it = of_either.within(sentences[0]) and not commit_messages.is_a_list_of_changes(swap.commit.message)
    for number, sentence in enumerate(sentences):
        reason = commit_messages.reason_in(sentence, is_subject=number == 0)
        if reason and (of_either.within(sentence) or (body_explains_it and number < _SENTENCES_NEAR_THE_SUBJECT)):
            return reason
    return ""


def _as_told(new: Holding, swap: Swap, timeline: Timeline) -> Holding:
    """Of the held parts of one thing, the one that the message names: `spring-webmvc` before `spring-context`."""
    told = set(words_of(swap.sentence))
    for holding in [new, *timeline.held]:
        if holding.key == new.key and told.issuperset(words_of(short_name(holding.name))):
            return holding
    return new


def _name(holding: Holding, timeline: Timeline) -> str:
    """The name as its manifest has it. A tool goes by its shortest usual name: travis, for Travis CI."""
    name = timeline.main_name(holding)
    shorter = name.removesuffix(" ci")
    return shorter if names.key(shorter) == names.key(name) else name


def _date(commit: Commit) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(min(commit.time, time.time())))
