"""Finds and reads the manifests under a folder."""

import os
import re
from collections.abc import Iterator

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.manifests import formats as manifests
from precedent_cli.manifests import triggers
from precedent_cli.manifests.formats import BrokenManifest, Dependency, Manifest
from precedent_cli.system import files

_FOREIGN = re.compile(
    r"""(?:^|/) (?:
        node_modules | bower_components | _?vendor | vendored | third[_-]?party | 3rdparty
        | \.?venv | site-packages | \.tox | _build | \.dart_tool | \.yarn | \.git
        | _* (?: (?:tests?[_-])?fixtures | tests?[_-]fixture | test[_-]?data ) _*
        # Outside the tests, a folder such as `light_fixtures` is the product's own.
        | _*(?:tests?|specs?|e2e)_* / (?:[^/]+/)* (?: (?:[^/]*[_-])?fixtures? | fixtures?[_-][^/.]* )
        | src/test/resources
    ) (?:/|$)""",
    re.VERBOSE,
)
# The folder beside a manifest that its build tool fills with other packages.
_FILLED_BY_THE_BUILD = {"mix.exs": "deps/", "Cargo.toml": "target/", "pom.xml": "target/"}
MOST_FOLDERS_WITHOUT_GIT = 20_000


def is_foreign(relative: str) -> bool:
    """Whether a path lies in someone else's code, or among a test's inputs."""
    return bool(_FOREIGN.search(relative.lower().replace(os.sep, "/")))


def is_own_folder(path: str) -> bool:
    """Whether a folder is the project's own: not hidden, not someone else's code, and not another repository."""
    name = os.path.basename(path)
    return not (name.startswith(".") or is_foreign(name) or os.path.exists(os.path.join(path, ".git")))


def read_text(path: str) -> str:
    """A file's text, or "" for what is no file. A byte that is not text can only be in a comment, so it is replaced."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return files.decode(file.read(4 * manifests.LARGEST + 8))


class Tree:
    """Finds and reads the manifests in a folder.

    `root` is the top of the repository that holds `folder`, if any. Nothing outside it is read.
    """

    def __init__(self, folder: str, root: str | None) -> None:
        self.folder = folder
        self.root = root
        self.top = root or folder
        self.broken: dict[str, str] = {}  # manifest -> what is wrong with it
        self.looked_at: set[str] = set()
        self._not_checked_out: set[str] = set()

    def relative(self, path: str) -> str:
        return os.path.relpath(path, self.folder).replace(os.sep, "/")

    def parse(self, path: str, text: str) -> list[Dependency]:
        """The dependencies in `text`, read as the manifest at the absolute `path`. Raises BrokenManifest."""
        found = manifests.read(Manifest(os.path.relpath(path, self.top).replace(os.sep, "/"), text, self._load))
        manifest_names = {dependency.manifest for dependency in found}
        relative = {name: self.relative(os.path.join(self.top, name)) for name in manifest_names}
        return [dependency._replace(manifest=relative[dependency.manifest]) for dependency in found]

    def read(self, manifest: str) -> list[Dependency]:
        """A manifest's dependencies. Empty where it is gone, or cannot be read and so is noted in `broken`."""
        path = os.path.join(self.folder, manifest)
        try:
            if (text := self._load(path)) is not None:
                return self.parse(path, text)
            if os.path.exists(path):
                self.broken[manifest] = "it is not a file inside the project"
            elif manifest in self._not_checked_out:
                self.broken[manifest] = "it is outside the sparse checkout"
        except BrokenManifest as error:
            self.broken[manifest] = line(str(error))
        except OSError as error:
            self.broken[manifest] = f"it cannot be read: {error.strerror}"
        return []

    def manifests(self, seconds: float | None = None) -> list[str]:
        """The paths of the project's own manifests, relative to the folder, the shallowest first."""
        found = set()
        build_folders = []
        for path in self._candidates(seconds):
            if not triggers.manifest_format(path) or is_foreign(path):
                continue
            found.add(path)
            name = path.rpartition("/")[2]
            if name in _FILLED_BY_THE_BUILD:
                build_folders.append(path.removesuffix(name) + _FILLED_BY_THE_BUILD[name])
        own = [path for path in found if not path.startswith(tuple(build_folders))]
        return sorted(own, key=lambda path: (path.count("/"), path))

    def _load(self, name: str) -> str | None:
        path = os.path.realpath(os.path.join(self.top, name))
        if not path.startswith(os.path.join(self.top, "")):
            return None
        self.looked_at.add(path)
        return read_text(path) if os.path.isfile(path) else None

    def _candidates(self, seconds: float | None) -> Iterator[str]:
        if not self.root:
            yield from self._walk()
            return
        from precedent_cli.system import git

        words = ("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
        listing = git.run(self.folder, *words, seconds=seconds or git.DEFAULT_SECONDS).decode(errors="replace")
        for entry in listing.split("\0"):
            tag, _, path = entry.partition(" ")
            if tag == "S":
                self._not_checked_out.add(path)
            yield path

    def _walk(self) -> Iterator[str]:
        fix = "run it in a project's own folder"
        if self.folder == os.path.realpath(os.path.expanduser("~")):
            raise UserError("the home directory is no project", fix=fix)
        for count, (folder, folders, names) in enumerate(os.walk(self.folder)):
            if count > MOST_FOLDERS_WITHOUT_GIT:
                raise UserError(f"there are more than {MOST_FOLDERS_WITHOUT_GIT:,} folders and no repository", fix=fix)
            folders[:] = [name for name in folders if is_own_folder(os.path.join(folder, name))]
            prefix = "" if folder == self.folder else self.relative(folder) + "/"
            yield from (prefix + name for name in names)
