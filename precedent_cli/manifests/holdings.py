"""What a repository holds: the packages in its manifests, and the tools whose lock or config files it keeps."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from precedent_cli.core import names, vocabulary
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


@dataclass(frozen=True)
class Holding:
    """One package or tool, and the file that shows it."""

    name: str
    ecosystem: str  # empty for a tool that crosses ecosystems
    file: str
    is_package: bool = True
    is_runtime: bool = False
    may_be_indirect: bool = False

    @cached_property
    def key(self) -> str:
        """The same for a package, its other versions, and the tool of its name."""
        own_lines = [option for option in self.options if option.ecosystem]
        return key_of(own_lines[0].name if own_lines else self.name)

    @cached_property
    def options(self) -> list[vocabulary.Option]:
        """What the table of rivals knows it as."""
        return [option for option in vocabulary.options_named(self.name) if option.ecosystem in ("", self.ecosystem)]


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
    telltales = _USUALLY_INDIRECT.intersection(each.name.lower() for each in outside if each.ecosystem == "pypi")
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
            may_be_indirect=len(telltales) > 1,
        )
        found.append(holding)
    return found


@lru_cache(maxsize=20_000)
def tools(path: str) -> list[Holding]:
    """The tool whose lock or config file this is. A file that several tools read shows none of them."""
    if path.count("/") > _DEEPEST_TOOL_FILE or is_side_path(path):
        return []
    options = vocabulary.options_with_file(path)
    if len({option.name for option in options}) != 1:
        return []
    return [Holding(options[0].name, options[0].ecosystem, path, is_package=False)]
