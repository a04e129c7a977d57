"""The images that a Compose file pulls. One that it builds is the project's own."""

from __future__ import annotations

import re

from precedent_cli.readers.manifests.documents import at, strings, table, word, yaml

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from precedent_cli.readers.manifests.base import Dependency, Manifest, Scope

_WITH_DEFAULT = re.compile(r"\$\{\w+:?-([^${}]*)\}")
_VARIABLE = re.compile(r"\$\{[^${}]*\}|\$\w+")


def read(manifest: Manifest) -> Iterator[Dependency]:
    for file in manifest.with_included(_included):
        yield from _images(file, yaml(file.text))


def _included(manifest: Manifest) -> Iterator[str]:
    listed = at(yaml(manifest.text), "include") if "include" in manifest.text else None
    for entry in listed if isinstance(listed, list) else []:
        path = word(entry) or word(entry, "path")
        yield from [path] if path else strings(entry, "path")


def _images(manifest: Manifest, document: object) -> Iterator[Dependency]:
    # The format's first version had its services at the top.
    services = table(document, "services") or {k: v for k, v in table(document).items() if not k.startswith("x-")}
    built = {_image(service) for service in services.values() if at(service, "build") is not None}
    for service in services.values():
        if _image(service) not in built:
            scope: Scope = "optional" if at(service, "profiles") else "runtime"
            yield manifest.declares(_image(service), "docker", scope)


def _image(service: object) -> str:
    """Without its tag or digest. Empty where the environment decides which image it is."""
    written = word(service, "image")
    for _ in range(3):  # a default may hold another variable
        written = _WITH_DEFAULT.sub(r"\1", written)
    *folders, last = _VARIABLE.sub("$", written).partition("@")[0].split("/")
    name = last.partition(":")[0]
    if not name or "$" in name:
        return ""
    return "/".join([*(folder for folder in folders if "$" not in folder), name])
