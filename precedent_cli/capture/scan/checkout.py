"""The files in a repository's work tree, and the packages and tools that they show."""

import os
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.manifests import holdings
from precedent_cli.manifests.holdings import Holding
from precedent_cli.manifests.tree import Tree
from precedent_cli.system import foreign_files as files
from precedent_cli.system import git


class Checkout:
    """The files and manifests of a folder that is scanned.

    `folder` is the top of the repository `root`, or a folder in it. Paths are relative to it. Raises UserError.
    """

    def __init__(self, folder: str, root: str | None) -> None:
        self.folder = folder
        tree = Tree(folder, root)
        self.manifests = [path for path in tree.manifests() if not holdings.is_side_path(path)]
        self.files = [path for path in _listed(folder, root) if not holdings.is_side_path(path)]
        self.held: list[Holding] = []
        for manifest in self.manifests:
            self.held += holdings.packages(tree.read(manifest))
        for path in self.files:
            self.held += holdings.tools(path)
        self.unread = dict(tree.broken)  # each file that could not be read, with the reason

    def text_of(self, path: str) -> str:
        """A file's text. Empty where the file is gone, or cannot be read and so is noted in `unread`."""
        file = Path(self.folder, path)
        try:
            return files.read_text(file, Path(self.folder)) if os.path.lexists(file) else ""
        except UserError as error:
            self.unread[path] = str(error)
            return ""


def _listed(folder: str, root: str | None) -> list[str]:
    """What git tracks or would track. With no repository, the files at the top."""
    if not root:
        return sorted(os.listdir(folder))
    listing = git.run(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return listing.decode(errors="replace").split("\0")[:-1]
