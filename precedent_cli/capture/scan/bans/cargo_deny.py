"""cargo-deny's `bans.deny` list."""

import re
from collections.abc import Iterator

from precedent_cli.capture.scan.bans.ban import Ban, items
from precedent_cli.manifests.formats.documents import at, toml, word


def read(path: str, text: str) -> Iterator[Ban]:
    for entry in items(at(toml(text), "bans", "deny")):
        written = entry if isinstance(entry, str) else word(entry, "crate") or word(entry, "name")
        name, *versions = re.split("[@:]", written)
        bans_every_version = {*versions, word(entry, "version")} <= {"", "*"}
        if name and bans_every_version and not at(entry, "deny-multiple-versions"):
            yield Ban(name, "cargo", "cargo-deny", word(entry, "reason"), word(entry, "use-instead"))
