"""pyproject.toml: PEP 621, dependency groups, and the tables of Poetry, PDM, uv, Hatch, Flit, pixi and setuptools."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.manifests.formats import pixi, requirements
from precedent_cli.manifests.formats.documents import at, strings, table, toml, word
from precedent_cli.manifests.specifiers import plain_name, python_package

if TYPE_CHECKING:
    from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope


def read(manifest: Manifest) -> Iterator[Dependency]:
    document = toml(manifest.text)
    itself = plain_name(word(document, "project", "name"))
    local = set()
    for name, source in table(document, "tool", "uv", "sources").items():
        if at(source, "workspace") or at(source, "path"):
            local.add(plain_name(name))
    for specifiers, scope in _lists(document):
        for name in map(python_package, specifiers):
            if plain_name(name) != itself:  # an extra may gather the project's other extras
                yield manifest.declares(name, "pypi", "local" if plain_name(name) in local else scope)
    yield from _poetry(manifest, at(document, "tool", "poetry"))
    yield from pixi.declared(manifest, at(document, "tool", "pixi"))
    dynamic = at(document, "tool", "setuptools", "dynamic", "dependencies")
    single_file = word(dynamic, "file")
    files = [single_file] if single_file else strings(dynamic, "file")
    for file in files:
        if included := manifest.beside(file):
            yield from requirements.read(included)


def _lists(document: object) -> Iterator[tuple[list[str], Scope]]:
    yield strings(document, "project", "dependencies"), "runtime"
    yield strings(document, "tool", "flit", "metadata", "requires"), "runtime"
    for extra in table(document, "project", "optional-dependencies").values():
        yield strings(extra), "optional"
    for groups in table(document, "dependency-groups"), table(document, "tool", "pdm", "dev-dependencies"):
        for group in groups.values():
            yield strings(group), "development"
    yield strings(document, "tool", "uv", "dev-dependencies"), "development"
    yield strings(document, "tool", "rye", "dev-dependencies"), "development"
    for environment in table(document, "tool", "hatch", "envs").values():
        yield strings(environment, "dependencies") + strings(environment, "extra-dependencies"), "development"


def _poetry(manifest: Manifest, poetry: object) -> Iterator[Dependency]:
    tables: list[tuple[dict[str, object], Scope]] = [
        (table(poetry, "dependencies"), "runtime"),
        (table(poetry, "dev-dependencies"), "development"),
    ]
    for name, group in table(poetry, "group").items():
        tables.append((table(group, "dependencies"), "runtime" if name == "main" else "development"))
    for entries, scope in tables:
        for name, entry in entries.items():
            if name.lower() == "python":
                continue
            if at(entry, "path"):
                yield manifest.declares(name, "pypi", "local")
            elif at(entry, "optional"):
                yield manifest.declares(name, "pypi", "optional")
            else:
                yield manifest.declares(name, "pypi", scope)
