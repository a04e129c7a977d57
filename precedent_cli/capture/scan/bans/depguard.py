"""depguard's lists in golangci-lint's settings, in their present and earlier layouts."""

import re
from collections.abc import Iterator

from precedent_cli.capture.scan.bans.ban import Ban, items, values_under
from precedent_cli.manifests.formats import documents
from precedent_cli.manifests.formats.documents import at, table, word


def read(path: str, text: str) -> Iterator[Ban]:
    document = documents.toml(text) if path.endswith(".toml") else documents.yaml(text)
    for settings in values_under("depguard", document):
        for package, message in [*_denied(settings), *_denied_by_early_versions(settings)]:
            # To ban one major version is to ask for another.
            if package and not re.search(r"^\$|\*|[/.]v\d+\$?$", package):
                yield Ban(package.rstrip("$/"), "go", "depguard", message)


def _denied(settings: object) -> Iterator[tuple[str, str]]:
    for rule in table(settings, "rules").values():
        files = [str(pattern) for pattern in items(at(rule, "files"))]
        covers_the_project = not files or any(pattern.startswith(("$all", "!", "**/*.go")) for pattern in files)
        has_a_place_of_its_own = any("/" in pattern and not pattern.startswith(("!", "**/*.go")) for pattern in files)
        if covers_the_project and not has_a_place_of_its_own:
            for entry in items(at(rule, "deny")):
                yield word(entry, "pkg"), word(entry, "desc")


def _denied_by_early_versions(settings: object) -> Iterator[tuple[str, str]]:
    if word(settings, "list-type").lower() in ("allowlist", "whitelist"):
        return
    messages = {str(package): "" for package in items(at(settings, "packages"))}
    with_messages = at(settings, "packages-with-error-message")
    for entry in items(with_messages) or [with_messages]:
        messages |= {package: str(message or "") for package, message in table(entry).items()}
    yield from messages.items()
