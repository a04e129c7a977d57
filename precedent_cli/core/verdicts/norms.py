"""What comparable projects settled on, and how much each line of it matters here."""

from __future__ import annotations

from precedent_cli.core import names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from precedent_cli.core.verdicts.kinship import Kinship


class Norm:
    """One option on one topic. `picks` holds each way it was written: [topic key, topic, option key, option]."""

    __slots__ = ("picks", "projects", "topic_key")

    def __init__(self, topic_key: str, picks: list[list[str]], projects: set[str]) -> None:
        self.topic_key = topic_key
        self.picks = picks
        self.projects = projects

    def add(self, picks: list[list[str]], projects: set[str]) -> None:
        self.picks += picks
        self.projects |= projects


def same_things(keys: Iterable[str]) -> list[list[str]]:
    """Groups keys that all match one another: `postgres` with `postgres 16`, but never `python 2` with `python 3`."""
    groups: list[list[str]] = []
    bare: list[str] = []
    # Sorted keys put matches side by side, but for a family's bare name, which comes before all the rest.
    for key in sorted(keys):
        if " " not in key:
            groups.append(bare := [key])
        elif match := next((g for g in (bare, *groups[-1:]) if g and all(names.closeness(key, k) for k in g)), None):
            match.append(key)
        else:
            groups.append([key])
    return groups


def gather(lent: Iterable[tuple[list[str], set[str]]]) -> list[Norm]:
    """Joins the picks that are one option on one topic. It takes over the sets of projects."""
    lent = list(lent)
    topic_of = {key: group[0] for group in same_things({pick[0] for pick, _ in lent}) for key in group}
    by_topic: dict[str, dict[str, Norm]] = {}
    for pick, projects in lent:
        by_option = by_topic.setdefault(topic_key := topic_of[pick[0]], {})
        if norm := by_option.get(pick[2]):
            norm.add([pick], projects)
        else:
            by_option[pick[2]] = Norm(topic_key, [pick], projects)
    norms = []
    for _, by_option in sorted(by_topic.items()):
        for first, *others in same_things(by_option):
            norms.append(by_option[first])
            for key in others:
                by_option[first].add(by_option[key].picks, by_option[key].projects)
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
