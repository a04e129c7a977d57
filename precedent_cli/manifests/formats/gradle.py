"""Gradle build scripts in Groovy or Kotlin, with their variables and version catalog."""

from __future__ import annotations

import re
from collections.abc import Iterator

from precedent_cli.manifests.formats import gradle_catalog
from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest, Scope
from precedent_cli.manifests.tokens import statements, string, tokens

_RUNTIME = ("implementation", "api", "compile", "runtime", "runtimeonly")
_NOT_ADDING = ("exclude", "force", "because", "def", "val", "var", "println", "substitute", "module")
_NOT_DIRECT = (
    "constraints",
    "components",
    "modules",
    "dependencyManagement",
    "resolutionStrategy",
    "capabilities",
    "shadowJar",
)
_NOT_LIBRARIES = {"platform", "enforcedPlatform", "project", "files", "fileTree"}
_VARIABLE = re.compile(r"\$\{([\w.]+)\}|\$(\w+)")


def read(manifest: Manifest) -> Iterator[Dependency]:
    words = tokens(manifest.text, "jvm")
    variables = {}
    for name, sign, value in zip(words, words[1:], words[2:], strict=False):
        if sign in ("=", ":") and string(value) and name not in ("group", "name"):
            variables[name.rpartition(".")[2]] = string(value)
    uses_catalog = any(word.startswith("libs.") for word in words)
    catalog = next(manifest.above("gradle/libs.versions.toml"), None) if uses_catalog else None
    accessors = gradle_catalog.accessors(catalog) if catalog else {}
    for line, for_tests in _declarations(words):
        if line[0] == "add":
            line = line[2:] if line[1:2] == ["("] else line[1:]
        if line and line[0] not in _NOT_ADDING and _NOT_LIBRARIES.isdisjoint(line) and line[1:2] != ["="]:
            scope = "development" if for_tests else _scope(string(line[0]) or line[0])
            for name in _modules(line[1:], variables, accessors):
                yield manifest.declares(name, "maven", scope)


def _declarations(words: list[str]) -> Iterator[tuple[list[str], bool]]:
    """Each statement inside a `dependencies` block, and whether the block belongs to tests."""
    blocks = [(False, False, False)]  # inside dependencies, ruled out, for tests
    pending: list[str] = []
    for word in words:
        if word not in ("{", "}"):
            pending.append(word)
            continue
        inside, ruled_out, for_tests = blocks[-1]
        lines = statements(pending)
        if inside and not ruled_out:
            for line in lines:
                yield line, for_tests
        if word == "{":
            header = ".".join(lines[-1]).split(".") if lines else []
            for_tests = for_tests or any(name.endswith("Test") or name == "buildscript" for name in header)
            ruled_out = ruled_out or any(name in _NOT_DIRECT for name in header)
            blocks.append((inside or "dependencies" in header, ruled_out, for_tests))
        elif len(blocks) > 1:
            blocks.pop()
        pending = []
    if blocks[-1][0]:
        raise BrokenManifest("its dependencies block is never closed")


def _scope(configuration: str) -> Scope:
    name = configuration.lower()
    shipped = name.endswith(_RUNTIME) and not any(kind in name for kind in ("test", "debug", "compileonly"))
    return "runtime" if shipped else "development"


def _modules(arguments: list[str], variables: dict[str, str], accessors: dict[str, list[str]]) -> Iterator[str]:
    def value(word: str) -> str:
        written = string(word) or variables.get(word.rpartition(".")[2], "")
        return _VARIABLE.sub(lambda used: variables.get((used[1] or used[2]).rpartition(".")[2], "$"), written[:300])

    group = ""
    for index, word in enumerate(arguments):
        following = [*arguments[index + 1 : index + 3], "", ""]
        if word in ("group", "name") and following[0] in (":", "="):
            if word == "name":
                yield gradle_catalog.module(f"{group}:{value(following[1])}")
            group = value(following[1])
        elif word == "kotlin" and string(following[1]):
            yield f"org.jetbrains.kotlin:kotlin-{string(following[1])}"
        elif word.startswith("libs."):
            yield from accessors.get(word.removeprefix("libs.").removesuffix(".get"), [])
        elif index < 2 and string(word) and following[0] == "," and ":" not in word + following[1]:
            yield gradle_catalog.module(f"{value(word)}:{value(following[1])}")
        else:
            yield gradle_catalog.module(value(word))
