"""Gradle's build scripts and version catalogs."""

import re
from collections.abc import Iterator

from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import strings, table, toml, word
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


def read_gradle(manifest: Manifest) -> Iterator[Dependency]:
    """Gradle build scripts in Groovy or Kotlin, with their variables and version catalog."""
    words = tokens(manifest.text, "jvm")
    variables = {}
    for name, sign, value in zip(words, words[1:], words[2:], strict=False):
        if sign in ("=", ":") and string(value) and name not in ("group", "name"):
            variables[name.rpartition(".")[2]] = string(value)
    uses_catalog = any(token.startswith("libs.") for token in words)
    catalog = next(manifest.above("gradle/libs.versions.toml"), None) if uses_catalog else None
    accessors = _accessors(catalog) if catalog else {}
    for line, for_tests in _declarations(words):
        if line[0] == "add":
            line = line[2:] if line[1:2] == ["("] else line[1:]
        if line and line[0] not in _NOT_ADDING and _NOT_LIBRARIES.isdisjoint(line) and line[1:2] != ["="]:
            scope = "development" if for_tests else _scope(string(line[0]) or line[0])
            for name in _modules(line[1:], variables, accessors):
                yield manifest.declares(name, scope)


def _declarations(words: list[str]) -> Iterator[tuple[list[str], bool]]:
    """Each statement inside a `dependencies` block, and whether the block belongs to tests."""
    blocks = [(False, False, False)]  # inside dependencies, ruled out, for tests
    pending: list[str] = []
    for token in words:
        if token not in ("{", "}"):
            pending.append(token)
            continue
        inside, ruled_out, for_tests = blocks[-1]
        lines = statements(pending)
        if inside and not ruled_out:
            for line in lines:
                yield line, for_tests
        if token == "{":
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
    def value(token: str) -> str:
        written = string(token) or variables.get(token.rpartition(".")[2], "")
        return _VARIABLE.sub(lambda used: variables.get((used[1] or used[2]).rpartition(".")[2], "$"), written[:300])

    group = ""
    for index, token in enumerate(arguments):
        following = [*arguments[index + 1 : index + 3], "", ""]
        if token in ("group", "name") and following[0] in (":", "="):
            if token == "name":
                yield _module(f"{group}:{value(following[1])}")
            group = value(following[1])
        elif token == "kotlin" and string(following[1]):
            yield f"org.jetbrains.kotlin:kotlin-{string(following[1])}"
        elif token.startswith("libs."):
            yield from accessors.get(token.removeprefix("libs.").removesuffix(".get"), [])
        elif index < 2 and string(token) and following[0] == "," and ":" not in token + following[1]:
            yield _module(f"{value(token)}:{value(following[1])}")
        else:
            yield _module(value(token))


def read_gradle_catalog(manifest: Manifest) -> Iterator[Dependency]:
    """Gradle's version catalogs."""
    for entry in table(toml(manifest.text), "libraries").values():
        yield manifest.declares(_entry_module(entry), "catalog")


def _accessors(manifest: Manifest) -> dict[str, list[str]]:
    """The modules behind each name that a build script may write after `libs.`."""
    document = toml(manifest.text)
    found = {_dotted(alias): [_entry_module(entry)] for alias, entry in table(document, "libraries").items()}
    bundles = {}
    for alias, members in table(document, "bundles").items():
        modules = []
        for member in strings(members):
            modules += found.get(_dotted(member), [])
        bundles[f"bundles.{_dotted(alias)}"] = modules
    return found | bundles


def _module(coordinates: str) -> str:
    """`group:artifact` from coordinates that may go on to a version; empty if they are none, or are computed."""
    parts = [part.strip() for part in coordinates.partition("@")[0].split(":")[:2]]
    written_out = all(part.replace(".", "").replace("-", "").replace("_", "").isalnum() for part in parts)
    return ":".join(parts) if len(parts) == 2 and written_out else ""


def _entry_module(entry: object) -> str:
    return _module(word(entry) or word(entry, "module") or f"{word(entry, 'group')}:{word(entry, 'name')}")


def _dotted(alias: str) -> str:
    return alias.replace("-", ".").replace("_", ".")
