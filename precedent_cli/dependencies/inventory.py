"""Every dependency under a project's folder, by the project or module that it belongs to."""

import os
import time

from precedent_cli.core.results import DependencyJson, SkippedFile
from precedent_cli.core.text import label
from precedent_cli.identity import place as identity
from precedent_cli.identity.lineage import lineage
from precedent_cli.manifests.formats import Dependency, distinct
from precedent_cli.manifests.tree import Tree
from precedent_cli.project.context import Context


class Inventory:
    """The dependencies in a project's manifests, read with the store closed. Past `seconds` it raises TimeoutError."""

    def __init__(self, context: Context, seconds: float | None = None) -> None:
        began = time.monotonic()
        with context.reading() as view:
            self.tree = Tree(view.folder, context.place.root)
        self.manifests = self.tree.manifests(seconds)
        owners = {}
        with context.reading() as view:
            for folder in set(map(self._folder_of, self.manifests)):
                owners[folder] = lineage(view.graph, view.vocabulary, identity.locate(folder))[0]
        read: dict[str, list[Dependency]] = {self.tree.folder: []}
        for manifest in self.manifests:
            if seconds and time.monotonic() - began > seconds:
                raise TimeoutError
            owner = owners[self._folder_of(manifest)]
            read.setdefault(owner.folder if owner.known else self.tree.folder, []).extend(self.tree.read(manifest))
        # A file that another includes may be a manifest too.
        self.by_project = {folder: distinct(found) for folder, found in read.items()}
        self.own = self.by_project[self.tree.folder]

    def _folder_of(self, manifest: str) -> str:
        return os.path.dirname(os.path.normpath(os.path.join(self.tree.folder, manifest)))

    def skipped(self) -> list[SkippedFile]:
        return [{"file": manifest, "reason": reason} for manifest, reason in self.tree.broken.items()]


def dependency_json(dependency: Dependency) -> DependencyJson:
    return {
        "name": dependency.name,
        "ecosystem": dependency.ecosystem,
        "manifest": dependency.manifest,
        "scope": dependency.scope,
    }


def skipped_lines(skipped: list[SkippedFile]) -> list[str]:
    return [f"skipped {label(each['file'], 200)}: {each['reason']}" for each in skipped]
