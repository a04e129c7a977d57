"""Whether a repository already uses an option anywhere, as git's files show. Asked only before a doubtful warning."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from precedent_cli.core import import_names, literals
from precedent_cli.core.traces import options_meant
from precedent_cli.manifests import languages
from precedent_cli.manifests.tree import is_foreign, read_text
from precedent_cli.system import git

if TYPE_CHECKING:
    from precedent_cli.guards.acts import Act


_MOST_FILES = 10  # that are read, of those that hold the word
_TO_SPACES = dict.fromkeys(map(ord, "./\\"), " ")


def has_file_anywhere(tool: str, top: str, changed_files: Collection[str]) -> bool:
    """Whether some part of the repository has the tool's lock or config file, such as `web/package-lock.json`."""
    patterns = []
    for option in options_meant(tool):
        patterns += [f":(glob,icase)**/{pattern}" for pattern in option.files]
    return bool(patterns and _files(top, changed_files, "ls-files", "-z", "--", *patterns))


def is_in_other_code(act: Act, name: str, top: str, changed_files: Collection[str]) -> bool:
    """Whether an unchanged file of the same kind imports the package too, or holds the same name in code."""
    from precedent_cli.guards.readers.imports import imports
    from precedent_cli.manifests.source import Source

    language = languages.language_of(act.file)
    if not language or act.kind not in ("import", "identifier"):
        return False
    word = _word_to_find(act, name)
    same_kind = "*" + os.path.splitext(act.file)[1]
    search = ("grep", "-z", "--files-with-matches", "--ignore-case", "--fixed-strings", "-e", word, "--", same_kind)
    for path in _files(top, changed_files, *search)[:_MOST_FILES]:
        source = Source(read_text(path), language)
        if act.kind == "identifier":
            is_used = literals.uses(source.bare, word)
        else:
            is_used = any(import_names.most_particular([name], each.module, act.ecosystem) for each in imports(source))
        if is_used:
            return True
    return False


def _word_to_find(act: Act, name: str) -> str:
    """The part of an import that says most about its package: `gson` for `com.google.gson.JsonArray`."""
    if act.kind == "identifier":
        return literals.identifier_text(name)
    parts = act.module.translate(_TO_SPACES).split()
    for part in reversed(parts):
        if part.lower() in name.lower():
            return part
    return parts[0]


def _files(top: str, changed_files: Collection[str], *git_words: str) -> list[str]:
    """The project's own files that git lists, less the changed ones."""
    found = []
    for listed in git.answer(top, *git_words).split("\0")[:-1]:
        path = os.path.normpath(os.path.join(top, listed))
        if path not in changed_files and not is_foreign(listed):
            found.append(path)
    return found
