"""What every manifest reader takes and gives."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

Scope: TypeAlias = Literal["runtime", "development", "optional", "catalog", "local"]
"""`catalog` entries are offered to a workspace's members; `local` ones are the project's own code."""


class BrokenManifest(Exception):
    """The file cannot be read as what its name says it is."""


class Dependency(NamedTuple):
    name: str
    manifest: str
    scope: Scope
    ecosystem: str = ""  # `formats.read` takes it from the table of formats


class Manifest:
    """One file. `load` gives the text of another file in the same tree, or None."""

    def __init__(self, path: str, text: str, load: Callable[[str], str | None] = lambda path: None) -> None:
        self.path = path
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.load = load

    def declares(self, name: str, scope: Scope = "runtime") -> Dependency:
        return Dependency(name.strip(), self.path, scope)

    def beside(self, relative: str) -> "Manifest | None":
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative.replace("\\", "/")))
        text = self.load(path)
        return None if text is None else Manifest(path, text, self.load)

    def with_included(self, targets_of: Callable[["Manifest"], Iterable[str]]) -> Iterator["Manifest"]:
        """This file and each one that it includes, however indirectly, once."""
        files, seen = [self], {self.path}
        for file in files:
            yield file
            for included in map(file.beside, targets_of(file)):
                if included and included.path not in seen:
                    seen.add(included.path)
                    files.append(included)

    def above(self, relative: str) -> Iterator["Manifest"]:
        """That file in this folder and in each one that contains it, nearest first."""
        for levels in range(self.path.count("/") + 1):
            if found := self.beside("../" * levels + relative):
                yield found
