"""What a repository holds: the packages in its manifests, and the tools whose lock or config files it keeps."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from precedent_cli.core import names, vocabulary
from precedent_cli.manifests import triggers
from precedent_cli.manifests.formats import Dependency

# What lies in these folders is someone else's code, or shows and tests the project without being part of it.
_SIDE_FOLDER = re.compile(
    r"(?:^|/)_{0,2}(?:node_modules|bower_components|vendor(?:ed)?|third[_-]?party|3rdparty|\.?venv|site-packages"
    r"|test[_-]?data|(?:[^/]*[_-])?(?:fixtures?|examples?|samples?|demos?)|playgrounds?|sandbox|(?:[^/]*[_-])?templates?(?:-[^/]*)?"
    r"|bench(?:marks?|es)?|snapshots|tests__)_{0,2}/",
    re.IGNORECASE,
)
_DEEPEST_TOOL_FILE = 2  # folders below the top
_TYPE_STUBS = re.compile(r"@types/|types-|.*-stubs$")
# Few projects ask for these by name. A list with several of them was written by `pip freeze`.
_USUALLY_INDIRECT = {"certifi", "idna", "six", "markupsafe", "itsdangerous", "sqlparse", "asgiref", "pycparser", "zipp"}


class Holding(NamedTuple):
    """One package or tool, and the file that shows it."""

    name: str
    ecosystem: str  # empty for a tool that crosses ecosystems
    file: str
    is_package: bool = True
    is_runtime: bool = False
    may_be_indirect: bool = False

    @property
    def key(self) -> str:
        """The same for a package, its other versions, and the tool of its name."""
        return _looked_up(self.name, self.ecosystem)[0]

    @property
    def options(self) -> list[vocabulary.Option]:
        """What the table of rivals knows it as."""
        return _looked_up(self.name, self.ecosystem)[1]


@lru_cache(maxsize=20_000)
def _looked_up(name: str, ecosystem: str) -> tuple[str, list[vocabulary.Option]]:
    options = [option for option in vocabulary.options_named(name) if option.ecosystem in ("", ecosystem)]
    own_lines = [option for option in options if option.ecosystem]
    return key_of(own_lines[0].name if own_lines else name), options


def key_of(name: str) -> str:
    return names.key(name).partition(" @")[0]


def is_side_path(path: str) -> bool:
    return bool(_SIDE_FOLDER.search(path))


def packages(dependencies: Iterable[Dependency]) -> list[Holding]:
    """The dependencies of one manifest, without the project's own code and type stubs."""
    outside = []
    for dependency in dependencies:
        if dependency.scope != "local" and not _TYPE_STUBS.match(dependency.name):
            outside.append(dependency)
    is_a_plain_list = bool(outside) and triggers.manifest_format(outside[0].manifest) == "requirements"
    is_frozen = is_a_plain_list and len(_USUALLY_INDIRECT.intersection(each.name.lower() for each in outside)) > 1
    found = []
    for dependency in outside:
        name = dependency.name
        if dependency.ecosystem == "go":
            name = re.sub(r"[/.]v\d+$", "", name)
        holding = Holding(
            name,
            dependency.ecosystem,
            dependency.manifest,
            is_runtime=dependency.scope in ("runtime", "catalog"),
            may_be_indirect=is_frozen,
        )
        found.append(holding)
    return found


@lru_cache(maxsize=20_000)
def tools(path: str) -> list[Holding]:
    """The tool whose lock or config file this is, if any."""
    return [Holding(option.name, option.ecosystem, path, is_package=False) for option in options_shown_by(path)]


def options_shown_by(path: str) -> list[vocabulary.Option]:
    """A file that several tools read shows the one that the others are built on, or else none of them."""
    if path.count("/") > _DEEPEST_TOOL_FILE or is_side_path(path):
        return []
    options = vocabulary.options_with_file(path)
    readers = {option.name for option in options}
    options = [option for option in options if readers.isdisjoint(option.uses)]
    if len({option.name for option in options}) != 1:
        return []
    is_a_subfolders_own = "/" in path and options[0].questions[0] == "task runner"  # as Sphinx's docs/Makefile is
    return [] if is_a_subfolders_own else options[:1]
