"""What comparable projects settled on, and how much each line of it matters here."""

from __future__ import annotations

from precedent_cli import names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from precedent_cli.rules.kinship import Kinship


class Norm:
    """One option on one topic. `picks` holds each way it was written: (topic key, topic, option key, option)."""

    __slots__ = ("picks", "projects", "topic_key")

    def __init__(self, topic_key: str, picks: list[tuple[str, ...]], projects: set[str]) -> None:
        self.topic_key = topic_key
        self.picks = picks
        self.projects = projects


def same_things(keys: set[str]) -> list[list[str]]:
    """Groups keys that all match one another: `postgres` with `postgres 16`, but never `python 2` with `python 3`."""
    families: dict[str, list[list[str]]] = {}
    for key in sorted(keys):
        groups = families.setdefault(names.family(key), [])
        # Sorted keys put matches side by side, but for the bare name, which comes first.
        for group in (groups[0], groups[-1]) if groups else ():
            if all(names.closeness(key, other) for other in group):
                group.append(key)
                break
        else:
            groups.append([key])
    return [group for groups in families.values() for group in groups]


def gather(lent: Iterable[tuple[list[str], Iterable[str]]]) -> list[Norm]:
    projects: dict[tuple[str, ...], set[str]] = {}
    for pick, lenders in lent:
        projects.setdefault(tuple(pick), set()).update(lenders)
    topic_of = {key: group[0] for group in same_things({pick[0] for pick in projects}) for key in group}
    by_topic: dict[str, dict[str, list[tuple[str, ...]]]] = {}
    for written in sorted(projects):
        by_topic.setdefault(topic_of[written[0]], {}).setdefault(written[2], []).append(written)
    norms = []
    for topic_key, by_option in by_topic.items():
        for keys in same_things(set(by_option)):
            picks = [written for key in keys for written in by_option[key]]
            norms.append(Norm(topic_key, picks, set().union(*map(projects.__getitem__, picks))))
    return norms


def open_here(lent: Iterable[tuple[list[str], list[str]]], settled: set[str], kin: Kinship) -> list[Norm]:
    """The norms of comparable projects on topics not `settled`: more shared tags first, then more projects."""
    by_family: dict[str, list[str]] = {}
    for key in settled:
        by_family.setdefault(names.family(key), []).append(key)

    near = []
    for pick, projects in lent:
        rivals = by_family.get(names.family(pick[0]))
        is_settled = rivals and any(names.closeness(pick[0], key) for key in rivals)
        if not is_settled and (lenders := kin.comparable.intersection(projects)):
            near.append((pick, lenders))
    return sorted(gather(near), key=lambda norm: (-kin.most_shared(norm.projects), -len(norm.projects)))
