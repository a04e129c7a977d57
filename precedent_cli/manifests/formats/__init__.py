"""Reads the direct dependencies that a manifest declares, without running it.

A format is a row in `triggers.FORMATS`, and a function here: `read`, or `read_FORMAT` where a module holds several.
"""

from collections.abc import Iterable
from importlib import import_module

from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest
from precedent_cli.manifests.triggers import FORMATS, manifest_format

__all__ = ["LARGEST", "BrokenManifest", "Dependency", "Manifest", "distinct", "read"]

LARGEST = 2_000_000
"""Characters. Real manifests stay far below this, even with a hash for every wheel."""


def read(manifest: Manifest) -> list[Dependency]:
    """Raises `BrokenManifest`."""
    if len(manifest.text) > LARGEST:
        raise BrokenManifest(f"it is longer than {LARGEST:,} characters")
    if "\0" in manifest.text:
        raise BrokenManifest("it is not a text file")
    if "\n<<<<<<< " in "\n" + manifest.text:
        raise BrokenManifest("it holds an unresolved merge conflict")
    if not (format_name := manifest_format(manifest.path)):
        raise BrokenManifest("its name is not a manifest's")
    module = import_module(f"{__name__}.{FORMATS[format_name].module}")
    reader = getattr(module, f"read_{format_name}", None) or module.read
    try:
        return [found._replace(ecosystem=FORMATS[format_name].ecosystem) for found in distinct(reader(manifest))]
    except RecursionError:
        raise BrokenManifest("it is nested too deeply") from None


def distinct(dependencies: Iterable[Dependency]) -> list[Dependency]:
    """Each name once in each manifest: as a runtime dependency if it is one anywhere, else as first listed."""
    found: dict[tuple[str, str], Dependency] = {}
    for dependency in dependencies:
        key = dependency.manifest, dependency.name.lower()
        if dependency.name and (key not in found or dependency.scope == "runtime" != found[key].scope):
            found[key] = dependency
    return list(found.values())
