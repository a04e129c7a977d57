"""argparse, and the kinds of value that flags take."""

from __future__ import annotations

import argparse
import re
from typing import Any, NoReturn

from precedent_cli.core import names
from precedent_cli.core.errors import UsageError
from precedent_cli.core.operations import MOST_NAME_CHARACTERS
from precedent_cli.core.text import line, quote

MOST_ID_CHARACTERS = 100
# argparse searches the disk for a translation of each of its headings, and Python ships none.
argparse._ = str  # type: ignore[attr-defined]


class Parser(argparse.ArgumentParser):
    """argparse, with its complaints raised as errors."""

    def __init__(self, **settings: Any) -> None:
        # A fixed width spares argparse its import of shutil. Abbreviated flags would break when a flag is added.
        settings["formatter_class"] = lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 32, 110)
        settings["allow_abbrev"] = False
        super().__init__(**settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(line(message, 400), fix=f"see `{self.prog} --help`")


def invalid(why: str) -> Exception:
    """What a flag's type raises to refuse a value."""
    return argparse.ArgumentTypeError(why)


def text(value: str) -> str:
    """Words that must not be blank."""
    if not value.strip():
        raise invalid("it is empty")
    return unicode_text(value).strip()


def unicode_text(value: str) -> str:
    try:
        value.encode()
    except UnicodeEncodeError:
        raise invalid("it is not valid UTF-8") from None
    return value


def name(value: str) -> str:
    """One tag, topic or option."""
    if len(value) > MOST_NAME_CHARACTERS:
        raise invalid(f"it is past the limit of {MOST_NAME_CHARACTERS} characters")
    if not names.key(text(value)):
        raise invalid(f"{quote(value)} is an empty name")
    return value.strip()


def split_commas(value: str) -> list[str]:
    return [item.replace("\\,", ",") for item in re.split(r"(?<!\\),", value)] if "," in value else [value]


def distinct(written: list[str]) -> list[str]:
    """The names in order, without later spellings of one that is already there."""
    first: dict[str, str] = {}
    for each in written:
        first.setdefault(names.key(each), each)
    return list(first.values())


def chosen_id(value: str) -> str:
    """An id that a person picks."""
    if not 0 < len(value) <= MOST_ID_CHARACTERS or not all(c.isalnum() or c in "-_./:" for c in value):
        raise invalid(f"an id is 1 to {MOST_ID_CHARACTERS} letters, digits and - _ . / :")
    return value


def count(value: str) -> int:
    if not (value.isascii() and value.isdigit() and len(value) < 10 and int(value)):
        raise invalid(f"{quote(value, 30)} is not a whole number from 1 up")
    return int(value)
