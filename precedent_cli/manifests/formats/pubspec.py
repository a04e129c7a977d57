"""Dart's pubspec.yaml. An override only changes the version of something else."""

from collections.abc import Iterator

from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import at, table, yaml

_SECTIONS: dict[str, Scope] = {"dependencies": "runtime", "dev_dependencies": "development"}


def read(manifest: Manifest) -> Iterator[Dependency]:
    document = yaml(manifest.text)
    for section, scope in _SECTIONS.items():
        for name, entry in table(document, section).items():
            yield manifest.declares(name, "pub", "local" if at(entry, "path") else scope)
