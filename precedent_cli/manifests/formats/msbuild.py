"""NuGet references in .NET project files, central package lists and packages.config."""

from collections.abc import Iterator

from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import xml

_ITEMS: dict[str, Scope] = {
    "packagereference": "runtime",
    "package": "runtime",
    "globalpackagereference": "development",
    "packageversion": "catalog",
}


def read(manifest: Manifest) -> Iterator[Dependency]:
    project = xml(manifest.text)
    properties = {entry.tag: (entry.text or "").strip() for entry in project.iterfind("propertygroup/*")}
    is_test = properties.get("istestproject", "").lower() == "true"
    items = []
    for item in project.iter():
        if item.tag in _ITEMS:
            # `Update` only changes a reference that was made elsewhere.
            names = item.get("include") or item.get("id") or ""
            items.append((item, names))
            if item.tag == "packagereference" and names.lower() == "microsoft.net.test.sdk":
                is_test = True
    for item, names in items:
        private = (item.get("privateassets") or item.findtext("privateassets", "")).strip().lower() == "all"
        scope = _ITEMS[item.tag]
        if is_test or private or item.get("developmentdependency"):
            scope = "development"
        for written in map(str.strip, names.split(";")):
            name = properties.get(written[2:-1].lower(), "") if written.startswith("$(") else written
            if "(" not in name:
                yield manifest.declares(name, scope)
