"""Python's project files and environments."""

from collections.abc import Iterator

from precedent_cli.manifests.formats import requirements
from precedent_cli.manifests.formats.base import Dependency, Manifest, Scope
from precedent_cli.manifests.formats.documents import at, strings, table, toml, word, yaml
from precedent_cli.manifests.specifiers import plain_name, python_package

# In a Pipfile, any other table is a category of packages that the project named itself.
_PIPFILE_SETTINGS = ("source", "requires", "scripts", "pipenv", "pipfile")
# These make the environment itself.
_ENVIRONMENT = ("python", "pip")


def read_pyproject(manifest: Manifest) -> Iterator[Dependency]:
    """PEP 621, dependency groups, and the tables of Poetry, PDM, uv, Hatch, Flit, pixi and setuptools."""
    document = toml(manifest.text)
    itself = plain_name(word(document, "project", "name"))
    local = set()
    for name, source in table(document, "tool", "uv", "sources").items():
        if at(source, "workspace") or at(source, "path"):
            local.add(plain_name(name))
    for specifiers, scope in _lists(document):
        for name in map(python_package, specifiers):
            if plain_name(name) != itself:  # an extra may gather the project's other extras
                yield manifest.declares(name, "local" if plain_name(name) in local else scope)
    yield from _poetry(manifest, at(document, "tool", "poetry"))
    yield from _pixi(manifest, at(document, "tool", "pixi"))
    dynamic = at(document, "tool", "setuptools", "dynamic", "dependencies")
    single_file = word(dynamic, "file")
    files = [single_file] if single_file else strings(dynamic, "file")
    for file in files:
        if included := manifest.beside(file):
            yield from requirements.read(included)


def _lists(document: object) -> Iterator[tuple[list[str], Scope]]:
    yield strings(document, "project", "dependencies"), "runtime"
    yield strings(document, "tool", "flit", "metadata", "requires"), "runtime"
    for extra in table(document, "project", "optional-dependencies").values():
        yield strings(extra), "optional"
    for groups in table(document, "dependency-groups"), table(document, "tool", "pdm", "dev-dependencies"):
        for group in groups.values():
            yield strings(group), "development"
    yield strings(document, "tool", "uv", "dev-dependencies"), "development"
    yield strings(document, "tool", "rye", "dev-dependencies"), "development"
    for environment in table(document, "tool", "hatch", "envs").values():
        yield strings(environment, "dependencies") + strings(environment, "extra-dependencies"), "development"


def _poetry(manifest: Manifest, poetry: object) -> Iterator[Dependency]:
    tables: list[tuple[dict[str, object], Scope]] = [
        (table(poetry, "dependencies"), "runtime"),
        (table(poetry, "dev-dependencies"), "development"),
    ]
    for name, group in table(poetry, "group").items():
        tables.append((table(group, "dependencies"), "runtime" if name == "main" else "development"))
    for entries, scope in tables:
        for name, entry in entries.items():
            if name.lower() != "python":
                usual: Scope = "optional" if at(entry, "optional") else scope
                yield manifest.declares(name, "local" if at(entry, "path") else usual)


def read_pixi(manifest: Manifest) -> Iterator[Dependency]:
    """pixi.toml, and the same tables under `tool.pixi` in a pyproject.toml."""
    return _pixi(manifest, toml(manifest.text))


def _pixi(manifest: Manifest, pixi: object) -> Iterator[Dependency]:
    yield from _in_section(manifest, pixi, "runtime")
    for feature in table(pixi, "feature").values():
        yield from _in_section(manifest, feature, "optional")


def _in_section(manifest: Manifest, section: object, scope: Scope) -> Iterator[Dependency]:
    for part in [section, *table(section, "target").values()]:
        entries = table(part, "dependencies") | table(part, "pypi-dependencies")
        for name, entry in entries.items():
            if name.lower() not in _ENVIRONMENT:
                yield manifest.declares(name, "local" if at(entry, "path") else scope)


def read_pipfile(manifest: Manifest) -> Iterator[Dependency]:
    """Pipenv's Pipfile."""
    document = toml(manifest.text)
    for category in map(str.lower, document):
        if category not in _PIPFILE_SETTINGS:
            scope: Scope = "runtime" if category == "packages" else "development"
            for name, entry in table(document, category).items():
                yield manifest.declares(python_package(name), "local" if at(entry, "path") else scope)


def read_conda(manifest: Manifest) -> Iterator[Dependency]:
    """A conda environment file, with the packages that it hands to pip."""
    listed = at(yaml(manifest.text), "dependencies")
    for entry in listed if isinstance(listed, list) else []:
        if isinstance(entry, str):
            specifiers = [entry.rpartition("::")[2].partition(" ")[0]]  # `channel::name 1.2`
        else:
            specifiers = strings(entry, "pip")
        for name in map(python_package, specifiers):
            if name.lower() not in _ENVIRONMENT:
                yield manifest.declares(name)
