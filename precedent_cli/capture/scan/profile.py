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

# Each language's source files, and its ecosystem. Of two in one ecosystem, the first is assumed.
_LANGUAGES = {
    "python": (".py .ipynb", "pypi"),
    "javascript": (".js .jsx .mjs .cjs", "npm"),
    "typescript": (".ts .tsx .mts", "npm"),
    "go": (".go", "go"),
    "rust": (".rs", "cargo"),
    "ruby": (".rb", "rubygems"),
    "php": (".php", "composer"),
    "java": (".java", "maven"),
    "kotlin": (".kt", "maven"),
    "scala": (".scala", ""),
    "c#": (".cs", "nuget"),
    "f#": (".fs", "nuget"),
    "dart": (".dart", "pub"),
    "elixir": (".ex .exs", "hex"),
    "swift": (".swift", "swift"),
    "c": (".c", ""),
    "c++": (".cc .cpp .cxx", ""),
    "terraform": (".tf", ""),
}
_WRITTEN_BY_HAND = (".html", ".md", *" ".join(suffixes for suffixes, _ in _LANGUAGES.values()).split())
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
        """The ecosystem of each language, or the language itself where it has none."""
        return [_LANGUAGES[language][1] or language for language in self.languages]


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
    ecosystems = [_LANGUAGES[language][1] for language in languages]
    own_manifests = {path for path in manifests if not is_aside(path) and _speaks_for_all(path, files)}
    own = [holding for holding in held if holding.file in own_manifests and holding.ecosystem in ecosystems]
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
        manifests = {holding.file for holding in held if sign.fits(holding)} - explained_manifests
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
    by_suffix = Counter(os.path.splitext(path)[1].lower() for path in files)
    counts = Counter({name: sum(by_suffix[each] for each in ends.split()) for name, (ends, _) in _LANGUAGES.items()})
    # JavaScript counts as TypeScript where a quarter of the two is that.
    typescript, javascript = counts.pop("typescript"), counts.pop("javascript")
    is_set_up_for_types = any(path.endswith(("tsconfig.json", "deno.json", "deno.jsonc")) for path in files)
    is_typed = 3 * typescript >= javascript if typescript or javascript else is_set_up_for_types
    script = "typescript" if is_typed else "javascript"
    counts[script] = typescript + javascript

    ecosystems = list(dict.fromkeys(filter(None, map(ecosystem_of_manifest, manifests))))
    found = []
    for name, count in counts.most_common(3):
        has_manifest = not ecosystems or _LANGUAGES[name][1] in ("", *ecosystems)
        if count and count >= _LEAST_SHARE_OF_THE_CODE * counts.total() and has_manifest:
            found.append(name)
    assumed = {ecosystem: name for name, (_, ecosystem) in reversed(_LANGUAGES.items())} | {"npm": script}
    return found or [assumed[ecosystem] for ecosystem in ecosystems if ecosystem in assumed][:2]


def _kind_by_files(files: list[str], held: list[Holding]) -> list[str]:
    """The kind of a project whose packages name none."""
    options = [option for holding in held if holding.is_runtime for option in holding.options]
    has_database = any("database" in option.questions for option in options)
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
