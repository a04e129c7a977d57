"""composer.json."""

from collections.abc import Iterator

from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import json, table

_SECTIONS: dict[str, Scope] = {"require": "runtime", "require-dev": "development"}


def read(manifest: Manifest) -> Iterator[Dependency]:
    document = json(manifest.text)
    for section, scope in _SECTIONS.items():
        for name in table(document, section):
            if "/" in name:  # a name with no vendor is the platform: php itself, or one of its extensions
                yield manifest.declares(name, "composer", scope)
