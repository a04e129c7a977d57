"""Reads a plain, correct command line without loading argparse, which costs as much as starting Python.

It takes the same `add_argument` calls. On anything else (help, a mistake, a rarer kind of flag) it gives up, and
argparse reads the line instead, so every message and every hard case is argparse's own.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _NotPlain(Exception):
    """The command line needs argparse."""


class _Flag:
    """One `add_argument` call."""

    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        self.attribute: str = settings.get("dest", name.lstrip("-").replace("-", "_"))
        self.action = settings.get("action")
        self.is_switch = self.action == "store_true"
        self.is_required = settings.get("required", False)
        self.default = False if self.is_switch else settings.get("default")
        self._settings = settings

    def store(self, written: str, given: dict[str, Any]) -> None:
        how_many = self._settings.get("nargs")
        if written.startswith("-") or how_many not in (None, "+"):
            raise _NotPlain
        value = self._settings.get("type", str)(written)
        if value not in self._settings.get("choices", [value]):
            raise _NotPlain
        if how_many == "+":  # a second word finds no place, and so goes to argparse
            value = [value]
        if self.action == "append":
            given.setdefault(self.attribute, []).append(value)
        elif self.action == "extend":
            given.setdefault(self.attribute, []).extend(value)
        elif self.action is None:
            given[self.attribute] = value
        else:
            raise _NotPlain


class QuickParser:
    def __init__(self) -> None:
        self._flags: dict[str, _Flag] = {}

    def add_argument(self, name: str, **settings: Any) -> None:
        self._flags[name] = _Flag(name, settings)

    def parse(self, words: list[str], arguments: object) -> bool:
        """Sets each flag on `arguments`. False means that it gave up, and set nothing."""
        try:
            given = self._read(words)
        except Exception:  # also an unknown flag, a missing value, or a value that its type refuses
            return False
        for flag in self._flags.values():
            setattr(arguments, flag.attribute, given.get(flag.attribute, flag.default))
        return True

    def _read(self, words: list[str]) -> dict[str, Any]:
        given: dict[str, Any] = {}
        unread = list(words)
        positionals = [flag for name, flag in self._flags.items() if not name.startswith("-")]
        while unread:
            word = unread.pop(0)
            if not word.startswith("-"):
                positionals.pop(0).store(word, given)
                continue
            name, equals_sign, value = word.partition("=")
            flag = self._flags[name]
            if equals_sign:
                flag.store(value, given)
            elif flag.is_switch:
                given[flag.attribute] = True
            else:
                flag.store(unread.pop(0), given)
        if positionals:
            raise _NotPlain
        for flag in self._flags.values():
            if flag.is_required and flag.attribute not in given:
                raise _NotPlain
        return given
