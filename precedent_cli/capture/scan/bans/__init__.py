"""Reads the packages that a linter's settings ban, without running the linter.

A linter is a module here with `read(path, text)`, and a row in `_LINTERS`. A ban of one version, or of one name
inside a package, turns down no package, and is left out.
"""

import re
from collections.abc import Callable, Iterator

from precedent_cli.capture.scan.bans import cargo_deny, depguard, enforcer, eslint, ruff
from precedent_cli.capture.scan.bans.ban import Ban

__all__ = ["Ban", "may_hold_bans", "read"]

# The names of a linter's files, a word that any ban of it stands under, and its reader.
_LINTERS: list[tuple[str, str, Callable[[str, str], Iterator[Ban]]]] = [
    (r"pyproject\.toml|\.?ruff\.toml", "banned-api", ruff.read),
    (r"\.eslintrc(?:\.\w+)?|eslint\.config\.\w+|\.oxlintrc\.json|package\.json", "no-restricted-", eslint.read),
    (r"\.?deny\.toml", "bans", cargo_deny.read),
    (r"\.golangci\.(?:ya?ml|toml|json)", "depguard", depguard.read),
    (r"pom\.xml", "banneddependencies", enforcer.read),
]
_FILE_NAME = re.compile("|".join(file_name for file_name, _, _ in _LINTERS), re.IGNORECASE)


def may_hold_bans(path: str) -> bool:
    return bool(_FILE_NAME.fullmatch(path.rpartition("/")[2]))


def read(path: str, text: str) -> list[Ban]:
    """Raises `BrokenManifest` for a file that speaks of bans and cannot be parsed."""
    for file_name, telltale, reader in _LINTERS:
        if re.fullmatch(file_name, path.rpartition("/")[2], re.IGNORECASE) and telltale in text.lower():
            return list(reader(path.lower(), text))
    return []
