"""Package.swift: each `.package(…)`, under the name of its repository."""

from collections.abc import Iterator

from precedent_cli.manifests import languages
from precedent_cli.manifests.formats.base import Dependency, Manifest
from precedent_cli.manifests.source import Source

_LONGEST_CALL = 300


def read(manifest: Manifest) -> Iterator[Dependency]:
    source = Source(manifest.text, languages.C_FAMILY)
    for start, end in source.strings:
        before = "".join(source.bare[max(start - _LONGEST_CALL, 0) : start].split())
        _, opening, arguments = before.rpartition(".package(")
        if not opening or ")" in arguments:
            continue
        name = source.code[start:end].rstrip("/").rpartition("/")[2].removesuffix(".git")
        if arguments.endswith(('url:"', 'id:"')):
            yield manifest.declares(name)
        elif arguments.endswith('path:"'):
            yield manifest.declares(name, "local")
