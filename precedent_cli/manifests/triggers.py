"""The file names and programs that can make a tool hook speak. Every tool hook loads this, so it imports nothing.

Patterns are in lower case, match the end of a path, and hold at most one `*`, in the file's name.
"""

MANIFESTS = {
    "pyproject.toml": "pyproject",
    "setup.py": "setup_py",
    "setup.cfg": "setup_cfg",
    "pipfile": "pipfile",
    "requirements*.txt": "requirements",
    "requirements*.in": "requirements",
    "*requirements.txt": "requirements",
    "*requirements.in": "requirements",
    "requirements/*.txt": "requirements",
    "requirements/*.in": "requirements",
    "requirements*.pip": "requirements",
    "requirements/*.pip": "requirements",
    "*-requirements": "requirements",
    "*_requirements": "requirements",
    "reqs*.txt": "requirements",
    "*-reqs.txt": "requirements",
    "*_reqs.txt": "requirements",
    "environment*.yml": "conda",
    "environment*.yaml": "conda",
    "*environment.yml": "conda",
    "*environment.yaml": "conda",
    "pixi.toml": "pixi",
    "package.json": "package_json",
    "deno.json": "deno",
    "deno.jsonc": "deno",
    "package.swift": "swift",
    "cargo.toml": "cargo",
    "go.mod": "go_mod",
    "gemfile": "gemfile",
    "gems.rb": "gemfile",
    "*.gemspec": "gemfile",
    "composer.json": "composer",
    "pom.xml": "maven",
    "*.gradle": "gradle",
    "*.gradle.kts": "gradle",
    "*.versions.toml": "gradle_catalog",
    "*.csproj": "msbuild",
    "*.fsproj": "msbuild",
    "*.vbproj": "msbuild",
    "directory.build.props": "msbuild",
    "directory.packages.props": "msbuild",
    "packages.config": "msbuild",
    "pubspec.yaml": "pubspec",
    "mix.exs": "mix",
    "compose*.yaml": "compose",
    "compose*.yml": "compose",
    "docker-compose*.yaml": "compose",
    "docker-compose*.yml": "compose",
    "*compose.yaml": "compose",
    "*compose.yml": "compose",
}
"""Each pattern's reader in `readers.manifests`."""

INSTALLERS = {
    "pip": "pypi",
    "pipx": "pypi",
    "pipenv": "pypi",
    "uv": "pypi",
    "poetry": "pypi",
    "pdm": "pypi",
    "rye": "pypi",
    "pixi": "pypi",
    "conda": "pypi",
    "mamba": "pypi",
    "micromamba": "pypi",
    "npm": "npm",
    "pnpm": "npm",
    "yarn": "npm",
    "bun": "npm",
    "deno": "npm",
    "expo": "npm",
    "ng": "npm",
    "nx": "npm",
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
    *folders, name = path.lower().replace("\\", "/").split("/")
    if not name.endswith(_MANIFEST_ENDINGS) or name.startswith(_NOT_MANIFESTS):
        return None
    for pattern, format_name in MANIFESTS.items():
        folder, _, name_pattern = pattern.rpartition("/")
        if fits(name_pattern, name) and (not folder or folders[-1:] == [folder]):
            return format_name
    if "requirements" in name and name.endswith((".txt", ".in")):  # `dev-requirements-py3.txt`
        return "requirements"
    return None


def telltales(patterns: dict[str, str]) -> set[str]:
    """Pieces of text, one of which is in the lower-case form of any path that the patterns match."""
    pieces = {max(pattern.replace("*", "/").split("/"), key=len) for pattern in patterns}
    shortest = set()
    for piece in pieces:
        if not any(other in piece for other in pieces - {piece}):
            shortest.add(piece)
    return shortest


def fits(pattern: str, name: str) -> bool:
    start, star, end = pattern.partition("*")
    if not star:
        return name == pattern
    return name.startswith(start) and name[len(start) :].endswith(end)
