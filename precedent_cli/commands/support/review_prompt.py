"""Asks on a terminal what to do with the drafts, a page at a time."""

import re
from collections.abc import Callable

from precedent_cli.capture.drafts import DraftJson, group_text
from precedent_cli.core.errors import UserError
from precedent_cli.core.present import field_values
from precedent_cli.core.text import line, printable, some

Settle = Callable[[list[str]], None]
"""Carries out some flags of `review`."""

Group = list[DraftJson]
"""One decision, as it was found in each place."""

_PAGE = 8
_HOW = "Answer with a letter and numbers, as in `a 1 3-5` or `r all`. With no number it is the first that is left."
_EDITABLE = {"title": "--title", "topics": "--topic", "chose": "--chose", "rationale": "--rationale"}
_ANSWER = re.compile(r"(a(?:ccept)?|r(?:eject)?|e(?:dit)?|s(?:kip)?|q(?:uit)?)\s*(all|[\d\s,-]{0,200})")


def ask(groups: list[Group], settle: Settle) -> None:
    """Each answer is stored at once, so quitting loses none."""
    if groups:
        print(_HOW)
    try:
        for start in range(0, len(groups), _PAGE):
            page = dict(enumerate(groups[start : start + _PAGE], start + 1))
            print(f"\n== {start + 1} to {max(page)} of {len(groups)} ==")
            if not _ask_about_page(page, settle):
                return
    except EOFError:
        print()


def _ask_about_page(left: dict[int, Group], settle: Settle) -> bool:
    """Returns False where the user quits."""
    for number, group in left.items():
        print(printable(f"{number:>2}. {group_text(group)}").replace("\n", "\n  "))
    while left:
        question = (
            f"left: {some(list(map(str, left)), 15, ' ')}. [a]ccept, [e]dit and accept, [r]eject, [s]kip, [q]uit? "
        )
        answer = _ANSWER.fullmatch(input(question).strip().lower() or "s")
        numbers = _numbers(answer[2], list(left)) if answer else []
        if not answer or not numbers:
            print(_HOW)
        elif answer[1].startswith("q"):
            return False
        else:
            _carry_out(answer[1][0], numbers, left, settle)
    return True


def _numbers(written: str, left: list[int]) -> list[int]:
    """The draft numbers that the user typed. Empty if one of them is not among those `left`."""
    if written == "all":
        return left
    numbers = []
    for piece in written.replace(",", " ").split() or [str(left[0])]:
        first, dash, last = piece.partition("-")
        if not first.isdecimal() or (dash and not last.isdecimal()):
            return []
        in_range = [number for number in left if int(first) <= number <= int(last or first)]
        if not in_range:
            return []
        numbers += in_range
    return list(dict.fromkeys(numbers))


def _carry_out(letter: str, numbers: list[int], left: dict[int, Group], settle: Settle) -> None:
    """Takes the drafts that were dealt with out of `left`."""
    try:
        if letter == "e":
            for number in numbers:
                changes = _ask_for_changes(left[number][0])
                for draft in left[number]:
                    settle([f"--accept={draft['uid']}", *changes])
                del left[number]
            return
        if letter != "s":
            flag = "--accept" if letter == "a" else "--reject"
            settle([f"{flag}={draft['uid']}" for number in numbers for draft in left[number]])
    except UserError as error:
        print(printable(str(error)))
        return
    for number in numbers:
        del left[number]


def _ask_for_changes(draft: DraftJson) -> list[str]:
    editable = _EDITABLE
    if draft["has_rule"]:
        editable = {"statement": "--statement", "rationale": "--rationale"}
    flags = []
    for name, flag in editable.items():
        now = line(some(field_values(draft, name)), 80)
        if typed := input(f"  {flag[2:]} [{now}]: ").strip():
            flags.append(f"{flag}={typed}")
    return flags
