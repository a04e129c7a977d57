"""The modules that a source file imports, other than those that it names by a relative path or defines itself."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from precedent_cli.manifests.source import Source

_TO_SPACES = dict.fromkeys(map(ord, "()[]{}<>,;=&*!?|+-/%^~@\"'"), " ")


class Import(NamedTuple):
    module: str  # as written: `jose.jwt`, `moment/locale/de`, `GuzzleHttp\Client`
    line: int
    is_implied: bool = False  # a Ruby constant, which may be a gem that Bundler loaded, or the project's own class
    from_line: int = 0  # where Python's `from` stands, which may be lines before the name


def imports(source: Source) -> list[Import]:
    reader = _READERS.get(source.language.name)
    return list(reader(source)) if reader else []


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    return enumerate(source.bare.split("\n"), 1)


def _matches(source: Source, pattern: str) -> Iterator[re.Match[str]]:
    return re.finditer(pattern, source.bare, re.MULTILINE)


def _named(source: Source, pattern: str) -> Iterator[Import]:
    """The module in the first group of each match."""
    return (Import(found[1], source.line_at(found.start(1))) for found in _matches(source, pattern))


def _quoted(source: Source, before: str) -> Iterator[Import]:
    """Each string that follows code which fits `before`, and could name a package."""
    ends = dict(source.strings)
    for found in _matches(source, rf"""(?<![\w.$])(?:{before})\s*+["'`]"""):
        module = source.code[found.end() : ends.get(found.end(), 0)]
        if module and " " not in module and not module.startswith((".", "/")):
            yield Import(module, source.line_at(found.end()))


def _python(source: Source) -> Iterator[Import]:
    gap = r"(?:[ \t]|\\\n)"
    listed = r"\([^()]*+|(?:\\\n|[^\n;])*+"
    for found in _matches(source, rf"(?:^|[;:])[ \t]*+(?:from{gap}++([\w.]++){gap}++)?import\b{gap}*+({listed})"):
        package = found[1]
        if package and package.startswith("."):
            continue
        from_line = source.line_at(found.start(1)) if package else 0
        for name in re.finditer(r"([\w.*]+)[^,]*", found[2]):
            line = source.line_at(found.start(2) + name.start())
            yield Import(f"{package}.{name[1]}" if package else name[1], line, from_line=from_line)
    yield from _quoted(source, r"(?:importlib\.)?(?:import_module|__import__)\(")


def _javascript(source: Source) -> Iterator[Import]:
    """The text of a JSX element can end in "from" too, so that word counts only at the end of a statement's names."""
    names = r"(?:import|export)\b[\w\s,*$]{0,200}?(?:\{[^{}]*+\}\s*+)?from"
    for found in _quoted(source, rf"{names}|(?:import|require)\s*+\(|import"):
        if found.module in ("node:sqlite", "bun:sqlite"):  # the one built-in module that is a choice of database
            yield found._replace(module="sqlite")
        elif found.module.startswith(("npm:", "jsr:")):  # Deno's `npm:moment@2/locale`
            yield found._replace(module=re.sub(r"(?<=[^/])@[^/]*", "", found.module[4:]))
        else:
            yield found


def _go(source: Source) -> Iterator[Import]:
    for statement in _matches(source, r"^[ \t]*+import\b[ \t]*+(?:\([^()]*+|.*)"):
        for quoted in re.finditer(r'["`]([^"`\s.][^"`\s]*)["`]', source.code[statement.start() : statement.end()]):
            yield Import(quoted[1], source.line_at(statement.start() + quoted.start()))


def _rust(source: Source) -> Iterator[Import]:
    """A crate needs no `use`, so the first name of any path counts, unless the file brought that name in itself."""
    own = {"crate", "self", "super", "std", "core", "alloc", *re.findall(r"\bmod\s+(\w+)", source.bare)}
    found = []
    for each in _matches(source, r"\b(?:use|extern crate)\s++([^;]*+)|(?<![\w:.])([a-z][a-z0-9_]*+)::"):
        if each[2]:
            found.append(Import(each[2], source.line_at(each.start())))
            continue
        depth, crates = -each[1].startswith("{"), set()  # `use {a::b, c::d}` names two crates
        starts_a_path = True
        for word in re.finditer(r"(\w+)(::)?|[{},]", each[1]):
            depth += (word[0] == "{") - (word[0] == "}")
            if word[1] and starts_a_path:
                crates.add(word[1])
                found.append(Import(word[1], source.line_at(each.start(1) + word.start())))
            elif word[1] and not word[2] and word[1] not in crates:
                own.add(word[1])
            starts_a_path = not word[1] and depth == 0
    return (each for each in found if each.module not in own)


def _ruby(source: Source) -> Iterator[Import]:
    """Rails code requires no gem. It just names one: `HTTParty.get`, `include Sidekiq::Job`."""
    yield from _quoted(source, r"require\s*+[(\\]?")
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
    yield from (each for each in found if each.module not in own)


def _jvm(source: Source) -> Iterator[Import]:
    own_prefix = "\n"
    if package := next(_matches(source, r"^[ \t]*+package\s++([\w.]+)"), None):
        own_prefix = ".".join(package[1].split(".")[:3][: max(package[1].count("."), 2)]) + "."
    for found in _named(source, r"(?:^|;)[ \t]*+import\s++(?:static\s++)?([\w.*]+)"):
        if not found.module.startswith(own_prefix):
            yield found


def _csharp(source: Source) -> Iterator[Import]:
    """`using var file = Open()` is no import."""
    return _named(source, r"\busing\s++(?:static\s++|\w++\s*+=\s*+)?(?:global::)?([\w.]++)\s*+[;<]")


def _php(source: Source) -> Iterator[Import]:
    """A name counts after `use`, or where it is written in full, as in `new \\GuzzleHttp\\Client`."""
    has_no_namespace = "namespace " not in source.bare
    for found in _matches(source, r"\buse\s[^;{(]*+|(?<![\w\\])\w*+\\[\w\\]++"):
        if has_no_namespace or re.match(r"use\s|\\", found[0]):
            for name in re.finditer(r"\b\w++\\[\w\\]*", found[0]):
                yield Import(name[0].rstrip("\\"), source.line_at(found.start() + name.start()))


def _dart(source: Source) -> Iterator[Import]:
    for found in _quoted(source, "import|export"):
        if found.module.startswith("package:"):
            yield found._replace(module=found.module.removeprefix("package:"))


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
