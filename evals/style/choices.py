"""The choices that a project's files show. The real project and the agent's are read alike.

Nothing here comes from precedent, whose own tables would flatter it. The scoring is fixed: where precedent loses,
change the product.
"""

import json
import re
import subprocess
import tomllib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

KINDS = ("library", "tool", "layout", "ci", "convention")
SOURCE_SUFFIXES = (".py", ".go", ".rs", ".ts", ".tsx", ".js", ".mjs")

_NOT_THE_PROJECTS_OWN = re.compile(r"(^|/)(node_modules|vendor|testdata|fixtures|__pycache__|\.\w+_cache|\.venv)/")
_MANAGERS = {"pnpm-lock": "pnpm", "package-lock": "npm", "yarn": "yarn", "bun": "bun", "uv": "uv", "poetry": "poetry"}
# Every project has these, or only its own ecosystem's installer writes them, or they are rule files.
_NO_CHOICE = ("readme", "gitignore", "license", "go", "package", "pyproject", "cargo", "claude", "agents", "main")
_PROSE_AND_PICTURES = (".md", ".rst", ".txt", ".png", ".svg", ".gif", ".webp")
_LICENCES = {"MIT": r"\bMIT\b", "Apache": r"Apache[- ]", "BSD": r"\bBSD\b", "GPL": r"GPL|GNU ", "ISC": r"\bISC\b"}
# Each holds for a project if any of its source files matches.
_IDIOMS = {
    "future annotations": r"^from __future__ import annotations",
    "SPDX headers": r"SPDX-License-Identifier",
    "__all__": r"^__all__",
    "test classes": r"^class Test",
    "test docstrings": r'def test_\w+\(.*\).*:\n\s+"""',
    "docstrings open on a line of their own": r'(def|class) .*:\n\s+"""\n',
    "Args sections": r"^\s+Args:$",
    "relative imports": r"^from \.\w* import",
    "node: imports": r"from ['\"]node:",
    "type aliases": r"^(export )?type \w+(<.*>)? = \{",
    "arrow functions": r"^export const \w+ = (async )?[(<]",
    "subtests": r"\bt\.Run\(",
    "wrapped errors": r"fmt\.Errorf\(.*%w",
}


class Choice(NamedTuple):
    kind: str
    name: str


def files_of(project: Path) -> dict[str, str]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    paths = subprocess.run(listing, cwd=project, capture_output=True, encoding="utf-8", check=True).stdout.split("\0")
    return {
        path: (project / path).read_text(encoding="utf-8-sig", errors="replace")
        for path in paths
        if (project / path).is_file() and not _NOT_THE_PROJECTS_OWN.search(path)
    }


def choices(files: dict[str, str]) -> set[Choice]:
    found = {*_top_files(files), *_layout(files), *_ci(files), *_conventions(files)}
    manifests = {"pyproject.toml": _python, "package.json": _node, "go.mod": _go, "Cargo.toml": _rust}
    for path, read in manifests.items():
        if path in files:
            try:
                found.update(read(files[path]))
            except ValueError:
                print(f"a {path} cannot be read, and counts for nothing")
    # Whether a package is bundled, optional or for development is not held against anyone.
    libraries = {choice.name for choice in found if choice.kind == "library"}
    return found - {Choice("tool", name) for name in libraries}


def _python(text: str) -> Iterator[Choice]:
    manifest = tomllib.loads(text)
    project, tools = manifest.get("project", {}), manifest.get("tool", {})
    groups = project.get("optional-dependencies", {}) | manifest.get("dependency-groups", {})
    groups["build"] = manifest.get("build-system", {}).get("requires", [])
    yield from (Choice("library", _python_name(each)) for each in project.get("dependencies", []))
    for group in groups.values():
        names = {_python_name(each) for each in group if isinstance(each, str)}
        yield from (Choice("tool", name) for name in names - {_python_name(project.get("name", ""))})
    yield from (Choice("tool", "hatchling" if name == "hatch" else name) for name in tools)
    if "dependency-groups" in manifest:
        yield Choice("convention", "dependency groups")
    if "version" in project.get("dynamic", []):
        yield Choice("convention", "version from tags")
    if length := tools.get("ruff", {}).get("line-length") or tools.get("black", {}).get("line-length"):
        yield Choice("convention", f"lines of {length}")
    if "ALL" in tools.get("ruff", {}).get("lint", {}).get("select", []):
        yield Choice("convention", "every lint rule")
    if tools.get("mypy", {}).get("strict"):
        yield Choice("convention", "strict types")


def _python_name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement.strip())[0].lower().replace("_", "-")


def _node(text: str) -> Iterator[Choice]:
    manifest = json.loads(text)
    for section, kind in {"dependencies": "library", "peerDependencies": "library", "devDependencies": "tool"}.items():
        yield from (Choice(kind, name) for name in manifest.get(section, {}) if not name.startswith("@types/"))
    if manager := manifest.get("packageManager"):
        yield Choice("tool", manager.partition("@")[0])
    yield from (Choice("convention", f"script {name}") for name in manifest.get("scripts", {}))
    yield from (Choice("convention", f"{field} field") for field in ("exports", "engines") if field in manifest)
    yield Choice("convention", f"{manifest.get('type', 'commonjs')} package")
    if manifest.get("version", "").startswith("0.0.0-"):
        yield Choice("convention", "version from tags")


def _go(text: str) -> Iterator[Choice]:
    for module in re.findall(r"^(?:require)?[ \t]+(\S+) v\S+[ \t]*$", text, re.MULTILINE):
        yield Choice("library", re.sub(r"[/.]v\d+$", "", module))


def _rust(text: str) -> Iterator[Choice]:
    manifest = tomllib.loads(text)
    yield from (Choice("library", name) for name in manifest.get("dependencies", {}))
    yield from (Choice("tool", name) for name in manifest.get("dev-dependencies", {}))


def _stem(path: str) -> str:
    """One name for .goreleaser.yml and goreleaser.yaml, or for tox.ini and [tool.tox]."""
    return PurePosixPath(path).name.lower().lstrip(".").partition(".")[0]


def _top_files(files: dict[str, str]) -> Iterator[Choice]:
    for path in files:
        stem = _stem(path)
        if stem in ("dependabot", "renovate"):
            yield Choice("ci", stem)
        elif "/" in path or stem in _NO_CHOICE:
            continue
        elif stem == "changelog":
            yield Choice("convention", stem)
        elif stem == "noxfile":
            yield Choice("tool", "nox")
        elif not path.endswith(_PROSE_AND_PICTURES + SOURCE_SUFFIXES) or ".config." in path:
            yield Choice("tool", _MANAGERS.get(stem, stem))
    for hook in re.findall(r"repo: \S+/([\w-]+)", files.get(".pre-commit-config.yaml", "")):
        yield Choice("tool", re.sub(r"^mirrors-|-pre-commit(-mirror)?$", "", hook))


def _layout(files: dict[str, str]) -> Iterator[Choice]:
    for path in files:
        file = PurePosixPath(path)
        if len(file.parts) > 1 and file.parts[0] in ("src", "lib", "cmd", "internal", "pkg", "docs", "test", "tests"):
            yield Choice("layout", f"{file.parts[0]}/")
        if path in ("main.go", "src/index.ts", "src/cli.ts", "tests/index.ts", "tests/__init__.py"):
            yield Choice("layout", path)
        if file.name == "py.typed":
            yield Choice("layout", file.name)
        if re.fullmatch(r"_[a-z]\w*\.py", file.name):
            yield Choice("layout", "private modules")


def _ci(files: dict[str, str]) -> Iterator[Choice]:
    for path, text in files.items():
        if path.startswith(".github/workflows/"):
            yield Choice("ci", "GitHub Actions")
            for action, version in re.findall(r"uses: *['\"]?([\w.-]+/[\w.-]+)\S*@(\w+)", text):
                if action != "actions/checkout":
                    yield Choice("ci", action.lower())
                if len(version) == 40:
                    yield Choice("ci", "actions pinned to commits")
            if re.search(r"^permissions:", text, re.MULTILINE):
                yield Choice("ci", "narrowed permissions")
            if re.search("release|publish|pypi", path) or re.search(r"^\s+tags:", text, re.MULTILINE):
                yield Choice("ci", "releases from CI")


def _conventions(files: dict[str, str]) -> Iterator[Choice]:
    code = "\n".join(text for path, text in files.items() if path.endswith(SOURCE_SUFFIXES))
    yield from (Choice("convention", name) for name, pattern in _IDIOMS.items() if re.search(pattern, code, re.M))
    scripts = "\n".join(text for path, text in files.items() if path.endswith((".ts", ".tsx", ".js", ".mjs")))
    if re.search(r"^import .* from ", scripts, re.MULTILINE):  # other languages leave these to no one's taste
        yield Choice("convention", "tabs" if scripts.count("\n\t") > scripts.count("\n  ") else "spaces")
        is_single = scripts.count("from '") > scripts.count('from "')
        yield Choice("convention", "single quotes" if is_single else "double quotes")
    licence = " ".join(text[:300] for path, text in files.items() if "/" not in path and _stem(path) == "license")
    licence += " ".join(re.findall(r'license"? ?[=:].*', files.get("pyproject.toml", files.get("package.json", ""))))
    yield from (Choice("convention", f"{name} licence") for name, mark in _LICENCES.items() if re.search(mark, licence))
