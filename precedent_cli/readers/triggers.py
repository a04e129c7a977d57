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
    "package.json": "package_json",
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

TOOL_FILES = {
    ".github/dependabot.yml": "dependabot",
    ".github/dependabot.yaml": "dependabot",
    "renovate.json*": "renovate",
    ".renovaterc*": "renovate",
    ".pre-commit-config.yaml": "pre-commit",
    "lefthook.yml": "lefthook",
    ".travis.yml": "travis ci",
    ".circleci/config.yml": "circleci",
    ".gitlab-ci.yml": "gitlab ci",
    "jenkinsfile": "jenkins",
    "azure-pipelines.yml": "azure pipelines",
    "bitbucket-pipelines.yml": "bitbucket pipelines",
    ".github/workflows/*.yml": "github actions",
    ".github/workflows/*.yaml": "github actions",
    "vercel.json": "vercel",
    "netlify.toml": "netlify",
    "fly.toml": "fly.io",
    "biome.json*": "biome",
    ".eslintrc*": "eslint",
    "eslint.config.*": "eslint",
    ".prettierrc*": "prettier",
    "ruff.toml": "ruff",
    ".ruff.toml": "ruff",
    ".flake8": "flake8",
}
"""The tool that a project adopts by creating each file."""

INSTALLERS = {
    "pip": "pypi",
    "pipx": "pypi",
    "pipenv": "pypi",
    "uv": "pypi",
    "poetry": "pypi",
    "pdm": "pypi",
    "conda": "pypi",
    "mamba": "pypi",
    "micromamba": "pypi",
    "npm": "npm",
    "pnpm": "npm",
    "yarn": "npm",
    "bun": "npm",
    "cargo": "cargo",
    "go": "go",
    "bundle": "rubygems",
    "gem": "rubygems",
    "composer": "composer",
    "dotnet": "nuget",
    "dart": "pub",
    "flutter": "pub",
}
"""The ecosystem of each program that installs packages."""

CHANGING_VERBS = (
    *("add", "a", "install", "i", "in", "get", "require", "req", "r"),
    *("remove", "rm", "uninstall", "un", "tidy"),
)
"""An installer's command changes no manifest unless it holds one of these words."""

DOCUMENT_SUFFIXES = (".md", ".markdown", ".rst", ".adoc")
"""Reading one of these may be reading a decision. `gate.sh` lists them too."""

FOLDER_CHANGERS = ("cd", "pushd", "set-location")

SOURCE_SUFFIXES = {
    "pypi": ".py .pyi",
    "npm": ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro",
    "go": ".go",
    "cargo": ".rs",
    "rubygems": ".rb",
    "pub": ".dart",
}
"""The source files whose imports are read, by ecosystem."""

# Folders of requirements files also hold prose, and pins that install nothing.
_NOT_MANIFESTS = ("readme", "license", "constraints", "cmakelists")


def manifest_format(path: str) -> str | None:
    found = _look_up(MANIFESTS, path)
    return None if found and _parts(path)[-1].startswith(_NOT_MANIFESTS) else found


def configured_tool(path: str) -> str | None:
    return _look_up(TOOL_FILES, path)


def telltales(patterns: dict[str, str]) -> set[str]:
    """Pieces of text, one of which is in the lower-case form of any path that the patterns match."""
    return {max(pattern.replace("*", "/").split("/"), key=len) for pattern in patterns}


def _parts(path: str) -> list[str]:
    return path.lower().replace("\\", "/").split("/")


def _look_up(patterns: dict[str, str], path: str) -> str | None:
    parts = _parts(path)
    for pattern, value in patterns.items():
        folders, _, name = pattern.rpartition("/")
        if fits(name, parts[-1]) and (not folders or parts[-2 - folders.count("/") : -1] == folders.split("/")):
            return value
    return None


def fits(pattern: str, name: str) -> bool:
    start, star, end = pattern.partition("*")
    return name.startswith(start) and name[len(start) :].endswith(end) if star else name == pattern
