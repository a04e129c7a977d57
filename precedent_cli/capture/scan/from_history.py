"""Candidates from git history: swaps that are still in force, and removals that state a reason."""

import time
from collections.abc import Iterator

from precedent_cli.capture.scan import commit_messages, rivalry, statements
from precedent_cli.capture.scan.candidates import Candidate
from precedent_cli.capture.scan.history.changes import Commit, History
from precedent_cli.capture.scan.history.swaps import Swap, swaps_in_force
from precedent_cli.capture.scan.history.timeline import Timeline
from precedent_cli.capture.scan.mentions import Mentions, short_name, words_of
from precedent_cli.core import names
from precedent_cli.manifests.holdings import Holding

_SENTENCES_NEAR_THE_SUBJECT = 4
_MOST_REMOVED_AT_ONCE = 3


def candidates_from_history(history: History) -> list[Candidate]:
    timeline = Timeline(history)
    swaps = swaps_in_force(timeline)
    found = []
    explained: set[str] = set()
    for swap in swaps:
        found.append(_from_swap(swap, timeline))
        explained.update(holding.key for holding in swap.old)
    for commit in reversed(history.commits):
        left = []
        for holding in commit.removed.values():
            if holding.key not in explained and timeline.is_gone(holding):
                left.append(holding)
        found += _from_removal(commit, left, timeline)
        explained.update(commit.removed)
    return found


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
        reason=_reason(swap.commit.message, swap.sentence, swap.old, swap.new),
        files=files,
        date=_date(swap.commit),
        is_tooling=_is_tooling(swap.new),
    )


def _is_tooling(holdings: list[Holding]) -> bool:
    return not any(holding.is_runtime for holding in holdings)


def _from_removal(commit: Commit, left: list[Holding], timeline: Timeline) -> Iterator[Candidate]:
    """A candidate from a commit whose subject is about a removal. Tidying away what was unused turns nothing down."""
    packages = [holding for holding in left if holding.is_package and not holding.may_be_indirect]
    if not packages or commit.drops_a_part or commit.added:
        return
    sentences = commit_messages.sentences(commit.message)
    subject, opening = sentences[0], sentences[:_SENTENCES_NEAR_THE_SUBJECT]
    if statements.is_not_done(subject) or any(map(commit_messages.speaks_of_tidying, opening)):
        return
    named = []
    for mention in Mentions(packages).within(subject):
        if statements.removes(subject, mention):
            named += [holding for holding in mention.holdings if not timeline.lives_on(holding)]
    removed = rivalry.without_companions(named)
    if not 0 < len(removed) <= _MOST_REMOVED_AT_ONCE:
        return
    reason = _reason(commit.message, subject, removed, [])
    if not reason or commit_messages.speaks_of_tidying(reason):
        return
    rejected = [_name(holding, timeline) for holding in removed]
    yield Candidate(
        speaker="commit",
        source=f"git:{commit.sha}",
        quote=subject,
        chose=[],
        rejected=rejected,
        topics=rivalry.only_question(removed),
        reason=reason,
        files=tuple(holding.file for holding in removed),
        date=_date(commit),
        is_tooling=_is_tooling(removed),
    )


def _reason(message: str, telling: str, old: list[Holding], new: list[Holding]) -> str:
    """A sentence that gives a reason, and either names one of the two sides or follows a subject that does."""
    sentences = commit_messages.sentences(message)
    of_old, of_new = Mentions(old), Mentions(new)
    subject_is_about_it = telling == sentences[0] and bool(of_old.within(telling) or of_new.within(telling))
    body_explains_it = subject_is_about_it and not commit_messages.is_a_list_of_changes(message)
    for number, sentence in enumerate(sentences):
        old_names, new_names = of_old.within(sentence), of_new.within(sentence)
        follows_the_subject = body_explains_it and number < _SENTENCES_NEAR_THE_SUBJECT
        if not (old_names or new_names or follows_the_subject) or commit_messages.is_an_aside(sentence):
            continue
        words = sentence
        for mention in old_names + new_names:  # a name such as `deprecated_columns` finds no fault
            words = words.replace(sentence[mention.start : mention.end], "it")
        faults_the_old = commit_messages.finds_fault(words) and bool(old_names or not new_names)
        # A removal needs more than a purpose, which is often that of the work around it.
        if faults_the_old or commit_messages.gives_a_cause(words) or (new and commit_messages.names_a_gain(words)):
            return sentence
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
