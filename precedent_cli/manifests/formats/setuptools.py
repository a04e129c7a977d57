"""setuptools' own files."""

import ast
import configparser
import warnings
from collections.abc import Iterator

from precedent_cli.manifests.formats.base import BrokenManifest, Dependency, Manifest, Scope
from precedent_cli.manifests.specifiers import python_package

_ARGUMENTS: dict[str | None, Scope] = {
    "install_requires": "runtime",
    "extras_require": "optional",
    "tests_require": "development",
}


def read_setup_cfg(manifest: Manifest) -> Iterator[Dependency]:
    """setuptools' setup.cfg."""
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
            yield manifest.declares(python_package(line.strip("\"'")), scope)


def read_setup_py(manifest: Manifest) -> Iterator[Dependency]:
    """setup.py, as far as its lists are written out. It is parsed, never run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(manifest.text)))
    except (SyntaxError, ValueError, MemoryError) as error:
        raise BrokenManifest(f"it is not valid Python: {error}") from None
    variables = {}
    for node in nodes:
        if isinstance(node, ast.Assign):
            for target in node.targets:
                if isinstance(target, ast.Name):
                    variables[target.id] = node.value
    for argument, scope in _ARGUMENTS.items():
        unread = dict(variables)
        for node in nodes:
            if isinstance(node, ast.keyword) and node.arg == argument:
                for specifier in _literals(node.value, unread):
                    yield manifest.declares(python_package(specifier), scope)


def _literals(node: ast.expr, unread: dict[str, ast.expr]) -> Iterator[str]:
    parts: list[ast.expr] = []
    match node:
        case ast.Constant(value=str(text)):
            yield from text.split("\n")
        case ast.Name(id=name) if name in unread:
            parts = [unread.pop(name)]
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items) | ast.Dict(values=items):
            parts = items
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            parts = [left, right]
        case ast.Starred(value=value):
            parts = [value]
    for part in parts:
        yield from _literals(part, unread)
