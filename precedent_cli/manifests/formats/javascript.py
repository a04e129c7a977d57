"""The manifests of npm and Deno."""

import re
from collections.abc import Iterator

from precedent_cli.manifests import languages
from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import json, table, word
from precedent_cli.manifests.source import Source
from precedent_cli.manifests.specifiers import npm_package

_SECTIONS: dict[str, Scope] = {
    "dependencies": "runtime",
    "optionaldependencies": "optional",
    "peerdependencies": "optional",
    "devdependencies": "development",
}
_LOCAL = ("workspace:", "file:", "link:", "portal:", "./", "../")


def read_package_json(manifest: Manifest) -> Iterator[Dependency]:
    """package.json."""
    document = json(manifest.text)
    own_scope = word(document, "name").partition("/")[0]
    for section, scope in _SECTIONS.items():
        for name, version in table(document, section).items():
            if isinstance(version, str) and not name.startswith("//"):  # a key of slashes is a comment by custom
                real_name = npm_package(version) if version.startswith("npm:") else name
                may_be_a_member = version == "*" or name.startswith(f"{own_scope}/")
                is_local = version.startswith(_LOCAL) or (may_be_a_member and _is_a_member(manifest, name))
                yield manifest.declares(real_name, "local" if is_local else scope)


def _is_a_member(manifest: Manifest, name: str) -> bool:
    """npm and Yarn name another package of the workspace as they would any other. Its folder mostly has its name."""
    folder = name.rpartition("/")[2]
    for place in f"../{folder}", f"packages/{folder}", f"../../packages/{folder}":
        member = manifest.beside(f"{place}/package.json")
        if member and f'"name":"{name}"' in "".join(member.text.split()):
            return True
    return False


def read_deno(manifest: Manifest) -> Iterator[Dependency]:
    """deno.json and deno.jsonc: the packages that their `imports` take from npm or JSR."""
    for target in table(json(_as_plain_json(manifest.text)), "imports").values():
        if isinstance(target, str) and target.startswith(("npm:", "jsr:")):
            parts = target[4:].lstrip("/").split("/")
            name = "/".join(parts[:2]) if parts[0].startswith("@") else parts[0]
            yield manifest.declares(name[:1] + name[1:].partition("@")[0])


def _as_plain_json(text: str) -> str:
    """Without comments, and without the commas that end a list or an object."""
    source = Source(text, languages.JSON)
    trailing = {comma.start() for comma in re.finditer(r",\s*+[\]}]", source.bare)}
    return "".join(character for at, character in enumerate(source.code) if at not in trailing)
