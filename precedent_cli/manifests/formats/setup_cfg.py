"""setuptools' setup.cfg."""

from __future__ import annotations

import configparser
from collections.abc import Iterator

from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest, Scope
from precedent_cli.manifests.specifiers import python_package


def read(manifest: Manifest) -> Iterator[Dependency]:
    config = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=["#"])
    try:
        config.read_string(manifest.text)
    except configparser.Error as error:
        raise BrokenManifest(f"it is not a valid INI file: {error}") from None
    lists: list[tuple[str, Scope]] = [(config.get("options", "install_requires", fallback=""), "runtime")]
    if config.has_section("options.extras_require"):
        lists += [(extra, "optional") for extra in config["options.extras_require"].values()]
    for lines, scope in lists:
        for line in lines.split("\n"):
            yield manifest.declares(python_package(line.strip("\"'")), "pypi", scope)
