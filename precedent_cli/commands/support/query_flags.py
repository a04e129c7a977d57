"""The flags that `search` and `plan` share."""

from __future__ import annotations

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError

DEFAULT_LIMIT = 10
MOST_CHARACTERS = 10_000


def add_arguments(parser: ArgumentParser, name: str, about: str) -> None:
    parser.add_argument(name, type=parsing.text, nargs="+", metavar=name.upper(), help=about)
    most = f"the most decisions to give (default: {DEFAULT_LIMIT})"
    parser.add_argument("--limit", type=parsing.count, default=DEFAULT_LIMIT, metavar="N", help=most)


def query_text(words: list[str]) -> str:
    text = " ".join(words)
    if len(text) > MOST_CHARACTERS:
        raise UsageError(f"the text is past the limit of {MOST_CHARACTERS:,} characters", fix="give its gist")
    return text
