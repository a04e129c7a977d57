"""NuGet references in .NET project files, central package lists and packages.config."""

from __future__ import annotations

from precedent_cli.readers.manifests.documents import xml

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from precedent_cli.readers.manifests.base import Dependency, Manifest, Scope

_ITEMS: dict[str, Scope] = {
    "packagereference": "runtime",
    "package": "runtime",
    "globalpackagereference": "development",
    "packageversion": "catalog",
}


def read(manifest: Manifest) -> Iterator[Dependency]:
    project = xml(manifest.text)
    properties = {entry.tag: (entry.text or "").strip() for entry in project.iterfind("propertygroup/*")}
    # `Update` only changes a reference that was made elsewhere.
    items = [(item, item.get("include") or item.get("id") or "") for item in project.iter() if item.tag in _ITEMS]
    is_test = properties.get("istestproject", "").lower() == "true" or any(
        item.tag == "packagereference" and names.lower() == "microsoft.net.test.sdk" for item, names in items
    )
    for item, names in items:
        private = (item.get("privateassets") or item.findtext("privateassets", "")).strip().lower() == "all"
        scope = "development" if is_test or private or item.get("developmentdependency") else _ITEMS[item.tag]
        for written in map(str.strip, names.split(";")):
            name = properties.get(written[2:-1].lower(), "") if written.startswith("$(") else written
            if "(" not in name:
                yield manifest.declares(name, "nuget", scope)
