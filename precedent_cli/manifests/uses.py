"""Which options of the table a project uses, and for which question.

It reads manifests, tool settings, CI and task files. The session hook runs this, so it asks git nothing and looks only
where such files are kept.
"""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from precedent_cli.core import vocabulary
from precedent_cli.core.uses import Use
from precedent_cli.core.vocabulary import Option
from precedent_cli.manifests import holdings, triggers
from precedent_cli.manifests.ecosystems import manifests_in
from precedent_cli.manifests.tree import Tree, read_text
from precedent_cli.system.files import entries_in

MOST_MANIFESTS = 40
MOST_SCRIPTS = 20

_SETTINGS_FOLDERS = (".github", ".github/workflows", ".circleci", ".buildkite", ".husky", ".changeset", "config")
_DOCS_FOLDERS = ("docs", "doc", "docs/source", "doc/source")
_SCRIPTED_QUESTIONS = ("ci", "task runner", "test environment runner", "git hooks")  # their files run other tools
# These are there anyway, and are often run only to install the package manager that the project chose.
_BUNDLED = ("pip", "npm")
# A library for a convention is no choice of it: a program that can read YAML need not be configured in it.
_CONVENTIONS = (" format", " scheme", " method", " protocol", "cipher")
_COME_WITH_A_FRAMEWORK = ("orm", "database migrations", "template engine", "forms", "authentication library")
_FULL_FRAMEWORKS = ("django", "rails", "laravel")

_SECTION = re.compile(r"^\[(?:tool[.:])?([\w-]+)(?:\.([\w-]+))?", re.MULTILINE)
_PACKAGE_JSON_KEY = re.compile(r'^(?: {2}|\t| {4})"([a-z-]+?)(?:Config)?"\s*:\s*\{', re.MULTILINE)
_STATED = re.compile(r"""^[ \t]*"?(build-backend|packageManager|license)"?\s*[:=]\s*["']([^"'\n]+)""", re.MULTILINE)
_COMMAND = re.compile(
    r"""(?:^[ \t@"'-]*(?:(?:run|script|cmd|commands?|entry|id)\s*[:=][\s\["']*)?|&&\s*|^[ \t]*"[\w:-]+":\s*")"""
    r"((?:[a-z][\w-]*(?:[ \t]+-[\w-]+)*(?:[ \t]+|(?=[\"'\r]|$))){1,4})",
    re.MULTILINE,
)
_RUNS_ANOTHER = ("run", "exec", "npx", "uvx", "bunx", "pipx", "python", "python3", "pnpm", "yarn")
_BUILT_IN = {
    "argparse": r"^(?:import|from) argparse\b",
    "unittest": r"\(unittest\.\w*TestCase\)|^from unittest import .*TestCase",
}
_LIKELY_SOURCES = "*/__main__.py */cli.py */main.py src/*/__main__.py src/*/cli.py src/*/main.py *.py test*/test*.py"
# The first that a licence's opening holds names it.
_LICENCE_PHRASES = {
    "gnu affero general public": "agpl",
    "gnu lesser general public": "lgpl",
    "gnu general public": "gpl",
    "apache license": "apache 2.0",
    "mozilla public license": "mpl",
    "eclipse public license": "epl",
    "permission is hereby granted, free of charge, to any person obtaining a copy of this software": "mit",
    "permission to use, copy, modify, and/or distribute this software": "isc",
    "redistribution and use in source and binary forms": "bsd",
    "free and unencumbered software": "unlicense",
}


class Uses:
    """What the project in `folder` uses. With `top_only`, the manifests in its subfolders are left out."""

    def __init__(self, folder: str, *, top_only: bool = False) -> None:
        self._folder = folder
        self._tree = Tree(folder, None)
        self._paths: set[str] = set()
        manifests = {}
        for path, ecosystem in manifests_in(folder).items():
            if not holdings.is_side_path(path) and not (top_only and "/" in path):
                manifests[path] = ecosystem
        self.ecosystems = set(manifests.values())
        self.found: list[Use] = []
        self._unsure: list[Option] = []  # from a list that `pip freeze` wrote

        settings = self._listed("", *_SETTINGS_FOLDERS, *_DOCS_FOLDERS)
        all_manifests = list(dict.fromkeys([*filter(triggers.manifest_format, settings), *manifests]))[:MOST_MANIFESTS]
        # The plainer evidence comes first, and what it answers is not asked again.
        self._add(self._stated(settings))
        self._add([*self._packages(all_manifests), *_with_own_files(settings), *self._configured(settings)])
        self._add(self._commands(settings))
        self._add(self._implied(settings))
        self._add(self._built_in())

    @property
    def paths(self) -> set[str]:
        """The files that were read and the folders that were listed. The answer holds while these do not change."""
        return self._paths | self._tree.looked_at

    def answered(self) -> set[tuple[str, str]]:
        """The ecosystem and question of all that is answered here, even by a package that may be indirect."""
        answered = {(use.ecosystem, use.question) for use in self.found}
        answered.update((option.ecosystem, option.questions[0]) for option in self._unsure)
        for use in self.found:
            if use.option in _FULL_FRAMEWORKS:
                answered.update((use.ecosystem, question) for question in _COME_WITH_A_FRAMEWORK)
        return answered

    def _add(self, options: Iterable[Option]) -> None:
        answered = {(use.ecosystem, use.question) for use in self.found}
        own = [option for option in dict.fromkeys(options) if option.ecosystem in ("", *self.ecosystems)]
        bases = {name for option in own for name in option.uses}  # whoever chose typer did not choose click
        own = [option for option in own if option.name not in bases]
        main = [Use(option.ecosystem, option.questions[0], option.name) for option in own]
        self.found += [use for use in main if use[:2] not in answered]
        # Ruff is the formatter only where nothing else is. A service's other questions cannot be told from its name.
        answered.update(use[:2] for use in main)
        for option in own:
            for question in option.questions[1:]:
                if option.ecosystem and (option.ecosystem, question) not in answered:
                    self.found.append(Use(option.ecosystem, question, option.name))

    def _listed(self, *folders: str) -> list[str]:
        paths = []
        for folder in folders:
            if entries := entries_in(os.path.join(self._folder, folder)):
                self._paths.add(os.path.normpath(os.path.join(self._folder, folder)))
            paths += [f"{folder}/{entry.name}".lstrip("/") for entry in entries if not entry.is_dir()]
        return paths

    def _text(self, path: str) -> str:
        path = os.path.join(self._folder, path)
        self._paths.add(path)
        try:
            return read_text(path)
        except OSError:
            return ""

    def _stated(self, settings: list[str]) -> Iterator[Option]:
        """The build backend, package manager and licence that a manifest names."""
        for path in {"pyproject.toml", "package.json", "Cargo.toml", "composer.json"}.intersection(settings):
            for field, value in _STATED.findall(self._text(path)):
                if field == "license":
                    yield from _answering("license", value.split())
                elif field == "packageManager":
                    yield from _answering("package manager", [value.partition("@")[0]])
                else:
                    module = value.partition(".")[0]
                    for backend in vocabulary.options_for("build backend"):
                        if module in (backend.name.replace("-", "_"), *backend.imports):
                            yield backend

    def _packages(self, manifests: list[str]) -> Iterator[Option]:
        for path in manifests:
            for holding in holdings.packages(self._tree.read(path)):
                if holding.may_be_indirect:
                    self._unsure += holding.options
                elif holding.name not in _BUNDLED:
                    yield from (each for each in holding.options if not each.questions[0].endswith(_CONVENTIONS))

    def _configured(self, settings: list[str]) -> Iterator[Option]:
        """The tools that have a section in a file that many tools share."""
        for path in {"pyproject.toml", "setup.cfg", "tox.ini"}.intersection(settings):
            for tool, part in set(_SECTION.findall(self._text(path))):
                if tool not in ("hatch", "pdm") or part in ("envs", "dev-dependencies"):  # or it is only the backend
                    yield from (option for option in vocabulary.options_named(tool) if option.ecosystem == "pypi")
        if "package.json" in settings:
            for key in _PACKAGE_JSON_KEY.findall(self._text("package.json")):
                yield from (option for option in vocabulary.options_named(key) if option.ecosystem == "npm")

    def _commands(self, settings: list[str]) -> list[Option]:
        """The tools that CI, task files and git hooks run."""
        scripts: list[str] = [path for path in ("package.json", "tox.ini") if path in settings]
        for path in settings:
            if any(option.questions[0] in _SCRIPTED_QUESTIONS for option in _with_own_files([path])):
                scripts.append(path)
        commands: set[str] = set()
        for path in scripts[:MOST_SCRIPTS]:
            for written in set(_COMMAND.findall(self._text(path))):
                commands.update(_programs([word for word in written.split() if not word.startswith("-")]))
        run = [option for command in sorted(commands) for option in vocabulary.options_running(command)]
        chosen = {(option.ecosystem, option.questions[0]) for option in run if option.name not in _BUNDLED}
        return [each for each in run if each.name not in _BUNDLED or (each.ecosystem, each.questions[0]) not in chosen]

    def _implied(self, settings: list[str]) -> Iterator[Option]:
        """What follows from the files being there, where nothing says otherwise."""
        names = []
        if "setup.py" in settings:
            names.append("setuptools")
        if "setup.py" in settings or "pyproject.toml" in settings:
            names += self._package_layout()
        if "package.json" in settings and re.search(r'"type"\s*:\s*"module"', self._text("package.json")):
            names.append("esm")
        for path in settings:
            if path.lower().startswith(("license", "licence", "copying", "unlicense")):
                opening = " ".join(self._text(path)[:600].lower().split())
                names += [name for phrase, name in _LICENCE_PHRASES.items() if phrase in opening][:1]
        for name in names:
            yield from vocabulary.options_named(name)[:1]

    def _built_in(self) -> Iterator[Option]:
        """What comes with Python is in no manifest. The sources are not among `paths`, or every edit would count."""
        code = ""
        for pattern in _LIKELY_SOURCES.split() if "pypi" in self.ecosystems else ():
            for path in sorted(glob.glob(pattern, root_dir=self._folder))[:3]:
                with suppress(OSError):
                    code += "" if holdings.is_side_path(path) else read_text(os.path.join(self._folder, path)) + "\n"
        for name, sign in _BUILT_IN.items():
            if re.search(sign, code, re.MULTILINE):
                yield from vocabulary.options_named(name)

    def _package_layout(self) -> list[str]:
        for folder, layout in (("src", "src layout"), ("", "flat layout")):
            for entry in entries_in(os.path.join(self._folder, folder)):
                is_a_package = os.path.isfile(os.path.join(entry.path, "__init__.py"))
                if is_a_package and not entry.name.startswith("test") and not holdings.is_side_path(entry.name + "/"):
                    return [layout]
        return []


def _with_own_files(paths: list[str]) -> list[Option]:
    return [option for path in paths for option in holdings.options_shown_by(path)]


def _answering(question: str, names: list[str]) -> Iterator[Option]:
    for name in names:
        yield from (option for option in vocabulary.options_named(name) if question in option.questions)


def _programs(words: list[str]) -> Iterator[str]:
    """The start of a command, and that of each one that it runs: `uv run` and `pytest` in `uv run pytest`."""
    for at, word in enumerate(words):
        if at == 0 or words[at - 1] in _RUNS_ANOTHER:
            yield " ".join(words[at : at + 2])
            if word.endswith(("-check", "-format")):  # as pre-commit's hooks are named
                yield word.rpartition("-")[0]
