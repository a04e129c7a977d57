"""Common questions, and the rival options that answer each.

The questions are in `data/questions.txt`, which also describes the format, and the options in `data/options`. Hooks
look names up here, so the files are searched as text, and only the lines that may match are parsed.
"""

from __future__ import annotations

import functools
import os

from precedent_cli.core import names, questions
from precedent_cli.core.questions import (
    all_questions,
    options_coexist,
    question_of,
    questions_of,
    topic_key,
    topic_words,
)

__all__ = [
    "ECOSYSTEMS",
    "Option",
    "all_options",
    "all_questions",
    "any_are_rivals",
    "are_rivals",
    "fingerprint",
    "is_plain_word",
    "may_start_a_name",
    "options_coexist",
    "options_for",
    "options_named",
    "options_running",
    "options_with_file",
    "question_of",
    "questions_of",
    "rivals_of",
    "topic_key",
    "topic_words",
]

OPTIONS_FOLDER = os.path.join(os.path.dirname(questions.TABLE), "options")
PLAIN_WORDS = os.path.join(os.path.dirname(questions.TABLE), "plain_words.txt")
ECOSYSTEMS = ("pypi", "npm", "go", "cargo", "rubygems", "maven", "nuget", "composer", "pub", "hex", "swift")

_UPPER_CASE = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SEARCH_FORM = bytes.maketrans(_UPPER_CASE + b"|:", _UPPER_CASE.lower() + b",,")
_MAKERS = ("amazon", "apache")  # a name may be written with one of these before it
_NAMES_BEFORE_SORTING = 1000  # no hook reads as many
_SEARCHES_BEFORE_INDEXING = 12  # by then, listing the table's words is cheaper than searching it for each


class Option:
    """One line of the table: something that a project can pick."""

    __slots__ = ("commands", "ecosystem", "files", "imports", "is_plain_word", "name", "packages", "questions", "uses")

    def __init__(self, line: str, ecosystem: str) -> None:
        name, answers, *labelled = line.split(" | ")
        facts = {}
        for column in labelled:
            label, _, values = column.partition(": ")
            facts[label] = tuple(values.split(", "))
        self.name = name
        self.ecosystem = ecosystem
        """Empty for what crosses ecosystems: databases, services, formats, licences and conventions."""
        self.questions = tuple(answers.split(", "))
        is_package = ecosystem and "built in" not in facts and " " not in name
        self.packages = facts.get("packages", (name,) if is_package else ())
        """Its names in manifests."""
        self.imports = facts.get("imports", ())
        """What source files import, where that does not follow from the package's name."""
        self.commands = facts.get("commands", ())
        self.files = facts.get("files", ())
        self.uses = facts.get("uses", ())
        """The names of rivals that it is built on, such as click for typer."""
        self.is_plain_word = "plain word" in facts
        """Whether its name is also ordinary English, so that prose which holds it need not mean the option."""

    @property
    def key(self) -> str:
        return names.key(self.name)

    def __repr__(self) -> str:
        return f"Option({self.name!r}, {self.ecosystem!r})"


class _Table:
    """The files of options, as one text to search."""

    def __init__(self) -> None:
        self.files: list[tuple[str, bytes]] = []
        for file_name in sorted(os.listdir(OPTIONS_FOLDER)):
            group, _, extension = file_name.partition(".")
            if extension == "txt":
                with open(os.path.join(OPTIONS_FOLDER, file_name), "rb", buffering=0) as file:
                    self.files.append((group if group in ECOSYSTEMS else "", file.read()))
        self._texts: list[bytes] = []
        self._lines: dict[int, list[bytes]] = {}
        self._options: dict[tuple[int, int], Option] = {}
        self._searches = 0
        self._words: set[bytes] = set()

    def options_holding(self, value: str) -> list[Option]:
        """The options with this value in any column, ignoring case and punctuation. The caller checks the column."""
        wanted = _search_form(value)
        if not wanted or b"\n" in wanted or not self._may_hold(wanted):
            return []
        needle = b"," + wanted + b","
        found = []
        for file_number, text in enumerate(self._searchable()):
            at = text.find(needle)
            while at >= 0:
                if option := self._option(file_number, text.count(b"\n", 0, at)):
                    found.append(option)
                at = text.find(needle, text.find(b"\n", at))
        return found

    def every_option(self) -> list[Option]:
        found = []
        for file_number, (_, content) in enumerate(self.files):
            for line_number in range(len(content.splitlines())):
                if option := self._option(file_number, line_number):
                    found.append(option)
        return found

    def _searchable(self) -> list[bytes]:
        """Each file in its search form, with every value between commas."""
        if not self._texts:
            lines = [content.translate(_SEARCH_FORM, b" -_.\r") for _, content in self.files]
            self._texts = [b"," + text.replace(b"\n", b",\n,") + b",\n" for text in lines]
        return self._texts

    def _may_hold(self, wanted: bytes) -> bool:
        self._searches += 1
        if self._searches <= _SEARCHES_BEFORE_INDEXING:
            return True
        return self.words().issuperset(wanted.split(b","))

    def words(self) -> set[bytes]:
        """Every value in the table, in its search form."""
        if not self._words:
            self._words = set(b"".join(self._searchable()).split(b","))
        return self._words

    def _option(self, file_number: int, line_number: int) -> Option | None:
        """None for a comment or an empty line."""
        place = (file_number, line_number)
        if place not in self._options:
            ecosystem, content = self.files[file_number]
            if file_number not in self._lines:
                self._lines[file_number] = content.splitlines()
            line = self._lines[file_number][line_number].decode()
            if not line or line.startswith("#"):
                return None
            self._options[place] = Option(line, ecosystem)
        return self._options[place]


_by_name: dict[str, list[Option]] = {}
_by_question: dict[str, list[Option]] = {}
_plain_words: set[bytes] = set()
_sorted_names: list[str] = []


def options_named(name: str) -> list[Option]:
    """The options that a name or a package stands for, in any ecosystem.

    A client package gives its own line first, if it has one, and then its technology: psycopg2, then postgres.
    """
    if name not in _by_name:
        found: list[Option] = []
        for spelling in _spellings(name):
            found += [option for option in _options_spelled(spelling) if option not in found]
        _by_name[name] = found or _options_extended_by(name)
    return list(_by_name[name])


def may_start_a_name(first: str, second: str) -> bool:
    """False where no name of several words opens with these two, in lower case. It only spares looking names up."""
    if len(_by_name) < _NAMES_BEFORE_SORTING or not (first.isascii() and first.isalpha() and second.isalpha()):
        return True
    if not second.isascii() or first in _MAKERS or first in names.listed_words() or options_named(first):
        return True
    from bisect import bisect_left

    if not _sorted_names:
        _sorted_names.extend(sorted(names.listed_words().union(word.decode() for word in _table().words())))
    at = bisect_left(_sorted_names, first + second)
    return at < len(_sorted_names) and _sorted_names[at].startswith(first + second)


def is_plain_word(name: str) -> bool:
    """Whether a name, as written, is also ordinary English. "next" and "motor" are; "next.js" is not."""
    if not _plain_words:
        with open(PLAIN_WORDS, "rb") as file:
            _plain_words.update(file.read().splitlines())
    written = _search_form(name)
    if written in _plain_words:
        return True
    for option in options_named(name):
        if option.is_plain_word and _search_form(option.name) == written:
            return True
    return False


def options_for(question: str) -> list[Option]:
    if question not in _by_question:
        holding = _table().options_holding(question)
        _by_question[question] = [option for option in holding if question in option.questions]
    return list(_by_question[question])


def are_rivals(one: Option, other: Option, question: str = "") -> bool:
    """Whether one is picked instead of the other, on this question or on any."""
    shared = set(one.questions).intersection(other.questions)
    if not shared or (question and question not in shared):
        return False
    if one.ecosystem and other.ecosystem and one.ecosystem != other.ecosystem:
        return False
    return names.closeness(one.key, other.key) == names.DIFFERENT


def any_are_rivals(some: list[Option], others: list[Option]) -> bool:
    """Whether one of the first options is picked instead of one of the others."""
    for one in some:
        for other in others:
            if are_rivals(one, other):
                return True
    return False


def rivals_of(option: Option, question: str = "") -> list[Option]:
    """What is picked instead of the option, on this question or on any of its own.

    What the option is built on is left out: whoever chose typer may import click, but not the other way round.
    """
    rivals = []
    for asked in (question,) if question else option.questions:
        for other in options_for(asked):
            is_new = other not in rivals and other.name not in option.uses
            if is_new and are_rivals(option, other, asked):
                rivals.append(other)
    return rivals


def options_running(command: str) -> list[Option]:
    """The options that a program or a command line runs. `docker compose up` runs docker compose, not docker."""
    words = command.lower().split()[:2]
    if not words:
        return []
    program = words[0].replace("\\", "/").rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")
    for start in dict.fromkeys((" ".join([program, *words[1:]]), program)):
        if found := [option for option in _table().options_holding(start) if start in option.commands]:
            return found
    return []


def options_with_file(path: str) -> list[Option]:
    """The options whose lock or config file this is."""
    found = []
    for pattern in _patterns_matching(path):
        for option in _table().options_holding(pattern):
            if pattern in option.files and option not in found:
                found.append(option)
    return found


def all_options() -> list[Option]:
    """Parses the whole table, so it is not for hooks."""
    return _table().every_option()


def fingerprint() -> int:
    """A checksum of the tables of names, questions and options. Whatever is derived from them is stored under it."""
    import zlib

    checksum = 0
    for path in (names.TABLE, questions.TABLE, PLAIN_WORDS):
        with open(path, "rb", buffering=0) as file:
            checksum = zlib.crc32(file.read(), checksum)
    for _, content in _table().files:
        checksum = zlib.crc32(content, checksum)
    return checksum


@functools.cache
def _table() -> _Table:
    return _Table()


def _search_form(value: str) -> bytes:
    return value.encode(errors="replace").translate(_SEARCH_FORM, b" -_.")


def _spellings(name: str) -> list[str]:
    """How the table may write a name: as given, as a package without its version, or as its technology."""
    family, package, digits, _ = names.parts(names.key(name))
    spellings = [name.strip(), package]
    # The last word of an unknown address says nothing: `github.com/someone/echo` is not echo.
    if not package or names.is_well_known(family):
        spellings.append(family + digits)
    return list({_search_form(spelling): spelling for spelling in spellings if spelling}.values())


def _options_spelled(spelling: str) -> list[Option]:
    """The options with this very name or package."""
    wanted = _search_form(spelling)
    found = []
    for option in _table().options_holding(spelling):
        if wanted in map(_search_form, (option.name, *option.packages)):
            found.append(option)
    return found


def _options_extended_by(package: str) -> list[Option]:
    """The library that an unlisted package is part of: `Autofac.Extras.Moq`, or `org.slf4j:slf4j-simple`."""
    group, _, artifact = package.lower().partition(":")
    library = artifact.partition("-")[0]
    if library and library in group.split(".")[1:]:
        return [option for option in _options_spelled(library) if option.ecosystem == "maven"]
    library, _, extension = package.partition(".")
    if extension[:1].isupper() and " " not in package:
        return [option for option in _options_spelled(library) if option.ecosystem == "nuget"]
    return []


def _patterns_matching(path: str) -> list[str]:
    """Each way in which the table may list a file: `name`, `stem.*`, `*.extension`, `folder/name` or `folder/*`."""
    *folders, file_name = path.lower().replace("\\", "/").split("/")
    patterns = [file_name]
    start, _, extension = file_name.rpartition(".")
    if start:
        patterns += [f"{start}.*", f"*.{extension}"]
    for depth in range(1, min(len(folders), 2) + 1):
        folder = "/".join(folders[-depth:])
        patterns += [f"{folder}/{file_name}", f"{folder}/*"]
    return patterns
