"""A command's flags as a tool's arguments, in both directions. The command's parser is their only description."""

import argparse
from collections.abc import Mapping
from functools import cache
from typing import Any

from precedent_cli import commands
from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import quote

# The user chose the store when they set the server up, and `--batch` would read the server's own stdin.
_NOT_OFFERED = ("help", "home", "batch", "share")
# On the command line, `--batch` or `--share` can stand in for these.
_REQUIRED = {"amend": ("id",), "regret": ("topic", "chose", "because")}


def schema(command: str) -> dict[str, Any]:
    flags = _flags(command)
    return {
        "type": "object",
        "properties": {name: _property(flag) for name, flag in flags.items()},
        "required": [name for name, flag in flags.items() if flag.required],
        "additionalProperties": False,
    }


def command_line(command: str, arguments: Mapping[str, object]) -> list[str]:
    """No value can pass for a flag: each is joined to its own with `=`, or stands after `--`."""
    flags = _flags(command)
    options, positionals = [], []
    for name, value in arguments.items():
        flag = flags.get(name.replace("-", "_"))
        if flag is None:
            raise UsageError(f"{command} has no argument {quote(name, 40)}", fix=f"it takes {', '.join(flags)}")
        if value is None:
            continue
        if flag.option_strings:
            options += _option_words(name, flag, value)
        else:
            positionals.append(_text(name, value))
    if positionals:
        options += ["--", *positionals]
    return options


@cache
def _flags(command: str) -> dict[str, argparse.Action]:
    """By the name of the tool's argument."""
    flags = {}
    for flag in commands.parser_for(command)._actions:  # argparse has no public way to list them
        if flag.dest in _NOT_OFFERED or flag.help == argparse.SUPPRESS:
            continue
        written = flag.option_strings[-1] if flag.option_strings else flag.dest
        flags[written.lstrip("-").replace("-", "_")] = flag
    for name in _REQUIRED.get(command, ()):
        flags[name].required = True
    return flags


def _repeats(flag: argparse.Action) -> bool:
    return isinstance(flag.default, list)


def _property(flag: argparse.Action) -> dict[str, Any]:
    shape: dict[str, Any] = {"type": "string"}
    if flag.nargs == 0:
        shape = {"type": "boolean"}
    elif flag.type is parsing.count:
        shape = {"type": "integer", "minimum": 1}
    elif flag.choices:
        shape["enum"] = list(flag.choices)
    if _repeats(flag):
        shape = {"type": "array", "items": shape}
    shape["description"] = flag.help
    if isinstance(flag.metavar, str) and not flag.metavar.isalpha():  # a form, such as OPTION=REASON
        shape["description"] = f"{flag.help}, as {flag.metavar}"
    return shape


def _option_words(name: str, flag: argparse.Action, value: object) -> list[str]:
    option = flag.option_strings[-1]
    if flag.nargs == 0:
        if not isinstance(value, bool):
            raise UsageError(f"{name} takes true or false")
        return [option] if value else []
    if flag.nargs == "?" and isinstance(value, bool):
        return [option] if value else [f"{option}=no"]
    if not (isinstance(value, list) and _repeats(flag)):
        return [f"{option}={_text(name, value)}"]
    items = [_text(name, item) for item in value]
    if isinstance(flag, argparse._ExtendAction):  # an item of an array is one value, commas and all
        items = [item.replace(",", "\\,") for item in items]
    return [f"{option}={item}" for item in items]


def _text(name: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise UsageError(f"{name} was given {quote(str(value), 40)}", fix="pass one string or number")
    if value == "--":  # argparse drops this value before Python 3.13
        raise UsageError(f"{name} cannot be two hyphens alone")
    return str(value)
