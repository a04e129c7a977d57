"""Maven's pom.xml. Managed versions, exclusions and plugins are not dependencies."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import xml

_PROPERTY = re.compile(r"\$\{([\w.-]{1,100})\}")
_MOST_PARENTS = 5


def read(manifest: Manifest) -> Iterator[Dependency]:
    project = xml(manifest.text)
    properties = _properties(manifest, project, _MOST_PARENTS)
    places: dict[str, Scope] = {"dependencies": "runtime", "profiles/profile/dependencies": "optional"}
    for place, usual in places.items():
        for entry in project.iterfind(f"{place}/dependency"):
            tags = ("groupid", "artifactid", "scope", "optional", "version")
            group, artifact, scope, optional, version = [_expanded(_text(entry, tag), properties) for tag in tags]
            narrowed: Scope = "optional" if optional == "true" else usual
            if scope.lower() in ("test", "provided"):
                narrowed = "development"
            if group == properties["project.groupid"] and version in ("", properties["project.version"]):
                narrowed = "local"
            if group and artifact and "$" not in group + artifact.partition("_$")[0]:
                yield manifest.declares(f"{group}:{artifact.partition('_$')[0]}", narrowed)


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def _properties(manifest: Manifest, project: Element, parents_left: int) -> dict[str, str]:
    found = {}
    if parents_left and project.find("parent") is not None:
        folder = _text(project, "parent/relativepath") or ".."
        if parent := manifest.beside(folder if folder.endswith(".xml") else f"{folder}/pom.xml"):
            found = _properties(parent, xml(parent.text), parents_left - 1)
    found |= {entry.tag: (entry.text or "").strip() for entry in project.iterfind("properties/*")}
    for tag in "groupid", "artifactid", "version":
        found[f"project.parent.{tag}"] = _text(project, f"parent/{tag}")
        found[f"project.{tag}"] = _expanded(_text(project, tag) or _text(project, f"parent/{tag}"), found)
    return found


def _expanded(text: str, properties: dict[str, str]) -> str:
    for _ in range(3):  # a property may name another
        text = _PROPERTY.sub(lambda used: properties.get(used[1].lower(), used[0])[:300], text[:300])
    return text
