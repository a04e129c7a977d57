"""Where this copy's skills, hooks and launchers are: in a clone or plugin, inside a wheel, or in an ACR tree."""

import os
import sys

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
SCRIPTS = ("adapters", "claude", "skills", "precedent", "scripts")  # in parts, since ACR rewrites the whole path
FROM_ACR = os.path.basename(PACKAGE).startswith("acr__")


def adapters() -> str:
    """The adapters folder. An ACR tree has none."""
    in_wheel = os.path.join(PACKAGE, "adapters")
    if os.path.isdir(in_wheel):
        return in_wheel
    return os.path.join(os.path.dirname(PACKAGE), "adapters")


def scripts_folder() -> str:
    if FROM_ACR:
        return os.path.join(PACKAGE.removesuffix("-cli"), "scripts")
    return os.path.join(adapters(), "claude", "skills", "precedent", "scripts")


def launcher() -> str:
    """The sh launcher, with the slashes that Git Bash wants on Windows."""
    return os.path.join(scripts_folder(), "precedent").replace(os.sep, "/")


def command() -> list[str]:
    """The words that start this copy again. `python -m` cannot find a package that the launcher loaded."""
    return [sys.executable, "-I", "-X", "utf8", os.path.join(scripts_folder(), "precedent.py")]
