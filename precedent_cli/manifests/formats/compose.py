"""The images that a Compose file pulls. One that it builds is the project's own."""

from collections.abc import Iterator

from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import at, strings, table, word, yaml


def read(manifest: Manifest) -> Iterator[Dependency]:
    for file in manifest.with_included(_included):
        yield from _images(file, yaml(file.text))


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
            yield manifest.declares(_image(service), scope)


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
