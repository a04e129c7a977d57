"""Divides a repository into its top and its modules: folders that are programs of their own."""

import posixpath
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
    top_manifests = [path for path in checkout.manifests if "/" not in path]
    programs = []
    for folder in _outermost_folders(checkout.manifests):
        part = _part(checkout, folder)
        if part.profile.kinds and part.profile.kinds != ["library"]:
            programs.append(part)
    top_held = [holding for holding in checkout.held if holding.file in top_manifests]
    outside = checkout.files
    for part in programs:
        outside = [path for path in outside if not part.holds_path(path)]
    top = profile_of(outside, top_manifests, top_held)
    top_platforms = top.platforms if top_manifests and top.kinds else []

    all_platforms = {part.profile.platforms[0] for part in programs}.union(top_platforms)
    modules: list[Part] = []
    for part in programs:
        has_its_own_platform = len(all_platforms) > 1 and part.profile.platforms[0] not in top_platforms
        stands_among_programs = len(programs) > 1 and posixpath.dirname(part.folder) in _HOMES_OF_PROGRAMS
        if (has_its_own_platform or stands_among_programs) and len(modules) < MOST_MODULES:
            modules.append(part)

    return [_top(checkout, modules), *modules]


def _top(checkout: Checkout, modules: list[Part]) -> Part:
    """A top that is a program of its own is tagged as that. One that only holds modules gets the tags of them all."""
    folders = tuple(f"{module.folder}/" for module in modules)
    files = [path for path in checkout.files if not path.startswith(folders)]
    manifests = [path for path in checkout.manifests if not path.startswith(folders)]
    held = [holding for holding in checkout.held if not holding.file.startswith(folders)]
    profile = profile_of(files, manifests, held)
    has_manifest = any("/" not in path for path in manifests)
    if modules and not (profile.kinds or (has_manifest and _is_apart(profile, modules))):
        profile = profile_of(checkout.files, checkout.manifests, checkout.held)
    return Part("", profile)


def _is_apart(top: Profile, modules: list[Part]) -> bool:
    """Whether the top is written in a language that none of the modules is."""
    return bool(top.languages) and not any(top.platforms[0] in module.profile.platforms for module in modules)


def _outermost_folders(manifests: list[str]) -> list[str]:
    """The subfolders with a manifest that lie in no other such folder. `manifests` come shallowest first."""
    folders: list[str] = []
    for manifest in manifests:
        folder = posixpath.dirname(manifest)
        is_inside_another = any(f"{folder}/".startswith(f"{other}/") for other in folders)
        if folder and folder.count("/") < _DEEPEST_MODULE and not is_inside_another and not is_aside(manifest):
            folders.append(folder)
    return folders


def _part(checkout: Checkout, folder: str) -> Part:
    prefix = f"{folder}/" if folder else ""
    files = [path.removeprefix(prefix) for path in checkout.files if path.startswith(prefix)]
    manifests = [path.removeprefix(prefix) for path in checkout.manifests if path.startswith(prefix)]
    inside = [holding for holding in checkout.held if holding.file.startswith(prefix)]
    held = [holding._replace(file=holding.file.removeprefix(prefix)) for holding in inside]
    return Part(folder, profile_of(files, manifests, held))
