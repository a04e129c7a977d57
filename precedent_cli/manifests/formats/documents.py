"""TOML, JSON, YAML and XML. Each parser is loaded only by a format that needs it."""

from __future__ import annotations

from json import loads
from typing import TYPE_CHECKING, Any

from precedent_cli.manifests.formats.base import BrokenManifest

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def toml(text: str) -> dict[str, Any]:
    import tomli  # loads far quicker than tomllib, and reads TOML 1.1

    try:
        return tomli.loads(text)
    except ValueError as error:
        raise BrokenManifest(f"it is not valid TOML: {error}") from None


def json(text: str) -> dict[str, Any]:
    try:
        return _mapping(loads(text))
    except ValueError as error:
        raise BrokenManifest(f"it is not valid JSON: {error}") from None


def yaml(text: str) -> dict[str, Any]:
    import yaml

    class Loader(yaml.SafeLoader):
        """Reads the value under a tag of Compose's own, such as `!override`, as if it had none."""

    def untagged(loader: Loader, _: str, node: yaml.Node) -> object:
        return loader.construct_mapping(node) if isinstance(node, yaml.MappingNode) else None

    Loader.add_multi_constructor("!", untagged)
    # Names are text: `on` is no boolean, and `2024-13-01` or `=` is no fault.
    kept = {}
    for first, resolvers in Loader.yaml_implicit_resolvers.items():
        kept[first] = [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
    Loader.yaml_implicit_resolvers = kept
    merged: dict[str, Any] = {}
    try:
        for document in yaml.load_all(text, Loader):
            if document is not None:
                merged.update(_mapping(document))
    except (yaml.YAMLError, ValueError) as error:
        raise BrokenManifest(f"it is not valid YAML: {' '.join(str(error).split())}") from None
    return merged


def xml(text: str) -> Element:
    """The root element, with every tag and attribute name in lower case and without its namespace."""
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise BrokenManifest(f"it is not valid XML: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
        element.attrib = {name.lower(): value for name, value in element.attrib.items()}
    return root


def at(document: object, *keys: str) -> object:
    """The value under nested keys in any letter case, or None."""
    for key in keys:
        pairs = document.items() if isinstance(document, dict) else ()
        document = next((value for name, value in pairs if str(name).lower() == key), None)
    return document


def table(document: object, *keys: str) -> dict[str, object]:
    found = at(document, *keys) or {}
    if not isinstance(found, dict):
        raise BrokenManifest(f"{'.'.join(keys) or 'an entry'} is not a table of names")
    return {str(name): value for name, value in found.items()}


def strings(document: object, *keys: str) -> list[str]:
    """The strings of a list. Other items, such as a reference to another group, are left out."""
    found = at(document, *keys) or []
    if not isinstance(found, list):
        raise BrokenManifest(f"{'.'.join(keys) or 'an entry'} is not a list")
    return [item for item in found if isinstance(item, str)]


def word(document: object, *keys: str) -> str:
    found = at(document, *keys)
    return found if isinstance(found, str) else ""


def _mapping(document: object) -> dict[str, Any]:
    if not isinstance(document, dict):
        raise BrokenManifest("it does not hold keys and values")
    return document
