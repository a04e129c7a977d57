"""Decisions in force that say what another in the same project already says."""

from collections.abc import Iterator

from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.operations import ENTRY_FIELDS
from precedent_cli.core.positions import positions


def pairs(decisions: list[Decision]) -> Iterator[tuple[Decision, Decision]]:
    """Each later decision, with the first that chose the same on the same topic."""
    firsts: dict[tuple[object, ...], list[Decision]] = {}
    for decision in decisions:
        if decision["status"] == "accepted" and (chosen := _chosen(decision)):
            families = frozenset((topic, names.family(option)) for topic, option in chosen)
            earlier = firsts.setdefault((decision["project"], bool(decision["despite"]), families), [])
            if first := next((each for each in earlier if _agree(_chosen(each), chosen)), None):
                yield decision, first
            else:
                earlier.append(decision)


def are_copies(one: Decision, other: Decision) -> bool:
    """Word for word the same, as when two machines each record one decision."""
    return all(one.get(name) == other.get(name) for name in ENTRY_FIELDS if name != "created")


def _chosen(decision: Decision) -> set[tuple[str, str]]:
    return {
        (each.topic_key, each.option_key) for each in positions(decision, "chose") if not (each.inferred or each.reach)
    }


def _agree(one: set[tuple[str, str]], other: set[tuple[str, str]]) -> bool:
    return all(any(topic == t and names.closeness(option, o) for t, o in other) for topic, option in one)
