"""How this program is started again: by an agent, or by itself in the background."""

import os
import sys
from collections.abc import Mapping

from precedent_cli.core.text import shell_word
from precedent_cli.system import fixed_path, installation


def cli_path() -> str:
    """What an agent types to run the CLI. Hosts do not put a plugin on the PATH, so it is a full path."""
    in_powershell = sys.platform == "win32" and "MSYSTEM" not in os.environ
    if fixed_path.exists():  # allow rules match no other
        return fixed_path.in_powershell() if in_powershell else fixed_path.in_sh()
    path = os.path.abspath(sys.argv[0]).replace(os.sep, "/")
    if os.path.basename(path) not in ("precedent", "precedent.exe"):  # not a wheel's own entry point
        path = installation.launcher()
        if in_powershell:
            path += ".ps1"
    if in_powershell:
        return fixed_path.powershell_command(path)
    return shell_word(path)


def detach(words: list[str], environment: Mapping[str, str] | None = None) -> None:
    """Runs `precedent WORDS` so that it outlives this process and holds none of its pipes."""
    start_detached([*installation.command(), *words], environment)


def start_detached(command: list[str], environment: Mapping[str, str] | None = None) -> None:
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **(environment or {})},
        start_new_session=True,
        creationflags=flags,
    )
