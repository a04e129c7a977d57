"""The commands that a line of shell would run. Quoted text, comments and here-documents run nothing."""

from __future__ import annotations

import os

from precedent_cli.readers.triggers import FOLDER_CHANGERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LONGEST = 200_000
"""Characters. Anything longer is a file being written, and is not read."""

_SEPARATORS = ";&|()\n"
# A backslash before anything else is kept, as PowerShell's paths need.
_ESCAPED = " \t\"'`$\\#<>[]*!" + _SEPARATORS


def commands(script: str, folder: str) -> Iterator[tuple[list[str], str]]:
    """The words of each simple command, and the folder that it runs in or leads to."""
    folders = [folder]
    previous = folder
    for words, separator in _Scanner(script if len(script) <= LONGEST else "").simple_commands():
        while words and words[0] in ("if", "then", "elif", "else", "while", "until", "do", "{", "!"):
            words = words[1:]
        if words and words[0].lower() in (*FOLDER_CHANGERS, "popd"):
            target = previous if words[0] == "popd" or words[-1] == "-" else words[-1] if words[1:] else "~"
            previous, folders[-1] = folders[-1], moved(folders[-1], target)
        if words:
            yield words, folders[-1]
        if separator == "(":
            folders.append(folders[-1])
        elif separator == ")" and len(folders) > 1:
            folders.pop()


def moved(folder: str, target: str) -> str:
    return os.path.normpath(os.path.join(folder, os.path.expanduser(target.replace("\0", ""))))[:4096]


class _Scanner:
    """`shlex` knows neither here-documents nor substitutions, and loads `re`."""

    def __init__(self, script: str) -> None:
        self.text = script.replace("\r\n", "\n").replace("\\\n", " ") + "\n"
        self.at = 0
        self.heredocs: list[str] = []

    def simple_commands(self) -> Iterator[tuple[list[str], str]]:
        words: list[str] = []
        while self.at < len(self.text):
            character = self.text[self.at]
            if character in " \t":
                self.at += 1
            elif character == "#":
                self.at = self.text.index("\n", self.at)
            elif character in "<>" or self.text.startswith("&>", self.at):
                self._skip_redirection()
            elif character in _SEPARATORS:
                self.at += 1
                yield words, character
                words = []
                if character == "\n":
                    self._skip_heredocs()
            elif not (word := self._word()).isdigit() or self._next() not in "<>":
                words.append(word)

    def _next(self) -> str:
        return self.text[self.at : self.at + 1]

    def _take(self, characters: str) -> str:
        start = self.at
        while self._next() and self._next() in characters:
            self.at += 1
        return self.text[start : self.at]

    def _skip_redirection(self) -> None:
        operator = self._take("<>&-")
        self._take(" \t")
        target = self._word()
        if operator in ("<<", "<<-"):
            self.heredocs.append(target)

    def _skip_heredocs(self) -> None:
        for delimiter in self.heredocs:
            line = None
            while line != delimiter and self.at < len(self.text):
                line = self._up_to("\n").strip()
        self.heredocs = []

    def _up_to(self, closer: str) -> str:
        start, end = self.at, self.text.find(closer, self.at)
        self.at = (end if end >= 0 else len(self.text)) + 1
        return self.text[start : self.at - 1]

    def _word(self) -> str:
        pieces = []
        quoted = False
        while (character := self._next()) and (quoted or character not in " \t<>" + _SEPARATORS):
            self.at += 1
            if character == '"':
                quoted = not quoted
            elif character == "'" and not quoted:
                pieces.append(self._up_to("'"))
            elif character == "`" or (character == "$" and self._next() == "("):
                self._skip_substitution(character)
                pieces.append("$")
            elif character == "\\" and self._next() in _ESCAPED:
                pieces.append(self._next())
                self.at += 1
            else:
                pieces.append(character)
        return "".join(pieces)

    def _skip_substitution(self, opener: str) -> None:
        if opener == "`":
            self._up_to("`")
            return
        depth = 0
        while character := self._next():
            if self.text.startswith("<<", self.at):
                self._skip_redirection()
                continue
            self.at += 1
            depth += (character == "(") - (character == ")")
            if character == "\n":
                self._skip_heredocs()
            elif not depth:
                return
