"""A conda environment file, with the packages that it hands to pip."""

from __future__ import annotations

from precedent_cli.readers.manifests.documents import at, strings, yaml
from precedent_cli.readers.specifiers import python_package

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from precedent_cli.readers.manifests.base import Dependency, Manifest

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
