"""Ruff's `banned-api` table."""

from collections.abc import Iterator

from precedent_cli.capture.scan.bans.ban import Ban, values_under
from precedent_cli.manifests.formats.documents import table, toml, word


def read(path: str, text: str) -> Iterator[Ban]:
    for banned in values_under("banned-api", toml(text)):
        for name, entry in table(banned).items():
            is_whole_module = name.isidentifier() and word(entry, "msg")
            if is_whole_module:
                yield Ban(name, "pypi", "ruff", word(entry, "msg"))
