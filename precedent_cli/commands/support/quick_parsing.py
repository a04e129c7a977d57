"""Reads a plain, correct command line without loading argparse, which costs as much as starting Python.

It takes the same `add_argument` calls. On anything else (help, a mistake, a rarer kind of flag) it gives up, and
argparse reads the line instead, so every message and every hard case is argparse's own.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class QuickParser:
    def __init__(self) -> None:
        self._flags: dict[str, dict[str, Any]] = {}

    def add_argument(self, flag: str, **settings: Any) -> None:
        self._flags[flag] = {"dest": flag.lstrip("-").replace("-", "_"), **settings}

    def parse(self, words: list[str], arguments: object) -> bool:
        """Sets each flag on `arguments`. False means that it gave up, and set nothing."""
        given: dict[str, Any] = {}
        remaining = iter(words)
        positionals = (flag for flag in self._flags if not flag.startswith("-"))
        try:
            for word in remaining:
                name, joined, value = word.partition("=") if word.startswith("-") else (next(positionals), "=", word)
                flag = self._flags[name]
                if flag.get("action") == "store_true" and not joined:
                    given[flag["dest"]] = True
                elif not _store(given, flag, value if joined else next(remaining)):
                    return False
        except Exception:  # an unknown flag, a missing value, or a value that its type refuses
            return False
        if any(positionals) or any(flag.get("required") and flag["dest"] not in given for flag in self._flags.values()):
            return False
        for flag in self._flags.values():
            default = flag.get("default", False if flag.get("action") == "store_true" else None)
            setattr(arguments, flag["dest"], given.get(flag["dest"], default))
        return True


def _store(given: dict[str, Any], flag: dict[str, Any], written: str) -> bool:
    if written.startswith("-") or flag.get("nargs") not in (None, "+"):
        return False
    value, action = flag.get("type", str)(written), flag.get("action")
    if "nargs" in flag:  # a second word finds no place, and so goes to argparse
        value = [value]
    if action in ("append", "extend"):
        given.setdefault(flag["dest"], []).extend(value if action == "extend" else [value])
        return True
    given[flag["dest"]] = value
    return action is None and value in flag.get("choices", [value])
