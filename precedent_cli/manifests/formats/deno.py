"""deno.json and deno.jsonc: the packages that their `imports` take from npm or JSR."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.manifests import languages
from precedent_cli.manifests.formats.documents import json, table
from precedent_cli.manifests.source import Source

if TYPE_CHECKING:
    from precedent_cli.manifests.formats.base import Dependency, Manifest


def read(manifest: Manifest) -> Iterator[Dependency]:
    for target in table(json(_as_plain_json(manifest.text)), "imports").values():
        if isinstance(target, str) and target.startswith(("npm:", "jsr:")):
            parts = target[4:].lstrip("/").split("/")
            name = "/".join(parts[:2]) if parts[0].startswith("@") else parts[0]
            yield manifest.declares(name[:1] + name[1:].partition("@")[0], "npm")


def _as_plain_json(text: str) -> str:
    """Without comments, and without the commas that end a list or an object."""
    source = Source(text, languages.JSON)
    characters = list(source.code)
    last_mark = 0
    for at, character in enumerate(source.bare):
        if character in "]}" and characters[last_mark] == ",":
            characters[last_mark] = " "
        if not character.isspace():
            last_mark = at
    return "".join(characters)
