"""The file names and programs that can make a tool hook speak. Every tool hook loads this, so it imports little."""

from fnmatch import fnmatchcase
from typing import NamedTuple


class Format(NamedTuple):
    module: str  # in `formats`
    ecosystem: str
    patterns: str  # in lower case, for the end of a path


FORMATS = {
    "pyproject": Format("python", "pypi", "pyproject.toml"),
    "pipfile": Format("python", "pypi", "pipfile"),
    "pixi": Format("python", "pypi", "pixi.toml"),
    "conda": Format("python", "pypi", "environment*.yml environment*.yaml *environment.yml *environment.yaml"),
    "setup_py": Format("setuptools", "pypi", "setup.py"),
    "setup_cfg": Format("setuptools", "pypi", "setup.cfg"),
    "requirements": Format(
        "requirements",
        "pypi",
        "*requirements*.txt *requirements*.in requirements*.pip requirements/*.txt requirements/*.in "
        "requirements/*.pip *-requirements *_requirements reqs*.txt *-reqs.txt *_reqs.txt",
    ),
    "package_json": Format("javascript", "npm", "package.json"),
    "deno": Format("javascript", "npm", "deno.json deno.jsonc"),
    "swift": Format("swift", "swift", "package.swift"),
    "cargo": Format("tables", "cargo", "cargo.toml"),
    "go_mod": Format("go_mod", "go", "go.mod"),
    "gemfile": Format("gemfile", "rubygems", "gemfile gems.rb *.gemspec"),
    "composer": Format("tables", "composer", "composer.json"),
    "maven": Format("maven", "maven", "pom.xml"),
    "gradle": Format("gradle", "maven", "*.gradle *.gradle.kts"),
    "gradle_catalog": Format("gradle", "maven", "*.versions.toml"),
    "msbuild": Format(
        "msbuild", "nuget", "*.csproj *.fsproj *.vbproj directory.build.props directory.packages.props packages.config"
    ),
    "pubspec": Format("tables", "pub", "pubspec.yaml"),
    "mix": Format("mix", "hex", "mix.exs"),
    "compose": Format(
        "compose",
        "docker",
        "compose*.yaml compose*.yml docker-compose*.yaml docker-compose*.yml *compose.yaml *compose.yml",
    ),
}
MANIFESTS = {pattern: name for name, each in FORMATS.items() for pattern in each.patterns.split()}
"""Each pattern's format."""

INSTALLERS = {
    **dict.fromkeys(("pip", "pipx", "pipenv", "uv", "poetry", "pdm", "rye", "pixi"), "pypi"),
    **dict.fromkeys(("conda", "mamba", "micromamba"), "pypi"),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "deno", "expo", "ng", "nx"), "npm"),
    "cargo": "cargo",
    "go": "go",
    "bundle": "rubygems",
    "gem": "rubygems",
    "composer": "composer",
    "dotnet": "nuget",
    "dart": "pub",
    "flutter": "pub",
    "mix": "hex",
}
"""The ecosystem of each program that installs packages."""

CHANGING_VERBS = (
    *("add", "a", "install", "i", "in", "get", "require", "req", "r"),
    *("remove", "rm", "uninstall", "un", "tidy"),
)
"""An installer's command changes no manifest unless it holds one of these words."""


FOLDER_CHANGERS = ("cd", "pushd", "set-location")

# Folders of requirements files also hold prose, and pins that install nothing.
_NOT_MANIFESTS = ("readme", "license", "constraints", "cmakelists")
_MANIFEST_ENDINGS = tuple({pattern.replace("*", "/").rpartition("/")[2] for pattern in MANIFESTS})


def manifest_format(path: str) -> str | None:
    if not path.lower().endswith(_MANIFEST_ENDINGS):
        return None
    *folders, name = path.lower().replace("\\", "/").split("/")
    if name.startswith(_NOT_MANIFESTS):
        return None
    for pattern, format_name in MANIFESTS.items():
        folder, _, name_pattern = pattern.rpartition("/")
        if fits(name_pattern, name) and (not folder or folders[-1:] == [folder]):
            return format_name
    return None


def telltales(patterns: dict[str, str]) -> set[str]:
    """Pieces of text, one of which is in the lower-case form of any path that the patterns match."""
    pieces = {max(pattern.replace("*", "/").split("/"), key=len) for pattern in patterns}
    shortest: set[str] = set()
    for piece in sorted(pieces, key=len):
        if not any(map(piece.__contains__, shortest)):
            shortest.add(piece)
    return shortest


def fits(pattern: str, name: str) -> bool:
    """Whether a name fits one of our own patterns. Most differ in their ending, and so are never compiled."""
    return name.endswith(pattern.rpartition("*")[2]) and (name == pattern or fnmatchcase(name, pattern))
