"""Whether git tracks a project's priors. The folder holds its own `.gitignore`, so the project's is not needed."""

import os
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.identity import place as identity
from precedent_cli.system import git

LOCK = ".lock"
_PRIVATE = "*\n"
_SHARED = f"{LOCK}\n*.tmp\n"


def prepare(folder: str) -> None:
    """Makes sure of the folder. A new one is ignored by git; one that holds priors stays as it was."""
    ignore = Path(folder, ".gitignore")
    for path in (ignore, Path(folder, LOCK)):
        if path.is_symlink():
            raise UserError(f"{path} is a link", fix="delete it")
    if not ignore.exists():
        ignore.parent.mkdir(parents=True, exist_ok=True)
        rules = _SHARED if any(ignore.parent.rglob("*.md")) else _PRIVATE
        try:
            with ignore.open("x", encoding="utf-8") as file:
                file.write(rules)
        except FileExistsError:  # another writer was first
            pass


def share(folder: str) -> None:
    """Lifts our own rule, and the project's rule for just this folder, which claude-priors writes."""
    prepare(folder)
    _drop_rule(Path(folder, ".gitignore"), b"*", _SHARED.encode())
    _drop_rule(Path(folder).parents[1] / ".gitignore", b".claude/priors", b"")


def _drop_rule(ignore: Path, pattern: bytes, instead: bytes) -> None:
    if ignore.is_symlink() or not ignore.is_file():
        return
    rules = ignore.read_bytes().splitlines(keepends=True)
    kept = []
    for rule in rules:
        ignored = rule.strip().removesuffix(b"/*").strip(b"/")
        kept.append(instead if ignored == pattern else rule)
    if kept != rules:
        ignore.write_bytes(b"".join(kept))


def is_shared(folder: str) -> bool:
    """Whether the folder is in a repository that does not ignore it."""
    return os.path.isdir(folder) and bool(identity.locate(folder).root) and not ignored_by(folder)


def ignored_by(folder: str) -> str | None:
    """The `file:line:pattern` that keeps a new prior out of git, if one does."""
    if not os.path.isdir(folder):
        return None
    rule = git.answer(folder, "check-ignore", "-v", "new.md", seconds=10).partition("\t")[0]
    return rule if rule and ":!" not in rule else None
