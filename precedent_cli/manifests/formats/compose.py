"""The images that a Compose file pulls. One that it builds is the project's own."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.manifests.formats.documents import at, strings, table, word, yaml

if TYPE_CHECKING:
    from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope


_KEYS_THAT_MATTER = ("image", "build", "profiles")
_NEEDS_A_PARSER = ("&", "*", "!", "{", "[", "|", ">", "\\")


def read(manifest: Manifest) -> Iterator[Dependency]:
    for file in manifest.with_included(_included):
        yield from _images(file, _skimmed(file.text) or yaml(file.text))


def _skimmed(text: str) -> dict[str, object] | None:
    """The services' images, read by indentation alone, since loading PyYAML takes a hook a third of its time.

    None unless the services are written in the plainest way, with no anchors, tags or inline tables.
    """
    services: dict[str, dict[str, str]] = {}
    service: dict[str, str] = {}
    indents: list[int] = []  # of a service's name, and of its keys
    in_services = False
    for line in text.split("\n"):
        content = line.partition(" #")[0].strip()
        if not content or content.startswith("#"):
            continue
        indent = len(line) - len(line.lstrip(" "))
        key, colon, value = content.partition(":")
        value = value.strip()
        if not indent:
            in_services = content == "services:"
            if not colon or ("services" in key.lower() and not in_services):
                return None
        elif in_services and (not indents or indent == indents[0]):
            if value or not colon:
                return None
            indents = [indent]
            service = services.setdefault(key, {})
        elif in_services and (len(indents) == 1 or indent <= indents[1]) and not content.startswith("- "):
            indents.append(indent)
            is_unusual = key == "image" and (not value or value.startswith(_NEEDS_A_PARSER))
            if is_unusual or indent != indents[1] or not key.replace("-", "_").isidentifier():
                return None
            if key in _KEYS_THAT_MATTER and value != "[]":
                service[key] = value.strip("\"'") or "given below"
    return {"services": services} if services else None


def _included(manifest: Manifest) -> Iterator[str]:
    if "\ninclude" not in "\n" + manifest.text.lower():
        return
    listed = at(yaml(manifest.text), "include")
    if not isinstance(listed, list):
        return
    for entry in listed:
        if path := word(entry) or word(entry, "path"):
            yield path
        else:
            yield from strings(entry, "path")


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
    *folders, last = _with_defaults(word(service, "image")).partition("@")[0].split("/")
    name = last.partition(":")[0]
    if not name or "$" in name:
        return ""
    return "/".join([*(folder for folder in folders if "$" not in folder), name])


def _with_defaults(written: str) -> str:
    """Each `${NAME:-default}` becomes its default, and any other `${…}` a lone `$`."""
    for _ in range(10):  # from the inside out, as a default may hold another variable
        before, opening, rest = written.rpartition("${")
        if not opening:
            break
        variable, _, after = rest.partition("}")
        name, dash, default = variable.partition("-")
        has_default = dash and name.removesuffix(":").isidentifier()
        written = before + (default if has_default else "$") + after
    return written
