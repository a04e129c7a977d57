"""Pipenv's Pipfile."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.manifests.formats.documents import at, table, toml
from precedent_cli.manifests.specifiers import python_package

if TYPE_CHECKING:
    from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope


# Any other table is a category of packages that the project named itself.
_SETTINGS = ("source", "requires", "scripts", "pipenv", "pipfile")


def read(manifest: Manifest) -> Iterator[Dependency]:
    document = toml(manifest.text)
    for category in map(str.lower, document):
        if category not in _SETTINGS:
            scope: Scope = "runtime" if category == "packages" else "development"
            for name, entry in table(document, category).items():
                yield manifest.declares(python_package(name), "pypi", "local" if at(entry, "path") else scope)
