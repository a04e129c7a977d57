"""What a folder's manifests and files say that it is: its languages, frameworks and kind of program."""

import os
import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from precedent_cli.core import names
from precedent_cli.manifests import triggers
from precedent_cli.manifests.ecosystems import ecosystem_of_manifest
from precedent_cli.manifests.holdings import Holding

_KINDS_TABLE = Path(names.TABLE).with_name("kinds.txt")
_LEAST_SHARE_OF_THE_CODE = 0.2

# Each language's source files, and the formats of its manifests. Of two with one format, the first is assumed.
_LANGUAGES = {
    "python": (".py .ipynb", "pyproject setup_py setup_cfg pipfile requirements conda pixi"),
    "javascript": (".js .jsx .mjs .cjs", "package_json deno"),
    "typescript": (".ts .tsx .mts", "package_json deno"),
    "go": (".go", "go_mod"),
    "rust": (".rs", "cargo"),
    "ruby": (".rb", "gemfile"),
    "php": (".php", "composer"),
    "java": (".java", "maven gradle"),
    "kotlin": (".kt", "maven gradle"),
    "scala": (".scala", ""),
    "c#": (".cs", "msbuild"),
    "f#": (".fs", "msbuild"),
    "dart": (".dart", "pubspec"),
    "elixir": (".ex .exs", "mix"),
    "swift": (".swift", "swift"),
    "c": (".c", ""),
    "c++": (".cc .cpp .cxx", ""),
    "terraform": (".tf", ""),
}
_WRITTEN_BY_HAND = (".html", ".md", *" ".join(suffixes for suffixes, _ in _LANGUAGES.values()).split())
_SAME_PLATFORM_AS = {"typescript": "javascript", "kotlin": "java", "scala": "java", "f#": "c#"}
_FOLDER_ASIDE = re.compile(r"\..*|(?:.*[-_])?(?:docs?|documentation|website|tests?|e2e)|scripts|tools|hack|xtask")
_SIGNS_OF_A_LIBRARY = (".gemspec", "py.typed", "src/lib.rs")
_SIGNS_OF_DEPLOYMENT = ("dockerfile", "containerfile", "procfile", "manage.py", "docker-compose", "compose.y")
_MAIN_FILES = ("main.rs", "main.go", "__main__.py")
_MOST_KINDS_IN_AN_ECOSYSTEM = 2
_MOST_PACKAGES_OF_A_PLAIN_BOT = 15


@dataclass(frozen=True, slots=True)
class Profile:
    languages: list[str]  # the main one first
    frameworks: list[str]
    kinds: list[str]

    @property
    def tags(self) -> list[str]:
        return list(dict.fromkeys([*self.languages, *self.frameworks, *self.kinds]))

    @property
    def platforms(self) -> list[str]:
        """The languages, with those that share a build under one name: Kotlin counts as Java."""
        return [_SAME_PLATFORM_AS.get(language, language) for language in self.languages]


@dataclass(frozen=True, slots=True)
class _Sign:
    """One package in the table of kinds."""

    kind: str
    ecosystem: str
    pattern: str
    framework: str
    counts_for_development: bool

    def fits(self, holding: Holding) -> bool:
        if holding.ecosystem != self.ecosystem:
            return False
        counts = holding.is_package and (holding.is_runtime or self.counts_for_development)
        return counts and triggers.fits(self.pattern, holding.name.lower().replace("_", "-"))


def profile_of(files: list[str], manifests: list[str], held: list[Holding]) -> Profile:
    languages = _languages(files, manifests)
    # A Python service that builds its style sheets with npm is no JavaScript project.
    formats = " ".join(_LANGUAGES[language][1] for language in languages).split()
    own_manifests = set()
    for path in manifests:
        if triggers.manifest_format(path) in formats and not is_aside(path) and _speaks_for_all(path, files):
            own_manifests.add(path)
    own = [holding for holding in held if holding.file in own_manifests]
    if _is_deployed(files) and not any(holding.is_runtime for holding in own):
        # A program that is never published may list all of its packages in groups.
        own = [holding._replace(is_runtime=True) for holding in own]
    signs = _signs_shown(own, files)
    kinds = list(dict.fromkeys(sign.kind for sign in signs))
    if kinds == ["service"] and _is_packaged_as_a_library(files) and not _is_deployed(files):
        kinds = ["library"]  # such as a Django app or a Rails engine
    if not kinds and languages:
        kinds = _kind_by_files(files, own)
    frameworks = dict.fromkeys(sign.framework for sign in signs if sign.framework)
    return Profile(languages, list(frameworks), kinds)


def _speaks_for_all(manifest: str, files: list[str]) -> bool:
    """False of one in a small corner, such as a demo server among the pages of a static site."""
    if "/" not in manifest or posixpath.dirname(manifest).endswith(("requirements", "gradle")):
        return True
    corner = manifest.partition("/")[0] + "/"
    written = [path for path in files if path.endswith(_WRITTEN_BY_HAND) and not is_aside(path)]
    return sum(path.startswith(corner) for path in written) >= _LEAST_SHARE_OF_THE_CODE * len(written)


def is_aside(path: str) -> bool:
    """Whether a file belongs to a project's docs, tests or tools, which may be programs of another kind."""
    return any(_FOLDER_ASIDE.fullmatch(name) for name in path.lower().split("/")[:-1])


def _signs_shown(held: list[Holding], files: list[str]) -> list[_Sign]:
    """The highest-ranking sign of each manifest, and of these the first few kinds in each ecosystem."""
    shown: list[_Sign] = []
    explained_manifests: set[str] = set()
    may_be_a_bot = _may_be_a_bot(held, files)
    for sign in _signs():
        if sign.kind == "bot" and not may_be_a_bot:
            continue
        manifests = set()
        for holding in held:
            if holding.file not in explained_manifests and sign.fits(holding):
                manifests.add(holding.file)
        kinds = [earlier.kind for earlier in shown if earlier.ecosystem == sign.ecosystem]
        if manifests and sign.kind not in kinds and len(kinds) < _MOST_KINDS_IN_AN_ECOSYSTEM:
            shown.append(sign)
        explained_manifests |= manifests
    return shown


def _may_be_a_bot(held: list[Holding], files: list[str]) -> bool:
    """Whether a chat client can be the program's purpose. A large program often holds one only to send notices."""
    if sum(holding.is_runtime for holding in held) <= _MOST_PACKAGES_OF_A_PLAIN_BOT:
        return True
    return any(re.match(r"(?:src/|cmd/|internal/)?(?:[\w-]*bot|cogs)[/.]", path) for path in files)


def _is_packaged_as_a_library(files: list[str]) -> bool:
    return not _has_a_main(files) and any(path.endswith(_SIGNS_OF_A_LIBRARY) or path == "go.mod" for path in files)


def _has_a_main(files: list[str]) -> bool:
    return any(posixpath.basename(path) in _MAIN_FILES and not is_aside(path) for path in files)


def _is_deployed(files: list[str]) -> bool:
    own_files = [path for path in files if not is_aside(path)]
    return any(posixpath.basename(path).lower().startswith(_SIGNS_OF_DEPLOYMENT) for path in own_files)


def _languages(files: list[str], manifests: list[str]) -> list[str]:
    """Those with a fair share of the source files. A project with no code yet goes by its manifests."""
    counts = _source_file_counts(files)
    formats = [triggers.manifest_format(path) or "" for path in manifests if ecosystem_of_manifest(path)]
    found = []
    for name, count in counts.most_common(3):
        its_formats = set(_LANGUAGES[name][1].split())
        has_manifest = not formats or not its_formats or its_formats.intersection(formats)
        if count and count >= _LEAST_SHARE_OF_THE_CODE * counts.total() and has_manifest:
            found.append(name)
    return found or _languages_of_formats(formats, files)


def _source_file_counts(files: list[str]) -> Counter[str]:
    """The number of files in each language. JavaScript counts as TypeScript where a quarter of the two is that."""
    by_suffix = Counter(os.path.splitext(path)[1].lower() for path in files)
    counts: Counter[str] = Counter()
    for name, (suffixes, _) in _LANGUAGES.items():
        counts[name] = sum(by_suffix[suffix] for suffix in suffixes.split())
    typescript, javascript = counts.pop("typescript"), counts.pop("javascript")
    both = "typescript" if 3 * typescript >= javascript else "javascript"
    counts[both] = typescript + javascript
    return counts


def _languages_of_formats(formats: list[str], files: list[str]) -> list[str]:
    found = []
    for format_name in formats:
        for name, (_, its_formats) in _LANGUAGES.items():
            if format_name in its_formats.split():
                found.append(name)
                break
    if "javascript" in found and ("deno" in formats or any(path.endswith("tsconfig.json") for path in files)):
        found[found.index("javascript")] = "typescript"
    return list(dict.fromkeys(found))[:2]


def _kind_by_files(files: list[str], held: list[Holding]) -> list[str]:
    """The kind of a project whose packages name none."""
    has_database = False
    for holding in held:
        if holding.is_runtime and any("database" in option.questions for option in holding.options):
            has_database = True
    if has_database and _is_deployed(files):
        return ["service"]
    if _has_a_main(files) and not has_database and not _is_deployed(files):
        return ["cli"]
    return ["library"] if _is_packaged_as_a_library(files) else []


@cache
def _signs() -> list[_Sign]:
    signs = []
    for row in _KINDS_TABLE.read_text(encoding="utf-8").splitlines():
        if not row or row.startswith("#"):
            continue
        kind, ecosystem, packages = row.split(" | ")
        for written in packages.split(", "):
            pattern, names_a_framework, framework = written.removeprefix("+").partition("=")
            if names_a_framework and not framework:
                framework = pattern
            signs.append(_Sign(kind, ecosystem, pattern.replace("_", "-"), framework, written.startswith("+")))
    return signs
