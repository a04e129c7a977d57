"""What comparable projects settled on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from precedent_cli.core import names
from precedent_cli.store.tallies import FIELD

if TYPE_CHECKING:
    pass


class Pick:
    """An option chosen on a topic, as one or more decisions wrote it."""

    __slots__ = ("option", "option_key", "stored", "topic", "topic_key")

    def __init__(self, topic_key: str, topic: str, option_key: str, option: str, stored: str = "") -> None:
        self.stored = stored or FIELD.join((topic_key, topic, option_key, option))  # how the tallies have it
        self.topic_key = topic_key
        self.topic = topic
        self.option_key = option_key
        self.option = option


class Norm:
    """One option on one topic, with the projects that chose it. `picks` holds each way that it was written."""

    __slots__ = ("picks", "projects", "topic_key")

    def __init__(self, topic_key: str) -> None:
        self.topic_key = topic_key
        self.picks: list[Pick] = []
        self.projects: set[str] = set()


def same_things(keys: Iterable[str]) -> list[list[str]]:
    """Groups keys that all match one another: `postgres` with `postgres 16`, but never `python 2` with `python 3`."""
    groups: list[list[str]] = []
    bare_group: list[str] = []
    # Sorted keys put matches side by side, but for a family's bare name, which comes before all the rest.
    for key in sorted(keys):
        if " " not in key:
            bare_group = [key]
            groups.append(bare_group)
        elif _matches_all(key, bare_group):
            bare_group.append(key)
        elif groups and _matches_all(key, groups[-1]):
            groups[-1].append(key)
        else:
            groups.append([key])
    return groups


def _matches_all(key: str, group: list[str]) -> bool:
    return bool(group) and all(names.closeness(key, other) for other in group)


def gather(lent: Iterable[tuple[Pick, set[str]]]) -> list[Norm]:
    """Joins the picks that are one option on one topic. Each comes with the projects that made it."""
    by_topic: dict[str, dict[str, list[tuple[Pick, set[str]]]]] = {}
    for pick, projects in lent:
        by_topic.setdefault(pick.topic_key, {}).setdefault(pick.option_key, []).append((pick, projects))
    norms = []
    for topic_key, by_option in sorted(by_topic.items()):
        for option_keys in same_things(by_option):
            norm = Norm(topic_key)
            for key in option_keys:
                for pick, projects in by_option[key]:
                    norm.picks.append(pick)
                    norm.projects |= projects
            norms.append(norm)
    return norms
