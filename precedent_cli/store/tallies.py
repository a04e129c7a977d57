"""Tallies: groupings kept ready in the graph, in the same transaction as the decisions they count.

Walking edges costs time for every decision passed; a tally is one indexed read however large the store is. Each maps a
heading to a sorted set of members, and its uid is `kind:subject`.

| kind | subject | heading | members |
| topic, option | a name's family | standing and position | stamp, uid and project |
| brought | a question that an option brought | the same | the same |
| cards | a project | a decision's uid | its card |
| picks | a project | a topic and the option chosen | the decisions that lend it |
| names | Topic or Tag | a name's key | its first spelling |
| members | a tag's family | the tag | its projects |
| lent | a tag's family | the tag and a pick | the projects that lend it |
"""

from __future__ import annotations

from precedent_cli.core.verdicts.stances import Stance

FIELD, MEMBER = "\x1f", "\x1e"


def stances(rows: dict[str, str]) -> list[Stance]:
    found = []
    for heading, members in rows.items():
        position = heading.split(FIELD)
        found += [Stance(position, member.split(FIELD)) for member in members.split(MEMBER)]
    return found


def stance_row(stance: Stance) -> tuple[str, str]:
    return FIELD.join((stance.standing, *stance.row())), FIELD.join((stance.stamp, stance.uid, stance.project))


class Tally:
    """A tally being changed. Only the headings that change are taken apart."""

    def __init__(self, stored: dict[str, str]) -> None:
        self.stored = stored
        self._joined = dict(stored)
        self._apart: dict[str, set[str]] = {}

    def count(self, heading: str, member: str, present: bool) -> None:
        if heading not in self._apart:
            if heading not in self._joined:  # most headings have one member, and a set for each is much memory
                self._joined.update({heading: member} if present else {})
                return
            self._apart[heading] = set(self._joined.pop(heading).split(MEMBER))
        if present:
            self._apart[heading].add(member)
        else:
            self._apart[heading].discard(member)

    def rows(self) -> dict[str, str]:
        return self._joined | {heading: MEMBER.join(sorted(each)) for heading, each in self._apart.items() if each}
