"""Files that belong to a host and its user. Ours is a small part of each, and the rest must survive."""

import json
import re
import tomllib
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from precedent_cli.core.errors import UserError
from precedent_cli.system import files

Table = MutableMapping[str, Any]

_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/', re.DOTALL)


class Unreadable(UserError):
    """A file that cannot be parsed."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"cannot read {path}: {cause}", fix="correct that file and try again; it is unchanged")


class TextFile:
    """A file's text, to be changed in memory and saved later. A missing file is empty.

    A `disposable` file is deleted when a change leaves it empty.
    """

    def __init__(self, path: Path, *, disposable: bool = False) -> None:
        self.path = path
        self.disposable = disposable
        try:
            saved = files.decode(path.read_bytes(), "strict") if path.exists() else ""
        except (OSError, UnicodeError) as error:
            raise self.refusal(str(error)) from error
        self.newline = "\r\n" if "\r\n" in saved else "\n"
        self.text = self.saved = saved.replace("\r\n", "\n")

    def refusal(self, cause: str) -> Unreadable:
        return Unreadable(self.path, cause)

    def save(self) -> bool:
        """Replaces the file in one step if it has changed, keeping its mode and any link to it."""
        if self.text == self.saved:
            return False
        target = self.path.resolve()
        # JSON can hold half a surrogate pair, which goes back as the escape it was.
        data = self.text.replace("\n", self.newline).encode(errors="backslashreplace")
        try:
            if self.disposable and not self.text:
                self._delete()
                return True
            target.parent.mkdir(parents=True, exist_ok=True)
            mode = target.stat().st_mode & 0o777 if target.exists() else 0o666
            files.replace(str(target), data, mode=mode)
        except OSError as error:
            raise UserError(
                f"cannot write {self.path}: {error.strerror}", fix="run this outside any sandbox"
            ) from error
        return True

    def _delete(self) -> None:
        self.path.unlink()
        if not any(self.path.parent.iterdir()) and not self.path.parent.is_symlink():
            self.path.parent.rmdir()


def _parse_toml(text: str) -> Table:
    tomllib.loads(text)  # `put` checks its work with this parser, which is the stricter one
    return tomlkit.parse(text)


def _without_comments(text: str) -> str:
    """Line breaks stay, so that an error names the right line."""
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


class SettingsFile(TextFile):
    """TOML with its comments and layout, or JSON. JSON with comments, which some hosts allow, can only be read."""

    def __init__(self, path: Path, *, disposable: bool = False) -> None:
        super().__init__(path, disposable=disposable)
        self.is_toml = path.suffix == ".toml"
        plain = self.text if self.is_toml else _without_comments(self.text)
        self.has_comments = plain != self.text
        try:
            self.data: Table = _parse_toml(plain) if self.is_toml else json.loads(plain.rstrip() or "{}")
        except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError) as error:
            raise self.refusal(str(error)) from error
        if not isinstance(self.data, dict):
            raise self.refusal("it does not hold a JSON object")
        self.as_loaded = self.dumped()

    def dumped(self) -> str:
        if self.is_toml:
            text = tomlkit.dumps(self.data)
        else:
            text = json.dumps(self.data, indent=2, ensure_ascii=False)
        return text.rstrip("\n") + "\n"

    def get(self, *keys: str, default: Any) -> Any:
        """The value under nested keys, which must be of the same kind as `default`."""
        value: Any = self.data
        for depth, key in enumerate(keys, 1):
            if value.get(key) is None:
                return default
            value = value[key]
            if not isinstance(value, type(default) if depth == len(keys) else dict):
                raise self.refusal(f"{'.'.join(keys[:depth])} holds the wrong kind of value")
        return value

    def put(self, *keys: str, value: object) -> None:
        """Sets the value under nested keys. An empty one removes the key, and each table that this leaves empty."""
        *parents, key = keys
        table = self.get(*parents, default={})
        if value and table.get(key) != value:
            if table or not parents:
                table[key] = value
            else:
                self.put(*parents, value={key: value})
        elif not value and key in table:
            del table[key]
            if parents and not table:
                self.put(*parents, value=None)
        if self.has_comments and self.has_changed():
            cause = f"cannot change {self.path}: it is JSON with a comment, which would be lost"
            raise UserError(cause, fix="take the comments out and try again; it is unchanged")
        # tomlkit writes a new table where it captures the dotted keys that follow.
        if isinstance(self.data, tomlkit.TOMLDocument) and tomllib.loads(self.dumped()) != self.data.unwrap():
            cause = f"cannot add {'.'.join(keys)} to {self.path} without changing its other settings"
            raise UserError(cause, fix=f"write {keys[0]} there with [table] headers, not dotted keys")

    def has_changed(self) -> bool:
        return self.dumped() != self.as_loaded

    def save(self) -> bool:
        if self.has_changed():
            self.text = "" if self.disposable and not self.data else self.dumped()
        return super().save()
