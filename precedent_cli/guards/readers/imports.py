"""The modules that a source file imports, other than those that it names by a relative path or defines itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from precedent_cli.manifests.source import Source


_LOOK_BACK = 200
_PUNCTUATION = "()[]{}<>,;=&*!?|+-/%^~@\"'"
_TO_SPACES = dict.fromkeys(map(ord, _PUNCTUATION), " ")


class Import:
    """One import in a source file. `module` is as written: `jose.jwt`, `moment/locale/de`, `GuzzleHttp\\Client`."""

    __slots__ = ("is_implied", "line", "module")

    def __init__(self, module: str, line: int, *, is_implied: bool = False) -> None:
        self.module = module
        self.line = line
        self.is_implied = is_implied
        """True for a Ruby constant, which may be a gem that Bundler loaded, or the project's own class."""


def imports(source: Source) -> list[Import]:
    reader = _READERS.get(source.language.name)
    return list(reader(source)) if reader else []


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    return enumerate(source.bare.split("\n"), 1)


def _statements(source: Source, keyword: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and words of each statement on a line that holds the keyword."""
    for number, line in _lines(source):
        if keyword in line:
            for statement in line.split(";"):
                if words := statement.split():
                    yield number, words


def _strings(source: Source) -> Iterator[tuple[str, Import]]:
    """The code before each string that could name a module, and the string as an import."""
    for start, end in source.strings:
        text = source.code[start:end]
        if text and " " not in text and not text.startswith((".", "/")):
            before = source.bare[max(start - _LOOK_BACK, 0) : max(start - 1, 0)]
            yield before.rstrip(), Import(text, source.line_at(start))


def _ends_with_word(code: str, *words: str) -> bool:
    for word in words:
        if code.endswith(word):
            previous = code.removesuffix(word)[-1:]
            if not (previous.isalnum() or previous in ("_", ".", "$")):
                return True
    return False


def _python(source: Source) -> Iterator[Import]:
    package = ""  # of a `from … import (` that is still open
    for number, line in _lines(source):
        if package:
            yield from _python_names(line, number, f"{package}.")
            if ")" in line:
                package = ""
        elif "import" in line:
            for statement in line.replace(":", ";").split(";"):
                words = statement.replace("(", " ( ").split()
                if words[:1] == ["import"]:
                    yield from _python_names(" ".join(words[1:]), number)
                elif words[:1] == ["from"] and words[2:3] == ["import"] and not words[1].startswith("."):
                    yield from _python_names(" ".join(words[3:]), number, f"{words[1]}.")
                    if "(" in statement and ")" not in statement:
                        package = words[1]
    if "import_module(" in source.bare or "__import__(" in source.bare:
        for before, found in _strings(source):
            if before.endswith(("import_module(", "__import__(")):
                yield found


def _python_names(listed: str, line: int, prefix: str = "") -> Iterator[Import]:
    for item in listed.split(","):
        if words := item.strip(" \t()\\").split():
            yield Import(prefix + words[0], line)


def _javascript(source: Source) -> Iterator[Import]:
    for before, found in _strings(source):
        if _ends_with_word(before, "from"):
            statement = before.rpartition("\n")[2]  # the text of a JSX element can end in "from" too
            is_import = "import" in statement or "export" in statement or statement.replace(" ", "").endswith("}from")
        else:
            is_import = _ends_with_word(before, "import", "import(", "require(", "import (", "require (")
        if is_import:
            found.module = _without_registry(found.module)
            yield found


def _without_registry(module: str) -> str:
    """`moment/locale` for Deno's `npm:moment@2/locale`, and `sqlite` for `node:sqlite`."""
    if module in ("node:sqlite", "bun:sqlite"):  # the one built-in module that stands for a choice of database
        return "sqlite"
    if not module.startswith(("npm:", "jsr:")):
        return module
    parts = module[4:].split("/")
    return "/".join(part[:1] + part[1:].partition("@")[0] for part in parts)


def _go(source: Source) -> Iterator[Import]:
    import_lines = set()
    in_block = False
    for number, line in _lines(source):
        starts_import = line.replace("(", " ").split()[:1] == ["import"]
        if starts_import or in_block:
            import_lines.add(number)
            in_block = ")" not in line and (in_block or "(" in line)
    for _, found in _strings(source):
        if found.line in import_lines:
            yield found


def _rust(source: Source) -> Iterator[Import]:
    """A crate needs no `use`, so the first name of any path counts, unless the file brought that name in itself."""
    own = {"crate", "self", "super", "Self", "std", "core", "alloc"}
    found = []
    open_braces = 0  # of a `use a::{…}`, whose items are no crates
    for number, line in _lines(source):
        words = line.translate(_TO_SPACES).split()
        if "mod" in words[:-1]:
            own.add(words[words.index("mod") + 1])
        if open_braces:
            own.update(word.rpartition("::")[2] for word in words)
            open_braces += line.count("{") - line.count("}")
        elif "use" in words[:-1]:
            path, *items = words[words.index("use") + 1 :]
            crate, _, rest = path.removeprefix("::").partition("::")
            found.append(Import(crate, number))
            own.update({word.rpartition("::")[2] for word in [rest, *items]} - {crate})
            open_braces = line.count("{") - line.count("}")
        elif words[:2] == ["extern", "crate"] and words[2:]:
            found.append(Import(words[2], number))
        elif "::" in line:
            starts = [word.partition("::")[0] for word in words if "::" in word]
            found += [Import(name, number) for name in starts if name.islower() and name.isidentifier()]
    return (each for each in found if each.module and each.module not in own)


def _ruby(source: Source) -> Iterator[Import]:
    for before, found in _strings(source):
        if _ends_with_word(before, "require", "require("):
            yield found
    yield from _ruby_constants(source)


def _ruby_constants(source: Source) -> list[Import]:
    """Rails code requires no gem. It just names one: `HTTParty.get`, `include Sidekiq::Job`."""
    own = set()
    found = []
    for number, line in _lines(source):
        words = line.translate(_TO_SPACES).split()
        if words[1:] and words[0] in ("class", "module"):
            own.update(words[1].split("::"))
        for word in words:
            path = word.removeprefix("::").replace("::", ".")
            constant, has_member, _ = path.partition(".")
            if constant[:1].isupper() and (has_member or words[0] in ("include", "extend", "prepend")):
                found.append(Import(constant, number, is_implied=True))
    return [each for each in found if each.module not in own]


def _jvm(source: Source) -> Iterator[Import]:
    own_prefix = "\n"
    for _, words in _statements(source, "package "):
        if words[0] == "package" and words[1:]:
            own_prefix = ".".join(words[1].split(".")[:3][: max(words[1].count("."), 2)]) + "."
    for number, words in _statements(source, "import "):
        if words[0] == "import" and words[1:]:
            module = words[2] if words[1] == "static" and words[2:] else words[1]
            if not module.startswith(own_prefix):
                yield Import(module, number)


def _csharp(source: Source) -> Iterator[Import]:
    for number, words in _statements(source, "using "):
        if words[0] == "global":
            words = words[1:]
        is_statement = "(" in "".join(words) or len(words) > 4  # `using var file = Open()`
        if words[:1] == ["using"] and words[1:] and not is_statement:
            yield Import(words[-1].removeprefix("global::"), number)


def _php(source: Source) -> Iterator[Import]:
    """A name counts after `use`, or where it is written in full, as in `new \\GuzzleHttp\\Client`."""
    has_no_namespace = "namespace " not in source.bare
    for number, words in _statements(source, "\\"):
        words = " ".join(words).replace("<?php", "").translate(_TO_SPACES).split()
        for word in words:
            is_full_name = has_no_namespace or words[0] == "use" or word.startswith("\\")
            if is_full_name and "\\" in word.lstrip("\\"):
                yield Import(word.partition("::")[0].strip("\\"), number)


def _dart(source: Source) -> Iterator[Import]:
    for before, found in _strings(source):
        if found.module.startswith("package:") and _ends_with_word(before, "import", "export"):
            yield Import(found.module.removeprefix("package:"), found.line)


def _elixir(source: Source) -> Iterator[Import]:
    """A module needs no import, so a call such as `Poison.encode!` counts, unless the name is the file's own."""
    own = set()
    found = []
    for number, line in _lines(source):
        words = line.translate(_TO_SPACES).split()
        keyword = words[0] if words[1:] else ""
        if keyword == "defmodule":
            own.add(words[1].partition(".")[0])
        elif keyword in ("alias", "import", "require", "use"):
            found.append(Import(words[1].rstrip("."), number))
            short_names = {word.rpartition(".")[2] for word in words[1:]}
            if keyword == "alias":
                own.update(short_names - {words[1].partition(".")[0]})
        else:
            found += [Import(word, number) for word in words if word[0].isupper() and "." in word]
    return (each for each in found if each.module.partition(".")[0] not in own)


_READERS: dict[str, Callable[[Source], Iterator[Import]]] = {
    "python": _python,
    "javascript": _javascript,
    "go": _go,
    "rust": _rust,
    "ruby": _ruby,
    "java": _jvm,
    "kotlin": _jvm,
    "csharp": _csharp,
    "php": _php,
    "dart": _dart,
    "elixir": _elixir,
}
