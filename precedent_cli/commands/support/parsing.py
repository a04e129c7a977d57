"""A command's parser, and the kinds of value that flags take."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from precedent_cli import commands
from precedent_cli.core import names
from precedent_cli.core.errors import UsageError
from precedent_cli.core.operations import MOST_NAME_CHARACTERS
from precedent_cli.core.text import line, quote

MOST_ID_CHARACTERS = 100


class CommonFlags:
    """The flags of every command. A command's own `Flags` class adds to them."""

    project: str | None
    home: str | None
    json: bool


class Parser(argparse.ArgumentParser):
    """argparse, with its complaints raised as errors."""

    def __init__(self, **settings: Any) -> None:
        # A fixed width spares argparse its import of shutil. Abbreviated flags would break when a flag is added.
        settings["formatter_class"] = lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 32, 110)
        settings["allow_abbrev"] = False
        super().__init__(**settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(line(message, 400), fix=f"see `{self.prog} --help`")


def parse(name: str, words: list[str]) -> Any:
    """The command line as an instance of that command's `Flags`."""
    return parser_for(name).parse_args(words, commands.load(name).Flags())


def parse_common(words: list[str]) -> CommonFlags:
    """The flags of a command line that names no command."""
    parser = Parser(prog="precedent", add_help=False)
    _add_common_flags(parser)
    return parser.parse_args(words, CommonFlags())


def parser_for(name: str) -> argparse.ArgumentParser:
    module = commands.load(name)
    parser = Parser(prog=f"precedent {name}", description=module.HELP, epilog=f"example:\n  {module.EXAMPLE}")
    module.add_arguments(parser)
    _add_common_flags(parser)
    return parser


def _add_common_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--project", metavar="PATH", help="the project's folder (default: the working directory)")
    parser.add_argument("--home", metavar="DIR", help="the store (default: PRECEDENT_HOME, else your data folder)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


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
    items = [""]
    for at, piece in enumerate(value.split("\\,")):
        first, *rest = piece.split(",")
        items[-1] += f",{first}" if at else first
        items += rest
    return items


def add_list(parser: argparse.ArgumentParser, flag: str, item: Callable[[str], str] = name, **settings: Any) -> None:
    """A flag that takes commas, repeats or both. Its value is a list, empty when it is not given."""

    def listed(value: str) -> list[str]:
        return [item(piece) for piece in split_commas(value)]

    parser.add_argument(flag, action="extend", type=listed, default=[], **settings)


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


def add_min_shared(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--min-shared", type=count, default=1, metavar="N", help="tags that a comparable project shares (default: 1)"
    )
