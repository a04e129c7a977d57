"""What a project is set up with that the table of options does not know: other packages, settings files and actions."""

import os
import re

from precedent_cli.manifests import holdings, triggers
from precedent_cli.manifests.tree import Tree, read_text
from precedent_cli.system import git

MOST_NAMES = 150

_ACTION = re.compile(r"^[ \t-]*uses:[ \t'\"]*([\w-][\w.-]*/[\w.-]+)", re.MULTILINE)
# An agent needs no telling about these.
_UNIVERSAL = re.compile(r"readme|licen[cs]e|copying|\.gitignore|go\.sum|.*[.-]lock|@types/|actions/", re.IGNORECASE)


def names_in(folder: str) -> list[str]:
    """The names, from the files that git tracks at the top of the folder and among its workflows."""
    listed = git.answer(folder, "ls-files", "-z", "--", ":(glob)*", ":(glob).github/workflows/*", seconds=10)
    tree, found = Tree(folder, None), set()
    for path in filter(None, listed.split("\0")):
        file = os.path.join(folder, path)
        if os.path.islink(file):
            continue
        if "/" in path:
            found.update(_ACTION.findall(read_text(file)))
        elif triggers.manifest_format(path):
            packages = holdings.packages(tree.read(path))
            found.update(package.name for package in packages if not (package.options or package.may_be_indirect))
        elif not holdings.options_shown_by(path):
            found.add(path)
    return sorted(name for name in found if not _UNIVERSAL.match(name))[:MOST_NAMES]
