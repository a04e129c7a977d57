"""Which drafts a review asks about, in what order, and which of them are one decision found in several places."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache

from precedent_cli.capture.drafts import is_machine_draft
from precedent_cli.core import names, vocabulary, words
from precedent_cli.core.model import Decision
from precedent_cli.core.uses import Use
from precedent_cli.project import habits
from precedent_cli.project.view import View
from precedent_cli.store import queries

_RETIRED_TABLE = os.path.join(os.path.dirname(names.TABLE), "retired.txt")
_LEAST_LIKENESS = 0.75
_NEGATIONS = frozenset(("no", "not", "never", "t", "avoid", "without"))


@dataclass(slots=True)
class Inbox:
    asked: list[list[Decision]] = field(default_factory=list)  # each is one decision's drafts, the best told first
    needless: list[Decision] = field(default_factory=list)  # those that would add nothing to the habits


def sort_out(view: View, waiting: Iterable[Decision]) -> Inbox:
    """What the user said comes first, then decisions with a reason, then those that recur, then the newest."""
    usages = {}
    for project, setting in queries.uses(view.graph).items():
        if view.lends(project) and (usage := habits.stored_usage(setting)):
            usages[project] = usage
    habitual = [habit.use for habit in habits.shared_by(usages)]
    stale = usages.keys() - habits.recent(usages).keys()

    groups: list[list[Decision]] = []
    for draft in sorted(waiting, key=lambda draft: (bool(draft["rationale"]), draft["created"] or ""), reverse=True):
        alike = next((group for group in groups if _are_one_decision(view, group, draft)), None)
        if alike:
            alike.append(draft)
        else:
            groups.append([draft])
    inbox = Inbox()
    for group in groups:
        if all(_is_needless(draft, habitual, stale) for draft in group):
            inbox.needless += group
        else:
            inbox.asked.append(group)
    inbox.asked.sort(key=lambda group: _worth(view, group), reverse=True)
    return inbox


def _worth(view: View, group: list[Decision]) -> tuple[bool, bool, bool, int]:
    is_a_strangers = not any(view.lends(draft["project"]) for draft in group)
    is_the_users_word = any(draft["decided_by"] == "user" or not is_machine_draft(draft) for draft in group)
    return not is_a_strangers, is_the_users_word, bool(group[0]["rationale"]), len(group)


def _is_needless(draft: Decision, habitual: list[Use], stale: set[str]) -> bool:
    """Whether accepting it would only take a line from something better. What a person said or ruled never does."""
    if not is_machine_draft(draft) or not draft["source"] or draft["decided_by"]:
        return False
    is_from_a_commit = draft["source"].startswith("git:")
    if is_from_a_commit and draft["rejected"] and all(map(_is_retired, draft["rejected"])):
        return True
    if draft["rationale"] or not draft["chose"] or (draft["rejected"] and not is_from_a_commit):
        return False
    if is_from_a_commit and draft["project"] in stale:
        return True
    questions = {vocabulary.question_of(topic) for topic in draft["topics"]}
    for option in vocabulary.options_named(draft["chose"][0]):
        for habit in habitual:
            is_its_question = habit.question in questions and habit.question in option.questions
            if is_its_question and habits.are_comparable(habit.ecosystem, option.ecosystem):
                return True
    return False


def _is_retired(name: str) -> bool:
    return any(option.name in _retired() for option in vocabulary.options_named(name))


@cache
def _retired() -> set[str]:
    with open(_RETIRED_TABLE, encoding="utf-8") as file:
        return set(file.read().splitlines())


def _are_one_decision(view: View, group: list[Decision], draft: Decision) -> bool:
    """One answer settles them all, so drafts that may say different things stay apart."""
    first = group[0]
    if not (is_machine_draft(first) and is_machine_draft(draft)) or first["supersedes"] or draft["supersedes"]:
        return False

    def keys(options: list[str]) -> set[str]:
        return {view.vocabulary.key("option", option) for option in options}

    if keys(first["chose"]) != keys(draft["chose"]) and first["chose"] and draft["chose"]:
        return False
    if keys(first["chose"]) == keys(draft["chose"]) and keys(first["rejected"]) & keys(draft["rejected"]):
        return True
    return bool(first["card"] and draft["card"]) and _say_the_same(first["statement"] or "", draft["statement"] or "")


def _say_the_same(one: str, other: str) -> bool:
    (own_stems, own_negations), (other_stems, other_negations) = _gist(one), _gist(other)
    # One may say a little more than the other. Where one word stands in place of another, the rules differ.
    matcher = SequenceMatcher(None, own_stems, other_stems, autojunk=False)
    if own_negations != other_negations or not set(own_stems) & set(other_stems) or matcher.ratio() < _LEAST_LIKENESS:
        return False
    changes = {change for change, *_ in matcher.get_opcodes()}
    return "replace" not in changes and not {"insert", "delete"} <= changes


@cache
def _gist(statement: str) -> tuple[list[str], int]:
    said = words.words(statement)
    stems = [words.stem(word) for word in said if word not in words.SMALL_WORDS and word not in _NEGATIONS]
    return stems, sum(word in _NEGATIONS for word in said)
