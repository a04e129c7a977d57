"""package.json."""

from __future__ import annotations

from precedent_cli.readers.manifests.documents import json, table
from precedent_cli.readers.specifiers import npm_package

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from precedent_cli.readers.manifests.base import Dependency, Manifest, Scope

_SECTIONS: dict[str, Scope] = {
    "dependencies": "runtime",
    "optionaldependencies": "optional",
    "peerdependencies": "optional",
    "devdependencies": "development",
}
_LOCAL = ("workspace:", "file:", "link:", "portal:", "./", "../")


def read(manifest: Manifest) -> Iterator[Dependency]:
    document = json(manifest.text)
    for section, scope in _SECTIONS.items():
        for name, version in table(document, section).items():
            if isinstance(version, str) and not name.startswith("//"):  # a key of slashes is a comment by custom
                real_name = npm_package(version) if version.startswith("npm:") else name
                yield manifest.declares(real_name, "npm", "local" if version.startswith(_LOCAL) else scope)
