"""Keeps a computed value in a file, for as long as its inputs and the code that computed it stay the same.

Values and inputs are plain data: dicts, lists, tuples, text, numbers and None. A file that is missing, damaged or
cannot be written only costs time. One that may hold stored words belongs in `locations.derived_folder`, which `purge`
empties, and is saved while a view is open, so that no purge comes between.
"""

from __future__ import annotations

import functools
import marshal
import os
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from precedent_cli import __version__
from precedent_cli.system import files, installation

Value = TypeVar("Value")

_INSTALLATION = (__version__, sys.hexversion, installation.PACKAGE)

# A value that is built from a cached one rests on that one's code too, which this process has not loaded.
_code_behind_loaded_values: set[str] = set()


def load_or_build(path: str, inputs: object, build: Callable[[], Value]) -> Value:
    """The value kept at `path` for these inputs. Failing that, what `build` returns, which is then kept."""
    value: Value | None = load(path, inputs)
    if value is None:
        value = build()
        save(path, inputs, value)
    return value


def load(path: str, inputs: object) -> Any:
    """The value that was saved with equal inputs by the code now installed, or None."""
    try:
        with open(path, "rb") as file:
            saved_by, code, saved_inputs, value = marshal.loads(file.read())
        if saved_by != _INSTALLATION or saved_inputs != inputs:
            return None
        for code_file, signature in code.items():
            if _code_signature(code_file) != signature:
                return None
    except (OSError, EOFError, ValueError, TypeError, AttributeError):
        return None
    _code_behind_loaded_values.update(code)
    return value


def save(path: str, inputs: Any, value: Any) -> None:
    """Keeps a value for `load`, where the folder can be written."""
    code = {code_file: _code_signature(code_file) for code_file in _code_in_use()}
    folder = os.path.dirname(path)
    try:
        if not os.path.isdir(folder):
            files.make_private_folder(os.path.dirname(folder))
            files.make_private_folder(folder)
        files.replace_disposable(path, marshal.dumps((_INSTALLATION, code, inputs, value)))
    except OSError:  # a sandbox or a CI job may have nowhere to write
        pass


def file_signature(path: str) -> str:
    """Text that changes when the file or folder does, and is empty where there is none. It makes a good input."""
    try:
        stat = os.stat(path)
    except OSError:
        return ""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


@functools.cache
def _code_signature(path: str) -> str:
    """A process goes on running the code that it loaded, whatever becomes of the file."""
    return file_signature(path)


def _code_in_use() -> set[str]:
    """Our modules that are loaded, and our data files. An upgrade in place changes these, and maybe no version."""
    paths = set(_code_behind_loaded_values)
    for name, module in list(sys.modules.items()):
        if name.startswith("precedent_cli.") and module.__file__:
            paths.add(module.__file__)
    for folder, _, names in os.walk(os.path.join(installation.PACKAGE, "data")):
        for name in names:
            paths.add(os.path.join(folder, name))
    return paths


def signatures(paths: Iterable[str]) -> dict[str, str]:
    """The state of the files that a value was read from, where only computing it shows which those are."""
    return {path: file_signature(path) for path in paths}


def are_unchanged(kept: dict[str, str]) -> bool:
    return all(file_signature(path) == signature for path, signature in kept.items())
