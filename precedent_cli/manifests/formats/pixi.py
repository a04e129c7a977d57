"""pixi.toml, and the same tables under `tool.pixi` in a pyproject.toml."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.manifests.formats.documents import at, table, toml

if TYPE_CHECKING:
    from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope


def read(manifest: Manifest) -> Iterator[Dependency]:
    return declared(manifest, toml(manifest.text))


def declared(manifest: Manifest, pixi: object) -> Iterator[Dependency]:
    yield from _in_section(manifest, pixi, "runtime")
    for feature in table(pixi, "feature").values():
        yield from _in_section(manifest, feature, "optional")


def _in_section(manifest: Manifest, section: object, scope: Scope) -> Iterator[Dependency]:
    for part in [section, *table(section, "target").values()]:
        entries = table(part, "dependencies") | table(part, "pypi-dependencies")
        for name, entry in entries.items():
            if name.lower() not in ("python", "pip"):
                yield manifest.declares(name, "pypi", "local" if at(entry, "path") else scope)
