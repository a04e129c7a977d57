"""Finds the swaps in a repository's history: one package or tool that gave way to another.

A removal beside an addition is often chance. So a swap needs a message that says so, or rivals in the table.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from precedent_cli.capture.scan import commit_messages, rivalry
from precedent_cli.capture.scan.history.changes import Commit
from precedent_cli.capture.scan.history.timeline import Timeline
from precedent_cli.capture.scan.mentions import Mentions
from precedent_cli.core import vocabulary
from precedent_cli.manifests.holdings import Holding

_MOST_NAMES = 5
# A commit that changes more names than this is a rewrite, in which rivals meet by chance.
_MOST_CHANGES_WITHOUT_A_WORD = 40


@dataclass(frozen=True, slots=True)
class Swap:
    commit: Commit
    old: list[Holding]
    new: list[Holding]
    sentence: str  # the one that tells of the swap, or else the subject
    is_stated: bool = False


def swaps_in_force(timeline: Timeline) -> list[Swap]:
    """The swaps that were not undone, newest first. A chain of swaps is given by its ends."""
    swaps: list[Swap] = []
    for commit in timeline.commits:
        swaps += _swaps_of(commit, timeline)
    # The commit that says so is the best witness, and after it the latest.
    swaps.sort(key=lambda swap: (swap.is_stated, swap.commit.time), reverse=True)
    in_force = []
    explained: set[str] = set()
    for swap in swaps:
        old = []
        for holding in swap.old:
            if _is_given_up(holding, swap, timeline) and holding.key not in explained:
                old.append(holding)
        new = [holding for holding in swap.new if timeline.is_held(holding)]
        if old and new:
            explained.update(holding.key for holding in old)
            in_force.append(replace(swap, old=old, new=rivalry.without_companions(new)[:_MOST_NAMES]))
    with_chains = [_with_forerunners(swap, swaps, timeline) for swap in _joined(in_force)]
    return sorted(with_chains, key=lambda swap: swap.commit.time, reverse=True)


def _joined(swaps: list[Swap]) -> list[Swap]:
    """One swap for all that a commit replaced with the same thing."""
    joined: dict[tuple[str, str], Swap] = {}
    for swap in swaps:
        key = (swap.commit.sha, swap.new[0].key)
        if key in joined:
            swap = replace(joined[key], old=joined[key].old + swap.old)
        joined[key] = swap
    return list(joined.values())


def _is_given_up(old: Holding, swap: Swap, timeline: Timeline) -> bool:
    """Whether the project has left `old` behind.

    Where its technology is still in use, only another client of that technology can have replaced it.
    """
    if not timeline.is_gone(old) or rivalry.would_wrong_a_service(old, swap.new):
        return False
    if not timeline.lives_on(old):
        return True
    technologies: set[str] = set()
    for new in swap.new:
        technologies.update(option.name for option in new.options)
    return any(option.name in technologies for option in old.options)


def _with_forerunners(swap: Swap, every_swap: list[Swap], timeline: Timeline) -> Swap:
    """The swap, with the rivals that its old side had itself replaced."""
    old = rivalry.without_companions(swap.old)
    for link in old:  # grows as the chain is followed
        for earlier in every_swap:
            if earlier.commit.time <= swap.commit.time and any(each.key == link.key for each in earlier.new):
                known = {holding.key for holding in old}
                for holding in earlier.old:
                    is_news = timeline.is_gone(holding) and holding.key not in known
                    if is_news and rivalry.shared_question(holding, swap.new[0]):
                        old.append(holding)
    return replace(swap, old=old[:_MOST_NAMES])


def _swaps_of(commit: Commit, timeline: Timeline) -> list[Swap]:
    sentences = commit_messages.sentences(commit.message)
    found = list(_stated(commit, sentences, timeline))
    if commit.drops_a_part or commit_messages.is_not_done(sentences[0]):
        return found
    explained: set[str] = set()
    for swap in found:
        explained.update(holding.key for holding in swap.old)
    left = []
    for holding in commit.removed.values():
        if holding.key not in explained and not holding.may_be_indirect:
            left.append(holding)
    if left:
        found += _between_rivals(commit, left, sentences, timeline)
    return found or list(_one_for_one(commit, sentences))


def _stated(commit: Commit, sentences: list[str], timeline: Timeline) -> Iterator[Swap]:
    """The swaps whose two sides the message names. One side may have come earlier, or may leave later."""
    telling = [sentence for sentence in sentences if commit_messages.tells_of_a_swap(sentence)]
    if not telling:
        return
    old = timeline.leaving_soon_after(commit) | commit.removed
    new = timeline.present_after(commit) if commit.removed else {}
    new = {key: holding for key, holding in new.items() if key not in old}
    old = {key: holding for key, holding in old.items() if key not in commit.added}
    mentions = Mentions([*old.values(), *(new | commit.added).values()])
    for sentence in telling:
        for named_old, named_new in commit_messages.joined_sides(sentence, mentions.within(sentence), old):
            came = [each for each in named_new if each.key in commit.added] or named_new
            went = []
            for holding in named_old:
                if all(_succeeds(successor, holding, commit, timeline) for successor in came):
                    went.append(holding)
            shows_in_the_commit = came[0].key in commit.added or any(each.key in commit.removed for each in went)
            if went and shows_in_the_commit:
                yield Swap(commit, went, came, sentence, is_stated=True)


def _succeeds(new: Holding, old: Holding, commit: Commit, timeline: Timeline) -> bool:
    """A framework that was there all along, and takes over one small job, is no choice against the package."""
    is_newer = new.key in commit.added or timeline.came_after(new, old)
    is_its_base = any(new.name in option.uses for option in old.options)
    return rivalry.may_replace(new, old) and (is_newer or bool(rivalry.shared_question(old, new) and not is_its_base))


def _between_rivals(commit: Commit, left: list[Holding], sentences: list[str], timeline: Timeline) -> list[Swap]:
    """The swaps between rivals in the table: one came as the other left, or came before it to take its place."""
    is_rewrite = len(commit.added) + len(commit.removed) > _MOST_CHANGES_WITHOUT_A_WORD
    by_successor: dict[str, Swap] = {}
    for old in left:
        if not old.options:
            continue
        successors = _rivals(old, list(commit.added.values()), timeline)
        successors = successors or _earlier_successors(old, commit, sentences[0], timeline)
        if len(successors) != 1:
            continue
        (new,) = successors
        naming = _sentences_naming(old, new, sentences)
        if naming or not is_rewrite:
            swap = by_successor.setdefault(new.key, Swap(commit, [], [new], (naming or sentences)[0]))
            swap.old.append(old)
    return list(by_successor.values())


def _sentences_naming(old: Holding, new: Holding, sentences: list[str]) -> list[str]:
    """Those that name both, or else those that name one."""
    of_old, of_new = Mentions([old]), Mentions([new])
    either, both = [], []
    for sentence in sentences:
        names_old, names_new = of_old.within(sentence), of_new.within(sentence)
        if names_old or names_new:
            either.append(sentence)
        if names_old and names_new:
            both.append(sentence)
    return both or either


def _rivals(old: Holding, candidates: list[Holding], timeline: Timeline) -> list[Holding]:
    found = []
    for new in candidates:
        are_rivals = rivalry.shared_question(old, new, timeline.options_held)
        if are_rivals and not new.may_be_indirect and not rivalry.is_renaming(old, new):
            found.append(new)
    return rivalry.without_companions(found)


def _earlier_successors(old: Holding, commit: Commit, subject: str, timeline: Timeline) -> list[Holding]:
    """Rivals that came after `old` and outlast it, where this commit is about removing it."""
    if not Mentions([old]).within(subject) or not timeline.was_in_use_for_long(old, commit):
        return []
    present = timeline.present_after(commit).values()
    newer = [holding for holding in present if timeline.came_after(holding, old)]
    successors = []
    for new in _rivals(old, newer, timeline):
        if not vocabulary.options_coexist(rivalry.shared_question(old, new)):
            successors.append(new)
    return successors


def _one_for_one(commit: Commit, sentences: list[str]) -> Iterator[Swap]:
    """One package left and one came, and the subject tells of a swap and names one of them."""
    went = rivalry.without_companions(commit.removed.values())
    came = rivalry.without_companions(commit.added.values())
    if len(went) != 1 or len(came) != 1:
        return
    old, new, subject = went[0], came[0], sentences[0]
    if old.ecosystem != new.ecosystem or not rivalry.may_replace(new, old):
        return
    if commit_messages.tells_of_a_swap(subject) and Mentions([old, new]).within(subject):
        yield Swap(commit, [old], [new], subject)
