"""Divides a repository into its top and its modules: folders that are programs of their own."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field

from precedent_cli.capture.scan.checkout import Checkout
from precedent_cli.capture.scan.profile import Profile, is_aside, profile_of
from precedent_cli.core.model import Draft
from precedent_cli.project.habits import Usage

MOST_MODULES = 12
_DEEPEST_MODULE = 3
_HOMES_OF_PROGRAMS = ("apps", "services", "applications", "microservices")


@dataclass(slots=True)
class Part:
    folder: str  # relative to the repository; empty for its top
    profile: Profile
    usage: Usage | None = None
    drafts: list[Draft] = field(default_factory=list)

    def holds_path(self, path: str) -> bool:
        return not self.folder or path.startswith(f"{self.folder}/")


def parts_of(checkout: Checkout) -> list[Part]:
    """The top, then the modules. The crates or packages of one program are no modules."""
    parts = [Part(folder, _profile(checkout, f"{folder}/")) for folder in _outermost_folders(checkout.manifests)]
    programs = [part for part in parts if part.profile.kinds not in ([], ["library"])]
    has_manifest = any("/" not in path for path in checkout.manifests)
    top = _profile(checkout, without=parts)
    top_platforms = top.platforms if has_manifest and top.kinds else []
    all_platforms = {part.profile.platforms[0] for part in programs}.union(top_platforms)
    modules: list[Part] = []
    for part in programs:
        has_its_own_platform = len(all_platforms) > 1 and part.profile.platforms[0] not in top_platforms
        stands_among_programs = len(programs) > 1 and posixpath.dirname(part.folder) in _HOMES_OF_PROGRAMS
        if (has_its_own_platform or stands_among_programs) and len(modules) < MOST_MODULES:
            modules.append(part)

    # A top that is a program of its own is tagged as that. One that only holds modules gets the tags of them all.
    top = _profile(checkout, without=modules)
    is_apart = top.languages and not any(top.platforms[0] in module.profile.platforms for module in modules)
    if modules and not top.kinds and not (has_manifest and is_apart):
        top = _profile(checkout)
    return [Part("", top), *modules]


def _outermost_folders(manifests: list[str]) -> list[str]:
    """The subfolders with a manifest that lie in no other such folder. `manifests` come shallowest first."""
    folders: list[str] = []
    for manifest in manifests:
        folder = posixpath.dirname(manifest)
        is_inside_another = any(f"{folder}/".startswith(f"{other}/") for other in folders)
        if folder and folder.count("/") < _DEEPEST_MODULE and not is_inside_another and not is_aside(manifest):
            folders.append(folder)
    return folders


def _profile(checkout: Checkout, prefix: str = "", without: Iterable[Part] = ()) -> Profile:
    """That of the files whose paths start with `prefix`."""
    left_out = tuple(f"{part.folder}/" for part in without)

    def within(paths: list[str]) -> list[str]:
        inside = [path for path in paths if path.startswith(prefix) and not path.startswith(left_out)]
        return [path.removeprefix(prefix) for path in inside]

    held = [holding._replace(file=file) for holding in checkout.held for file in within([holding.file])]
    return profile_of(within(checkout.files), within(checkout.manifests), held)
