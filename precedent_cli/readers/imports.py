"""The packages that a source file imports."""

from __future__ import annotations

import os
from itertools import pairwise

from precedent_cli.readers.specifiers import plain_name
from precedent_cli.readers.triggers import SOURCE_SUFFIXES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_TABLE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "import_names.txt")


def ecosystem_of(path: str) -> str | None:
    suffix = os.path.splitext(path)[1].lower()
    return next((ecosystem for ecosystem, suffixes in SOURCE_SUFFIXES.items() if suffix in suffixes.split()), None)


def mentioned(text: str, ecosystem: str, packages: list[str]) -> list[str]:
    """Those of `packages` that the text may import. This is far cheaper than `imported`."""
    lowered = text.lower()
    names = _import_names(ecosystem, packages)
    return [name for name in packages if any(module.split(".")[0] in lowered for module in names[name])]


def imported(text: str, ecosystem: str, packages: list[str]) -> list[str]:
    """Those of `packages` that the text imports."""
    separator = "." if ecosystem == "pypi" else "/"
    found = {parent for module in _modules(text, ecosystem) for parent in _with_parents(module.lower(), separator)}
    return [name for name, modules in _import_names(ecosystem, packages).items() if not found.isdisjoint(modules)]


def _import_names(ecosystem: str, packages: list[str]) -> dict[str, list[str]]:
    irregular = _irregular_names(ecosystem)
    return {name: irregular.get(plain_name(name)) or [_usual_name(name, ecosystem)] for name in packages}


def _usual_name(package: str, ecosystem: str) -> str:
    return package.lower().replace("-", "_") if ecosystem in ("pypi", "cargo") else package.lower()


def _irregular_names(ecosystem: str) -> dict[str, list[str]]:
    with open(_TABLE, encoding="utf-8") as table:
        rows = [line.rstrip().split(" | ") for line in table if line.startswith(f"{ecosystem} | ")]
    return {plain_name(package): modules.lower().split(", ") for _, package, modules in rows}


def _with_parents(module: str, separator: str) -> list[str]:
    parts = module.split(separator)[:8]
    return [separator.join(parts[: count + 1]) for count in range(len(parts))]


def _modules(text: str, ecosystem: str) -> Iterator[str]:
    from precedent_cli.readers.tokens import statements, string, tokens

    words = tokens(text, {"pypi": "hash", "rubygems": "hash", "pub": "jvm"}.get(ecosystem, "script"))
    if ecosystem == "pypi":
        yield from (module for line in statements(words) for module in _python(line))
    elif ecosystem == "cargo":
        triples = zip(["", *words], words, words[1:], words[2:], strict=False)
        yield from (
            word for before, word, one, two in triples if before != ":" and (one + two == "::" or before == "use")
        )
    else:
        block = False
        for second_last, last, word in zip(["", "", *words], ["", *words], words, strict=False):
            block = ecosystem == "go" and word != ")" and (block or (last, word) == ("import", "("))
            keyword = second_last if last == "(" or (ecosystem == "go" and second_last == "import") else last
            if string(word) and (block or keyword in ("import", "from", "require", "export")):
                yield string(word).removeprefix("package:")


def _python(line: list[str]) -> list[str]:
    if line[0] in ("try", "else") and line[1:2] == [":"]:
        line = line[2:]
    if line[:1] == ["import"]:
        return [word for before, word in pairwise(line) if before in ("import", ",")]
    if line[:1] == ["from"] and line[2:3] == ["import"] and line[1] != ".":
        return [f"{line[1]}.{name}" for name in line[3:]]
    return []
