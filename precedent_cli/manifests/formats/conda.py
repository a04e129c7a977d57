"""A conda environment file, with the packages that it hands to pip."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.manifests.formats.documents import at, strings, yaml
from precedent_cli.manifests.specifiers import python_package

if TYPE_CHECKING:
    from precedent_cli.manifests.formats.base import Dependency, Manifest


# These make the environment itself.
_NOT_DEPENDENCIES = ("python", "pip")


def read(manifest: Manifest) -> Iterator[Dependency]:
    listed = at(yaml(manifest.text), "dependencies")
    for entry in listed if isinstance(listed, list) else []:
        if isinstance(entry, str):
            specifiers = [entry.rpartition("::")[2].partition(" ")[0]]  # `channel::name 1.2`
        else:
            specifiers = strings(entry, "pip")
        for name in map(python_package, specifiers):
            if name.lower() not in _NOT_DEPENDENCIES:
                yield manifest.declares(name, "pypi")
