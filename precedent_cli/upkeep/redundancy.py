"""Decisions in force that say what another in the same project already says."""

from collections.abc import Iterator

from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.operations import ENTRY_FIELDS
from precedent_cli.upkeep.disagreements import stated_choices


def pairs(decisions: list[Decision]) -> Iterator[tuple[Decision, Decision]]:
    """Each later decision, with the first that chose the same on the same topic."""
    candidates: dict[tuple[object, ...], list[Decision]] = {}  # so that not every pair is compared
    for decision in decisions:
        chosen = _chosen(decision)
        if decision["status"] != "accepted" or not chosen:
            continue
        families = frozenset((topic, names.family(option)) for topic, option in chosen)
        earlier = candidates.setdefault((decision["project"], bool(decision["despite"]), families), [])
        for first in earlier:
            if _agree(_chosen(first), chosen):
                yield decision, first
                break
        else:
            earlier.append(decision)


def are_copies(one: Decision, other: Decision) -> bool:
    """Whether two decisions are word for word the same, as when two machines each record one."""
    return all(one.get(name) == other.get(name) for name in ENTRY_FIELDS if name != "created")


def _chosen(decision: Decision) -> set[tuple[str, str]]:
    """The keys of each topic and choice that the decision itself lists."""
    return {(choice.topic_key, choice.option_key) for choice in stated_choices(decision)}


def _agree(one: set[tuple[str, str]], other: set[tuple[str, str]]) -> bool:
    for topic, option in one:
        on_topic = [other_option for other_topic, other_option in other if other_topic == topic]
        if not any(names.closeness(option, other_option) for other_option in on_topic):
            return False
    return True
