"""Optional dependencies, installed when first asked for if the environment is the launcher's own."""

import importlib
import importlib.util
import subprocess
import sys
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import shell_word
from precedent_cli.system import installation


def require(extra: str, *modules: str) -> None:
    """Makes sure that `modules`, which `extra` brings, can be imported."""
    if all(importlib.util.find_spec(module) for module in modules):
        return
    environment = Path(sys.prefix)
    if not (environment / "ready").is_file():
        pip = f"{shell_word(sys.executable)} -m pip install '.[{extra}]'"
        raise UserError(f"this needs the {extra} extra", fix=f"in a clone of precedent, run: {pip}")
    prepare = Path(installation.scripts_folder(), "prepare.py")
    if subprocess.run([sys.executable, "-I", prepare, environment.parent, extra], stdin=subprocess.DEVNULL).returncode:
        raise UserError(f"the {extra} extra could not be installed", fix="try again with a network, outside a sandbox")
    importlib.invalidate_caches()
