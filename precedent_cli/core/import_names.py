"""Which package an import belongs to.

A package and an import are each reduced to stems, and they match when they share one. A stem is a name in lower case
without its punctuation: `GuzzleHttp\\Client` has the stem `guzzlehttp`, and so has `guzzlehttp/guzzle`. Python's
dotted names keep their dots, so that `from flask import login` is not the package `flask-login`.
"""

import os
import sys
from functools import cache

from precedent_cli.core import names, vocabulary

IRREGULAR = os.path.join(os.path.dirname(names.TABLE), "import_names.txt")

_PUNCTUATION = dict.fromkeys(map(ord, " -_./\\:"))
_DIGITS = "0123456789"
_MOST_PARTS = 6
_GO_FORGES = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org")
# In Java's `org.apache.kafka`, the product's name comes after one of these.
_UMBRELLAS = "apache google eclipse fasterxml squareup jetbrains alibaba netflix facebook microsoft amazonaws"
_BUILT_IN = {
    "npm": "assert buffer child_process crypto events fs http https net os path process stream test url util zlib",
    "rubygems": "csv date digest erb fileutils json logger minitest net open-uri openssl optparse set time uri yaml",
    "maven": "java kotlin scala",
    "nuget": "System",
    "hex": "Agent Enum ExUnit GenServer JSON Logger Map Registry Stream String Supervisor Task",
}
# People import these parts whatever they think of the whole.
_ALWAYS_FINE = ("unittest.mock", "urllib.parse", "http.HTTPStatus", "org.junit.jupiter", "org.junit.platform")


def squash(text: str) -> str:
    return text.lower().translate(_PUNCTUATION)


def stems_of_import(module: str, ecosystem: str) -> list[str]:
    """The stems by which an imported module may name its package, the most particular first."""
    if ecosystem == "pypi":
        parts = [squash(part) for part in module.split(".")[:_MOST_PARTS]]
        return [".".join(parts[:count]) for count in range(len(parts), 0, -1)]
    if ecosystem == "npm":
        parts = module.split("/")
        if module.startswith("@"):
            return [squash("".join(parts[:2])), squash(parts[0])]
        return [squash(parts[0])]
    if ecosystem in ("cargo", "pub"):
        return [squash(module.partition("/")[0])]
    separator = {"go": "/", "rubygems": "/", "composer": "\\"}.get(ecosystem, ".")
    parts = module.split(separator)[:_MOST_PARTS]
    stems = [squash("".join(parts[:count])) for count in range(len(parts), 0, -1)]
    if ecosystem == "go" and "." in parts[0]:
        return stems[:-1] + _short_go_names(parts)
    if ecosystem == "maven":
        return stems[:-1] + _short_java_names(parts)
    return stems


def _short_go_names(parts: list[str]) -> list[str]:
    """The short names of a Go module: viper and spf13/viper for `github.com/spf13/viper`."""
    if parts[0] in _GO_FORGES:
        return [squash("".join(parts[1:3])), *map(squash, parts[2:3])]
    return [squash(part.partition(".")[0]) for part in parts[1:2]]


def _short_java_names(parts: list[str]) -> list[str]:
    """The short names of a Java package: `joda-time` and `joda` for `org.joda.time.DateTime`."""
    packages = [squash(part) for part in parts if part.islower()]
    if packages and len(packages[0]) <= 3:  # `com`, `org`, `io`
        packages = packages[1:]
    if packages[:1] == ["github"]:
        packages = packages[2:]
    elif packages[1:] and packages[0] in _UMBRELLAS.split():
        packages = packages[1:]
    if not packages:
        return []
    pair = "".join(packages[:2])
    return [pair, pair.rstrip(_DIGITS), packages[0], packages[0].rstrip(_DIGITS)]


def stems_of_package(package: str) -> list[tuple[str, str]]:
    """Each stem with the ecosystem in which it means this package, or "" for any."""
    listed = []
    for option in vocabulary.options_named(package):
        is_itself = squash(package) in map(squash, (option.name, *option.packages))
        if is_itself and option.ecosystem:
            listed += [(module, option.ecosystem) for module in option.imports]
    listed += _irregular_imports().get(squash(package), [])
    stems = [(_whole_stem(module, ecosystem), ecosystem) for module, ecosystem in listed]
    return list(dict.fromkeys([*stems, *_usual_stems(package.lower().removesuffix("*"))]))


def _whole_stem(module: str, ecosystem: str) -> str:
    if ecosystem == "pypi":
        return stems_of_import(module, ecosystem)[0]
    return squash(module)


def _usual_stems(package: str) -> list[tuple[str, str]]:
    stems = [(squash(package), "")]
    group, colon, artifact = package.partition(":")
    if colon:
        product = artifact.removesuffix("-core").removesuffix("-api")
        if not artifact or product.endswith(group.rpartition(".")[2]):
            stems.append((squash(group), "maven"))
        stems += [(squash(artifact), "maven"), (squash(product), "maven")]
    elif package.count("/") == 1 and "." not in package and not package.startswith("@"):
        vendor, _, name = package.partition("/")
        stems += [(squash(name), "composer"), (squash(f"{vendor}component{name}"), "composer")]
        if name and name in vendor:
            stems.append((squash(vendor), "composer"))
    elif "/" in package:
        address, _, last = package.rpartition("/")
        if last.rstrip(_DIGITS) == "v":  # a Go module's major version
            stems.append((squash(address), "go"))
    else:
        plain = package.replace("_", "-").removeprefix("python-").removesuffix("-python").removesuffix("-binary")
        stems.append((_whole_stem(plain, "pypi"), "pypi"))
    return [(stem, ecosystem) for stem, ecosystem in stems if len(stem) > 1]


@cache
def _irregular_imports() -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {}
    for row in table_rows(IRREGULAR):
        ecosystem, name, modules = row.split(" | ")
        found.setdefault(squash(name), []).extend((module, ecosystem) for module in modules.split(", "))
    return found


def table_rows(path: str) -> list[str]:
    with open(path, encoding="utf-8") as table:
        return [row for row in table.read().splitlines() if row and not row.startswith("#")]


def most_particular(packages: list[str], module: str, ecosystem: str) -> str:
    """The package that the import fits best, and of equal ones the last. Empty if it fits none."""
    for stem in stems_of_import(module, ecosystem):
        for package in reversed(packages):
            if {(stem, ""), (stem, ecosystem)}.intersection(stems_of_package(package)):
                return package
    return ""


def is_built_in(module: str, ecosystem: str) -> bool:
    """Whether the module comes with the language."""
    first = module.partition("/")[0]
    if ecosystem == "go":
        return "." not in first
    if ecosystem == "pypi":
        return module.partition(".")[0] in sys.stdlib_module_names
    return first.startswith(("node:", "bun:")) or first.partition(".")[0] in _BUILT_IN.get(ecosystem, "").split()


def is_always_fine(module: str, stem: str) -> bool:
    """True for `unittest.mock` where only `unittest` is turned down, and for JUnit 5 where JUnit 4 is."""
    for part in _ALWAYS_FINE:
        if module.startswith(part) and not squash(stem).endswith(part.rpartition(".")[2]):
            return True
    return False
