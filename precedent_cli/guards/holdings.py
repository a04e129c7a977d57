"""What a project already uses, as its manifests, settings and code show, and which modules are its own."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.core import import_names, literals, names
from precedent_cli.core.traces import options_meant
from precedent_cli.manifests import languages, triggers
from precedent_cli.manifests.tree import Tree, is_foreign, is_own_folder, read_text
from precedent_cli.system.files import entries_in

if TYPE_CHECKING:
    from precedent_cli.guards.acts import Act


MOST_FOLDERS = 200
_DEEPEST = 2  # as in `packages/ui/package.json`
_LOCK_FILES = (".lock", "-lock.json", "-lock.yaml", ".lock.json", ".lockfile", "go.sum", "go.mod", ".resolved")
# Where each ecosystem keeps a module of the project's own, with `{}` for its name.
_OWN_MODULE_FILES = {
    "pypi": ("{}.py", "{}/__init__.py", "src/{}.py", "src/{}/__init__.py"),
    "rubygems": ("lib/{}.rb",),
    "cargo": ("{}.rs", "{}/mod.rs"),
    "hex": ("lib/{}.ex",),
}


_MOST_FILES = 10  # that are read, of those that hold the word
_TO_SPACES = dict.fromkeys(map(ord, "./\\"), " ")


class Holdings:
    """Looks in a folder and in those above it, up to the project's `top`."""

    def __init__(self, folder: str, top: str) -> None:
        self._tree = Tree(top, top)
        self._folders = folders_up_to(folder, top)
        self._keys: dict[str, list[str]] | None = None  # those of the listed packages, by family

    def packages(self) -> set[str]:
        """What the manifests list, in lower case."""
        found: set[str] = set()
        for path in filter(triggers.manifest_format, self._files_in("")):
            found.update(dependency.name.lower() for dependency in self._tree.read(path))
        return found

    def lists(self, name: str) -> bool:
        """Whether a manifest lists the package, or a client of the technology."""
        if self._keys is None:
            self._keys = {}
            for key in map(names.key, self.packages()):
                self._keys.setdefault(names.family(key), []).append(key)
        spellings = [name]
        for option in options_meant(name):
            spellings += option.packages
        for key in map(names.key, spellings):
            if any(names.closeness(key, listed) for listed in self._keys.get(names.family(key), ())):
                return True
        return False

    def holds(self, name: str) -> bool:
        """As `lists`, but a lock file that names it counts too, and so does a file of its own."""
        return self.has_file_of(name) or self.lists(name) or self._locks(name)

    def has_file_of(self, tool: str, besides: str = "") -> bool:
        """Whether the tool's lock or config file is there, not counting the file `besides`."""
        for option in options_meant(tool):
            for pattern in option.files:
                subfolder, _, name_pattern = pattern.rpartition("/")
                for path in self._files_in(subfolder):
                    if path != besides and triggers.fits(name_pattern, os.path.basename(path).lower()):
                        return True
        return False

    def _files_in(self, subfolder: str) -> list[str]:
        paths = []
        for folder in self._folders:
            paths += [os.path.normpath(entry.path) for entry in entries_in(os.path.join(folder, subfolder))]
        return paths

    def _locks(self, name: str) -> bool:
        for path in self._files_in(""):
            if path.endswith(_LOCK_FILES):
                text = read_text(path).lower().replace("-", "_")  # so that `a-b` is one word
                if literals.holds(text, name.lower().replace("-", "_")):
                    return True
        return False


def folders_up_to(folder: str, top: str) -> list[str]:
    folders = [folder]
    while folders[-1].startswith(os.path.join(top, "")) and folders[-1] != top:
        folders.append(os.path.dirname(folders[-1]))
    return folders


def nearby_manifests(folder: str, top: str) -> list[str]:
    """The manifests from `folder` up to `top`, and in the first levels below `top`. A hook has no time to ask git."""
    found = []
    waiting = [(top, 0)]
    for each in folders_up_to(folder, top)[:-1]:
        waiting.append((each, _DEEPEST))  # so that nothing below it is entered
    for each, depth in waiting:  # the list grows on the way
        for entry in entries_in(each):
            if not entry.is_dir(follow_symlinks=False):
                if triggers.manifest_format(entry.path):
                    found.append(entry.path)
            elif depth < _DEEPEST and len(waiting) < MOST_FOLDERS and is_own_folder(entry.path):
                waiting.append((entry.path, depth + 1))
    return list(dict.fromkeys(found))


def is_still_used(removal: Act, chosen_key: str, top: str) -> bool:
    """Whether the chosen option stays in the project: in another manifest, or through another of its packages."""
    if any(names.closeness(names.key(name), chosen_key) for name in removal.adds):
        return True
    tree = Tree(top, top)
    removed_from = folders_up_to(removal.folder, top)
    for path in nearby_manifests(removal.folder, top):
        is_the_place = path == removal.file
        if not removal.file:  # a command, which acts on a manifest in or above its folder
            is_the_place = os.path.dirname(path) in removed_from
        for dependency in tree.read(path):
            is_the_one_removed = is_the_place and names.key(dependency.name) == names.key(removal.name)
            if not is_the_one_removed and names.closeness(names.key(dependency.name), chosen_key):
                return True
    return False


def is_own_module(act: Act, top: str) -> bool:
    """Whether an import leads to the project's own code, which only shares a package's name."""
    if act.ecosystem == "composer":
        return _is_in_composer_autoload(act, top)
    if act.ecosystem == "npm":
        return _is_under_base_url(act, top)
    separator = "." if act.ecosystem in ("pypi", "hex") else "/"
    name = act.module.partition(separator)[0]
    for folder in folders_up_to(act.folder, top):
        if os.path.exists(os.path.join(folder, "__init__.py")):  # inside a package, an import is never a sibling
            continue
        for place in _OWN_MODULE_FILES.get(act.ecosystem, ()):
            path = os.path.normpath(os.path.join(folder, place.format(name.lower())))
            if path != act.file and os.path.isfile(path):
                return True
    return False


def _is_in_composer_autoload(act: Act, top: str) -> bool:
    namespace = act.module.partition("\\")[0]
    manifests = (read_text(os.path.join(folder, "composer.json")) for folder in folders_up_to(act.folder, top))
    return any(f'"{namespace}\\\\":' in manifest for manifest in manifests)


def _is_under_base_url(act: Act, top: str) -> bool:
    """Whether an import names one of the project's own folders, which TypeScript can do by their bare names."""
    name = act.module.partition("/")[0]
    for folder in folders_up_to(act.folder, top):
        settings = read_text(os.path.join(folder, "tsconfig.json")) + read_text(os.path.join(folder, "jsconfig.json"))
        if f'"{name}/*"' in settings:
            return True
        if '"baseUrl"' in settings:
            own = _listed(folder) + _listed(os.path.join(folder, "src"))
            return any(entry in (name, f"{name}.ts", f"{name}.tsx", f"{name}.js") for entry in own)
    return False


def _listed(folder: str) -> list[str]:
    return [entry.name for entry in entries_in(folder)]


def has_file_anywhere(tool: str, top: str, changed_files: Collection[str]) -> bool:
    """Whether some part of the repository has the tool's lock or config file, such as `web/package-lock.json`."""
    patterns = []
    for option in options_meant(tool):
        patterns += [f":(glob,icase)**/{pattern}" for pattern in option.files]
    return bool(patterns and _listed_by_git(top, changed_files, "ls-files", "-z", "--", *patterns))


def is_in_other_code(act: Act, name: str, top: str, changed_files: Collection[str]) -> bool:
    """Whether an unchanged file of the same kind imports the package too, or holds the same name in code."""
    from precedent_cli.guards.readers.imports import imports
    from precedent_cli.manifests.source import Source

    language = languages.language_of(act.file)
    if not language or act.kind not in ("import", "identifier"):
        return False
    word = _word_to_find(act, name)
    same_kind = "*" + os.path.splitext(act.file)[1]
    search = ("grep", "-z", "--files-with-matches", "--ignore-case", "--fixed-strings", "-e", word, "--", same_kind)
    for path in _listed_by_git(top, changed_files, *search)[:_MOST_FILES]:
        source = Source(read_text(path), language)
        if act.kind == "identifier":
            is_used = literals.uses(source.bare, word)
        else:
            is_used = any(import_names.most_particular([name], each.module, act.ecosystem) for each in imports(source))
        if is_used:
            return True
    return False


def _word_to_find(act: Act, name: str) -> str:
    """The part of an import that says most about its package: `gson` for `com.google.gson.JsonArray`."""
    if act.kind == "identifier":
        return literals.identifier_text(name)
    parts = act.module.translate(_TO_SPACES).split()
    for part in reversed(parts):
        if part.lower() in name.lower():
            return part
    return parts[0]


def _listed_by_git(top: str, changed_files: Collection[str], *git_words: str) -> list[str]:
    """The project's own files that git lists, less the changed ones."""
    from precedent_cli.system import git

    found = []
    for listed in git.answer(top, *git_words).split("\0")[:-1]:
        path = os.path.normpath(os.path.join(top, listed))
        if path not in changed_files and not is_foreign(listed):
            found.append(path)
    return found
