"""pixi.toml, and the same tables under `tool.pixi` in a pyproject.toml."""

from __future__ import annotations

from precedent_cli.readers.manifests.documents import at, table, toml

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from precedent_cli.readers.manifests.base import Dependency, Manifest, Scope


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
