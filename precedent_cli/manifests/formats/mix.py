"""Elixir's mix.exs: the tuples under `deps:`, and in the functions and attributes that it names."""

from collections.abc import Iterator
from itertools import pairwise

from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest, Scope
from precedent_cli.manifests.tokens import END, string, tokens

_DEFINITIONS = ("def", "defp", "@")
_SOURCES = {"git", "github", "path", "in_umbrella", "hex", "only", "override", "optional", "runtime", "organization"}


def read(manifest: Manifest) -> Iterator[Dependency]:
    words = tokens(manifest.text, "hash")
    if "defmodule" not in words or next(word for word in reversed(words) if word != END) in (",", "[", "{", "do"):
        raise BrokenManifest("it does not hold a whole Elixir module")
    definitions = _definitions(words)
    wanted = [name for name in definitions if "deps" in name or "dependencies" in name]
    bodies = [_deps_option(definitions.pop("project", [])), *map(definitions.pop, wanted)]
    for body in bodies:
        called = (word for before, word in pairwise(["", *body]) if before != ":")
        bodies += [definitions.pop(word) for word in called if word in definitions]
        for name, options in _tuples(body):
            renamed = options[options.index("hex") :][2:4] if "hex" in options else []
            real_name = (string(renamed[-1]) or renamed[-1]) if renamed[:1] == [":"] else name
            yield manifest.declares(real_name, _scope(options))


def _definitions(words: list[str]) -> dict[str, list[str]]:
    """The tokens of each function and module attribute, up to the start of the next."""
    found: dict[str, list[str]] = {}
    body: list[str] = []
    for before, word, after in zip([END, *words], words, words[1:], strict=False):
        if before == END and word in _DEFINITIONS:
            body = found.setdefault(after, [])
        elif word != END:
            body.append(word)
    return found


def _deps_option(project: list[str]) -> list[str]:
    start = len(project)
    for at in range(len(project)):
        if project[at : at + 2] == ["deps", ":"]:
            start = at + 2
            break
    depth = 0
    for end in range(start, len(project)):
        depth += (project[end] in "[({") - (project[end] in "])}")
        if depth < 0 or (depth == 0 and project[end] == ","):
            return project[start:end]
    return project[start:]


def _tuples(body: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The atom and the other tokens of each `{:name, version or options}`."""
    starts: list[int] = []
    for index, word in enumerate(body):
        if word == "{":
            starts.append(index)
        elif word == "}" and starts:
            start = starts.pop()
            inside = body[start + 1 : min(index, start + 100)]
            if inside[:1] == [":"] and inside[2:3] == [","] and _is_requirement(inside[1], inside[3:]):
                yield string(inside[1]) or inside[1], inside[3:]
    if starts:
        raise BrokenManifest("a dependency's tuple is never closed")


def _is_requirement(atom: str, rest: list[str]) -> bool:
    return bool(rest) and atom not in ("ok", "error") and (rest[0] != ":" or not _SOURCES.isdisjoint(rest))


def _scope(options: list[str]) -> Scope:
    if "path" in options or "in_umbrella" in options:
        return "local"
    written = "".join(options)
    if ("only:" in written and "prod" not in options) or "runtime:false" in written:
        return "development"
    return "optional" if "optional:true" in written else "runtime"
