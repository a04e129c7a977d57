"""Gradle's version catalogs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.manifests.formats.documents import strings, table, toml, word

if TYPE_CHECKING:
    from precedent_cli.manifests.formats.base import Dependency, Manifest


def read(manifest: Manifest) -> Iterator[Dependency]:
    for entry in table(toml(manifest.text), "libraries").values():
        yield manifest.declares(_module(entry), "maven", "catalog")


def accessors(manifest: Manifest) -> dict[str, list[str]]:
    """The modules behind each name that a build script may write after `libs.`."""
    document = toml(manifest.text)
    found = {_dotted(alias): [_module(entry)] for alias, entry in table(document, "libraries").items()}
    bundles = {}
    for alias, members in table(document, "bundles").items():
        modules = []
        for member in strings(members):
            modules += found.get(_dotted(member), [])
        bundles[f"bundles.{_dotted(alias)}"] = modules
    return found | bundles


def module(coordinates: str) -> str:
    """`group:artifact` from coordinates that may go on to a version; empty if they are none, or are computed."""
    parts = [part.strip() for part in coordinates.partition("@")[0].split(":")[:2]]
    written_out = all(part.replace(".", "").replace("-", "").replace("_", "").isalnum() for part in parts)
    return ":".join(parts) if len(parts) == 2 and written_out else ""


def _module(entry: object) -> str:
    return module(word(entry) or word(entry, "module") or f"{word(entry, 'group')}:{word(entry, 'name')}")


def _dotted(alias: str) -> str:
    return alias.replace("-", ".").replace("_", ".")
