"""Manifests that are tables of names: Cargo's, Composer's and Dart's."""

from collections.abc import Iterator

from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import at, json, table, toml, word, yaml

_CARGO_SECTIONS: dict[str, Scope] = {
    "dependencies": "runtime",
    "dev-dependencies": "development",
    "dev_dependencies": "development",
    "build-dependencies": "development",
    "build_dependencies": "development",
}

_COMPOSER_SECTIONS: dict[str, Scope] = {"require": "runtime", "require-dev": "development"}

_PUBSPEC_SECTIONS: dict[str, Scope] = {"dependencies": "runtime", "dev_dependencies": "development"}


def read_cargo(manifest: Manifest) -> Iterator[Dependency]:
    """Cargo.toml, with renames, targets and what a member inherits from its workspace."""
    document = toml(manifest.text)
    entries = []
    for target in (document, *table(document, "target").values()):
        for section, scope in _CARGO_SECTIONS.items():
            for name, entry in table(target, section).items():
                entries.append((name, entry, scope))
    offered = table(document, "workspace", "dependencies")
    inherited = offered
    if not offered and any(at(entry, "workspace") for _, entry, _ in entries):
        inherited = _workspace(manifest)
    for name, entry, scope in entries:
        source = inherited.get(name) if at(entry, "workspace") else entry
        yield _crate(manifest, name, source, "optional" if at(entry, "optional") else scope)
    for name, entry in offered.items():
        yield _crate(manifest, name, entry, "catalog")


def _crate(manifest: Manifest, name: str, entry: object, scope: Scope) -> Dependency:
    return manifest.declares(word(entry, "package") or name, "local" if at(entry, "path") else scope)


def _workspace(manifest: Manifest) -> dict[str, object]:
    for root in manifest.above("Cargo.toml"):
        if offered := table(toml(root.text), "workspace", "dependencies"):
            return offered
    return {}


def read_composer(manifest: Manifest) -> Iterator[Dependency]:
    """composer.json."""
    document = json(manifest.text)
    for section, scope in _COMPOSER_SECTIONS.items():
        for name in table(document, section):
            if "/" in name:  # a name with no vendor is the platform: php itself, or one of its extensions
                yield manifest.declares(name, scope)


def read_pubspec(manifest: Manifest) -> Iterator[Dependency]:
    """Dart's pubspec.yaml. An override only changes the version of something else."""
    document = yaml(manifest.text)
    for section, scope in _PUBSPEC_SECTIONS.items():
        for name, entry in table(document, section).items():
            yield manifest.declares(name, "local" if at(entry, "path") else scope)
