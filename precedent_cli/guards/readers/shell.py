"""The simple commands in a piece of shell. Quoted text, comments and here-documents run nothing.

`shlex` knows neither here-documents nor substitutions.
"""

import os

from precedent_cli.manifests.triggers import FOLDER_CHANGERS

LONGEST = 200_000
"""Characters. Anything longer is a file being written, and is not read."""

MOST_VALUES = 50
"""How many of a loop's values are tried."""

_DEEPEST = 20
_SEPARATORS = ";&|()\n"
# A backslash before anything else is kept, as PowerShell's paths need.
_ESCAPED = " \t\"'`$\\#<>[]*!" + _SEPARATORS
_KEYWORDS = ("if", "then", "elif", "else", "while", "until", "do", "{", "!")


class Command:
    """One simple command.

    `input` is the text that it reads, where the script itself gives it. `output` is the file that it writes.
    """

    def __init__(self) -> None:
        self.words: list[str] = []
        self.folder = ""
        self.line = 1
        self.input: str | None = None
        self.output = ""
        self.appends = False
        self.separator = ""  # what ends it

    def printed(self) -> str | None:
        """What it prints, for the few commands where that is plain from the script."""
        program, *arguments = self.words
        if program == "echo":
            text = " ".join(word for word in arguments if word not in ("-e", "-n"))
            return text.replace("\\n", "\n") + "\n"
        if program == "printf" and arguments:
            layout, *values = arguments
            text = "".join(layout.replace("%s", value) for value in values[:MOST_VALUES]) or layout
            return text.replace("\\n", "\n")
        if program == "tee" or self.words == ["cat"]:
            return self.input
        return None


def commands(script: str, folder: str) -> list[Command]:
    """Each command with the folder that it runs in or leads to, and with the script's own variables filled in."""
    if len(script) > LONGEST:
        return []
    scanner = _Scanner(script)
    scanner.scan()
    found = []
    folders = [folder]  # one for each open subshell
    last_folder = folder
    variables: dict[str, list[str]] = {}
    piped = None
    for command in scanner.commands:
        _learn_variables(command.words, variables)
        command.words = _filled_in(command.words, variables)
        if command.words:
            if target := _folder_entered(command.words, last_folder):
                last_folder, folders[-1] = folders[-1], moved(folders[-1], target)
            command.folder = folders[-1]
            command.input = command.input or piped
            piped = command.printed() if command.separator == "|" else None
            found.append(command)
        if command.separator == "(":
            folders.append(folders[-1])
        elif command.separator == ")" and len(folders) > 1:
            folders.pop()
    return found


def moved(folder: str, target: str) -> str:
    """Where a path leads from a folder."""
    return os.path.normpath(os.path.join(folder, os.path.expanduser(target.replace("\0", ""))))[:4096]


def _folder_entered(words: list[str], last_folder: str) -> str:
    program = words[0].lower()
    if program == "popd" or (program in FOLDER_CHANGERS and words[-1] == "-"):
        return last_folder
    if program not in FOLDER_CHANGERS:
        return ""
    return words[-1] if words[1:] else "~"


def _learn_variables(words: list[str], variables: dict[str, list[str]]) -> None:
    if words[:1] == ["for"] and words[2:3] == ["in"]:
        variables[words[1]] = words[3:][:MOST_VALUES]
    elif words and (len(words) == 1 or words[0] == "export"):
        name, equals, value = words[-1].partition("=")
        if equals and name.isidentifier():
            variables[name] = value.strip("()").split()[:MOST_VALUES]


def _filled_in(words: list[str], variables: dict[str, list[str]]) -> list[str]:
    """A word that is only a variable gives way to all the values that the variable takes."""
    filled = []
    for word in words:
        name = word[1:].strip("{}").removesuffix("[@]")
        if word.startswith("$") and name in variables:
            filled += variables[name]
        else:
            filled.append(word)
    return filled


class _Scanner:
    def __init__(self, script: str) -> None:
        self.text = script.replace("\r\n", "\n") + "\n"
        self.at = 0
        self.commands: list[Command] = []
        self.heredocs: list[tuple[str, Command]] = []  # each one's last line, and the command that reads it
        self.depth = 0
        self.line = 1
        self.counted_to = 0

    def scan(self, closer: str = "") -> None:
        """Reads to the end of the text, or to the `closer` of the substitution that it is in."""
        command = Command()
        open_subshells = 0
        while character := self._next():
            if character in " \t" or self.text.startswith("\\\n", self.at):
                self.at += 2 if character == "\\" else 1
            elif character == "#":
                self.at = self.text.index("\n", self.at)
            elif character == closer and not open_subshells:
                self.at += 1
                break
            elif self.text.startswith("((", self.at):
                self._up_to("))")
            elif character in "<>" or self.text.startswith("&>", self.at):
                self._redirection(command)
            elif character in _SEPARATORS:
                self._end(command, character)
                if character == "(":
                    open_subshells += 1
                elif character == ")" and open_subshells:
                    open_subshells -= 1
                command = Command()
            else:
                self._add_word(command, closer)
        self.commands.append(command)

    def _add_word(self, command: Command, closer: str) -> None:
        if not command.words:
            self.line += self.text.count("\n", self.counted_to, self.at)
            self.counted_to = self.at
            command.line = self.line
        word = self._word(closer)
        is_descriptor = word.isdigit() and self._next() in ("<", ">")
        if is_descriptor and word != "1":
            self._redirection(Command())
        elif not is_descriptor and (command.words or word not in _KEYWORDS):
            command.words.append(word)
        if command.words[:1] == ["case"] and command.words[2:] == ["in"]:
            self._skip_case_pattern()
            command.words.clear()

    def _end(self, command: Command, separator: str) -> None:
        if self.text.startswith("()", self.at):  # the word before it names a function
            command.words.clear()
        command.separator = separator
        self.commands.append(command)
        self.at += 1
        if separator == "\n":
            self._read_heredocs()
        elif separator == ";" and self._next() == ";":
            self.at += 1
            self._skip_case_pattern()

    def _skip_case_pattern(self) -> None:
        self._take(" \t\n")
        if not self.text.startswith("esac", self.at):
            self._up_to(")")

    def _next(self) -> str:
        return self.text[self.at : self.at + 1]

    def _take(self, characters: str) -> str:
        start = self.at
        while self._next() and self._next() in characters:
            self.at += 1
        return self.text[start : self.at]

    def _up_to(self, closer: str) -> str:
        start, end = self.at, self.text.find(closer, self.at)
        if end < 0:
            end = len(self.text)
        self.at = end + len(closer)
        return self.text[start:end]

    def _redirection(self, command: Command) -> None:
        operator = self._take("<>&-")
        if self._next() == "(":  # `<(command)`
            self.at += 1
            self._substitution(")")
            return
        self._take(" \t")
        target = self._word()
        if operator in ("<<", "<<-"):
            self.heredocs.append((target, command))
        elif operator == "<<<":
            command.input = target + "\n"
        elif operator in (">", ">>"):
            command.output = target
            command.appends = operator == ">>"

    def _read_heredocs(self) -> None:
        for last_line, command in self.heredocs:
            lines = []
            while self._next() and (line := self._up_to("\n")).strip() != last_line:
                lines.append(line + "\n")
            command.input = "".join(lines)
        self.heredocs = []

    def _word(self, closer: str = "") -> str:
        pieces: list[str] = []
        quoted = False
        while character := self._next():
            if not quoted and character == "(" and pieces[-1:] == ["="]:  # an array's items
                pieces.append(self._up_to(")"))
                continue
            if not quoted and character in " \t<>" + _SEPARATORS + closer:
                break
            self.at += 1
            if character == '"':
                quoted = not quoted
            elif character == "'" and not quoted:
                pieces.append(self._up_to("'"))
            elif character == "`":
                pieces.append(self._substitution("`"))
            elif character == "$" and self._next() == "(":
                pieces.append(self._dollar_substitution())
            elif character == "\\" and self._next() in _ESCAPED:
                pieces.append(self._next().strip("\n"))
                self.at += 1
            else:
                pieces.append(character)
        return "".join(pieces)

    def _dollar_substitution(self) -> str:
        if self.text.startswith("((", self.at):  # arithmetic, where `<<` opens no here-document
            self._up_to("))")
            self._take(")")
            return "$"
        self.at += 1
        return self._substitution(")")

    def _substitution(self, closer: str) -> str:
        """Reads its commands as a subshell's. Returns what stands for its unknown result."""
        if self.depth < _DEEPEST:
            self.depth += 1
            opening = Command()
            opening.separator = "("
            self.commands.append(opening)
            self.scan(closer)
            self.commands[-1].separator = ")"
            self.depth -= 1
        return "$"
