"""Which package ecosystems a folder uses, told from the names of its manifests. It is quick enough for a hook."""

import os

from precedent_cli.manifests import triggers
from precedent_cli.system.files import entries_in

MOST_FOLDERS = 80
MOST_DEPTH = 3

# Files that tell an ecosystem, though no reader takes dependencies from them.
_UNREAD_MANIFESTS = {"podfile": "swift", "build.sbt": "maven"}
# Other people's code, build output, and folders whose manifests say nothing of the project's own stack.
_PASSED_OVER = {
    *("node_modules", "vendor", "third_party", "venv", "site-packages", "deps"),
    *("target", "build", "dist", "bin", "obj", "__pycache__", "_build"),
    *("doc", "docs", "example", "examples", "samples", "test", "tests", "testdata", "fixtures"),
}


def ecosystems_of_project(folders: list[str]) -> set[str]:
    """The package ecosystems that a project uses.

    `folders` are the project's, then those above it. A module with no manifest has the ecosystems at their tops.
    """
    own, *outer = folders
    found = set(manifests_in(own).values())
    for folder in outer:
        if found:
            break
        for path, ecosystem in manifests_in(folder).items():
            if "/" not in path:
                found.add(ecosystem)
    return found


def manifests_in(folder: str) -> dict[str, str]:
    """The ecosystem of each manifest in a folder and its first few levels, by path relative to the folder."""
    found = {}
    waiting = [""]
    for looked_at, relative in enumerate(waiting):  # shallow folders come first
        if looked_at == MOST_FOLDERS:
            break
        for entry in entries_in(os.path.join(folder, relative)):
            if ecosystem := ecosystem_of_manifest(relative + entry.name):
                found[relative + entry.name] = ecosystem
            elif entry.is_dir(follow_symlinks=False) and _is_worth_a_look(relative, entry.name.lower()):
                waiting.append(f"{relative}{entry.name}/")
    return found


def ecosystem_of_manifest(path: str) -> str:
    """A manifest's ecosystem, or "" for a file that is no manifest of packages."""
    if format_name := triggers.manifest_format(path):
        return "" if format_name == "compose" else triggers.FORMATS[format_name].ecosystem
    return _UNREAD_MANIFESTS.get(path.lower().rpartition("/")[2], "")


def _is_worth_a_look(parent: str, name: str) -> bool:
    return parent.count("/") < MOST_DEPTH and not name.startswith(".") and name not in _PASSED_OVER
