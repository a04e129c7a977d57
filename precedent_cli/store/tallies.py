"""Tallies: groupings kept ready in the graph, in the same transaction as the decisions they count.

Walking edges costs time for every decision passed; a tally is one indexed read however large the store is. Each maps a
heading to a sorted set of members, and its uid is `kind:subject`.

| kind | subject | heading | members |
| topic, option | a name's family | standing and position | stamp, uid and project |
| brought | a question that an option brought | the same | the same |
| rejected | a part's number | an option's key and spelling | the decisions that reject it |
| headlines | a project | a decision's uid | its headline |
| triggers | a project | a decision's uid | its trigger, as JSON |
| lenders | `all` | a project | its decisions whose triggers other projects may borrow |
| picks | a project | a topic and the option chosen | the decisions that lend it |
| reviews | a project | `dated` | its decisions that have a date for review |
| imports | a project | a folder or file that was imported | the stamp of each record read from it |
| uses | `all` | a project | its setting `uses` |
| names | Owner | an owner | its projects |
| names | Topic, Tag or Project | a name's key | its first spelling |
| members | a tag's family | the tag | its projects |
| lent | a tag's family | the tag and a pick | the projects that lend it |

A record takes a position for every topic and every option, so a wide one takes thousands. Such a record is filed once
under each of its names, in a row that only points at it, and a reader takes the positions from the record itself.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator

from precedent_cli.core.stances import Stance

FIELD = "\x1f"  # separates the fields of a heading or of a member
MEMBER = "\x1e"  # separates members
USES_SETTING = "uses"  # the project setting that says which options and staples it uses
MOST_POSITIONS_FILED = 100  # a record with more is wide
REJECTED_PARTS = 32  # the tally of all rejected options is split, so that a write changes only a small part

_POINTER = f"{FIELD}wide"  # ends the heading of a row that points at a wide record


def stances(rows: dict[str, str]) -> list[Stance]:
    """The stances in a tally's rows. One from a pointer lacks the topic or the option that it was not filed under."""
    return list(each_stance(rows))


def each_stance(rows: dict[str, str]) -> Iterator[Stance]:
    """As `stances`, for a reader that may stop early."""
    for heading, members in rows.items():
        position = heading.removesuffix(_POINTER).split(FIELD)
        for member in members.split(MEMBER):
            yield Stance(position, member.split(FIELD))


def take_pointers(rows: dict[str, str]) -> list[Stance]:
    """Removes the rows that point at wide records, and returns them as stances."""
    headings = [heading for heading in rows if heading.endswith(_POINTER)]
    return stances({heading: rows.pop(heading) for heading in headings})


def stance_heading(stance: Stance) -> str:
    return FIELD.join((stance.standing, *stance.row()))


def pointer_heading(stance: Stance, kind: str) -> str:
    """The heading that stands, in a tally of this kind, for all of a wide record's stances with that name and role."""
    pointer = Stance([stance.standing, *stance.row()], ["", "", ""])
    if kind == "option":
        pointer.topic_key = pointer.topic = pointer.brought = ""
    else:
        pointer.option_key = pointer.option = ""
    return stance_heading(pointer) + _POINTER


def rejected_part(option_key: str) -> str:
    return str(zlib.crc32(option_key.encode()) % REJECTED_PARTS)


def stance_member(stance: Stance) -> str:
    return FIELD.join((stance.stamp, stance.uid, stance.project, stance.only_for_its_product))


class Tally:
    """A tally being changed. Only the headings that change have their members taken apart."""

    def __init__(self, stored: dict[str, str]) -> None:
        self.stored = stored
        self._joined = dict(stored)
        self._apart: dict[str, set[str]] = {}

    def count(self, heading: str, member: str, *, present: bool) -> None:
        """Adds a member under a heading, or takes it out."""
        if heading in self._joined:
            self._apart[heading] = set(self._joined.pop(heading).split(MEMBER))
        if heading not in self._apart:
            if present:  # most headings have one member, and a set for each would be much memory
                self._joined[heading] = member
        elif present:
            self._apart[heading].add(member)
        else:
            self._apart[heading].discard(member)

    def rows(self) -> dict[str, str]:
        """The tally as it is stored."""
        rows = dict(self._joined)
        for heading, members in self._apart.items():
            if members:
                rows[heading] = MEMBER.join(sorted(members))
        return rows
