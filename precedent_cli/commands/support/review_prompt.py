"""Asks on a terminal what to do with the drafts, one project's list at a time."""

import re
from collections.abc import Callable
from itertools import groupby

from precedent_cli.capture.drafts import DraftJson, draft_text
from precedent_cli.core.errors import UserError
from precedent_cli.core.present import field_values
from precedent_cli.core.text import line, printable, some

Settle = Callable[[list[str]], None]
"""Carries out some flags of `review`."""

_HOW = "Answer with a letter and numbers, as in `a 1 3-5` or `r all`. With no number it is the first that is left."
_EDITABLE = {"title": "--title", "topics": "--topic", "chose": "--chose", "rationale": "--rationale"}
_ANSWER = re.compile(r"(a(?:ccept)?|r(?:eject)?|e(?:dit)?|s(?:kip)?|q(?:uit)?)\s*(all|[\d\s,-]{0,200})")


def ask(drafts: list[DraftJson], settle: Settle) -> None:
    """Each answer is stored at once, so quitting loses none."""
    if drafts:
        print(_HOW)
    try:
        for project, of_one_project in groupby(drafts, key=lambda draft: draft["project"]):
            if not _ask_about_project(project, dict(enumerate(of_one_project, 1)), settle):
                return
    except EOFError:
        print()


def _ask_about_project(project: str, left: dict[int, DraftJson], settle: Settle) -> bool:
    """Returns False where the user quits."""
    print(f"\n== {line(project, 80)} ==")
    for number, draft in left.items():
        print(printable(f"{number:>2}. {draft_text(draft)}").replace("\n", "\n  "))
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


def _carry_out(letter: str, numbers: list[int], left: dict[int, DraftJson], settle: Settle) -> None:
    """Takes the drafts that were dealt with out of `left`."""
    try:
        if letter == "e":
            for number in numbers:
                settle([f"--accept={left[number]['uid']}", *_ask_for_changes(left[number])])
                del left[number]
            return
        if letter != "s":
            flag = "--accept" if letter == "a" else "--reject"
            settle([f"{flag}={left[number]['uid']}" for number in numbers])
    except UserError as error:
        print(printable(str(error)))
        return
    for number in numbers:
        del left[number]


def _ask_for_changes(draft: DraftJson) -> list[str]:
    flags = []
    for name, flag in _EDITABLE.items():
        now = line(some(field_values(draft, name)), 80)
        if typed := input(f"  {flag[2:]} [{now}]: ").strip():
            flags.append(f"{flag}={typed}")
    return flags
