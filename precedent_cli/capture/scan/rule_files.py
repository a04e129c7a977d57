"""Finds and reads the files that instruct coding agents: CLAUDE.md, AGENTS.md, and those of Cursor and the like."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

from precedent_cli.capture.scan.checkout import Checkout

MOST_RULE_FILES = 200

_RULE_FOLDERS = (
    ".claude/rules",
    ".cursor/rules",
    ".windsurf/rules",
    ".roo/rules",
    ".clinerules",
    ".github/instructions",
)
_RULE_FILE = re.compile(
    r"(?:^|/)(?:(?:claude|agents?|gemini)(?:\.local|\.override)?\.md|\.(?:cursor|windsurf|cline)rules"
    rf"|(?:{'|'.join(map(re.escape, _RULE_FOLDERS))})/.+\.(?:mdc?|txt)"
    r"|[^/]+\.mdc|copilot-instructions\.md|[^/]+\.instructions\.md)$",
    re.IGNORECASE,
)
_INSTALLED = re.compile(r"(?:^|/)\.[^/]+/(?:skills|plugins|extensions|worktrees)/")
_IMPORT = re.compile(r"(?<!\S)@([\w.][^\s`]*\.(?:mdc?|markdown|txt|rst))\b", re.IGNORECASE)
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_SCOPE = re.compile(r"^(?:paths|globs|applyTo):(.*(?:\n[ \t]*- .*)*)", re.MULTILINE)
_GLOB = re.compile(r"""(?:\{[^{}]*\}|[^\s,"'{}])+""")
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n.*?\n---[ \t]*$", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class RuleFile:
    path: str
    text: str
    globs: tuple[str, ...]  # the files that its rules are for; none where they are for all


def is_rule_file(path: str) -> bool:
    return bool(_RULE_FILE.search(path))


def rule_files(checkout: Checkout) -> list[RuleFile]:
    """The repository's own rule files and those that they import, each once however many links lead to it."""
    skills = tuple(path[: -len("SKILL.md")] for path in checkout.files if path.upper().endswith("/SKILL.MD"))
    paths = {path for path in [*checkout.files, *_out_of_gits_sight(checkout)] if is_rule_file(path)}
    # Of two paths to one file, the link from `.cursor/rules` tells what it is for, and not the folder that holds it.
    shallowest_first = sorted(paths, key=lambda path: (_home(path).count("/"), path.count("/"), path))
    waiting: list[tuple[str, RuleFile | None]] = [(path, None) for path in shallowest_first]
    found: dict[str, RuleFile] = {}
    for path, importer in waiting:  # grows as imports are found
        real = os.path.realpath(os.path.join(checkout.folder, path))
        is_a_strangers = path.startswith(skills) or _INSTALLED.search(path)
        if is_a_strangers or real in found or os.path.isdir(real) or len(found) == MOST_RULE_FILES:
            continue
        text = checkout.text_of(path)
        found[real] = RuleFile(path, text, importer.globs if importer else globs_of(path, text))
        for written in _IMPORT.findall(_CODE.sub("", text)):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), written))
            if not imported.startswith("../"):
                waiting.append((imported, found[real]))
    return list(found.values())


def _out_of_gits_sight(checkout: Checkout) -> Iterator[str]:
    """People often have git ignore their rules, and git lists a linked folder as one file."""
    yield from os.listdir(checkout.folder)
    yield ".claude/CLAUDE.md"
    homes = {"", *(_home(path) for path in checkout.files if "/." in path)}
    for folder in (home + rules for home in homes for rules in _RULE_FOLDERS):
        seen: set[str] = set()
        for path, subfolders, names in os.walk(os.path.join(checkout.folder, folder), followlinks=True):
            if os.path.realpath(path) in seen or len(seen) > MOST_RULE_FILES:
                subfolders.clear()
            seen.add(os.path.realpath(path))
            relative = os.path.relpath(path, checkout.folder).replace(os.sep, "/")
            yield from (f"{relative}/{name}" for name in names)


def _home(path: str) -> str:
    """The folder that a rule file is for, with its slash: its own, or the one that holds its `.claude` or the like."""
    before, hidden, _ = f"/{path}".partition("/.")
    return f"{before if hidden else posixpath.dirname(before)}/".lstrip("/")


def globs_of(path: str, text: str) -> tuple[str, ...]:
    """What a file's front matter or its folder confines its rules to."""
    front_matter = found[0] if (found := FRONT_MATTER.match(text)) else ""
    globs = []
    if (scope := _SCOPE.search(front_matter)) and not re.search(r"^alwaysApply:\s*true", front_matter, re.MULTILINE):
        listed = re.sub(r"\s#.*", "", scope[1]).strip().removeprefix("[").removesuffix("]")
        globs = [glob.removeprefix("./") for glob in _GLOB.findall(listed) if glob not in ("-", "null")]
    home = _home(path)
    if not globs or not {"*", "**", "**/*"}.isdisjoint(globs):
        return (f"{home}**",) if home else ()
    return tuple(glob if glob.startswith(home) else home + glob for glob in globs)
