"""package.json."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.manifests.formats.documents import json, table, word
from precedent_cli.manifests.specifiers import npm_package

if TYPE_CHECKING:
    from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope


_SECTIONS: dict[str, Scope] = {
    "dependencies": "runtime",
    "optionaldependencies": "optional",
    "peerdependencies": "optional",
    "devdependencies": "development",
}
_LOCAL = ("workspace:", "file:", "link:", "portal:", "./", "../")


def read(manifest: Manifest) -> Iterator[Dependency]:
    document = json(manifest.text)
    own_scope = word(document, "name").partition("/")[0]
    for section, scope in _SECTIONS.items():
        for name, version in table(document, section).items():
            if isinstance(version, str) and not name.startswith("//"):  # a key of slashes is a comment by custom
                real_name = npm_package(version) if version.startswith("npm:") else name
                may_be_a_member = version == "*" or name.startswith(f"{own_scope}/")
                is_local = version.startswith(_LOCAL) or (may_be_a_member and _is_a_member(manifest, name))
                yield manifest.declares(real_name, "npm", "local" if is_local else scope)


def _is_a_member(manifest: Manifest, name: str) -> bool:
    """npm and Yarn name another package of the workspace as they would any other. Its folder mostly has its name."""
    folder = name.rpartition("/")[2]
    for place in f"../{folder}", f"packages/{folder}", f"../../packages/{folder}":
        member = manifest.beside(f"{place}/package.json")
        if member and f'"name":"{name}"' in "".join(member.text.split()):
            return True
    return False
