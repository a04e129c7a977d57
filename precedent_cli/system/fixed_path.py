"""One path to precedent that outlives upgrades, for a host's allow rules and a repository's hooks to name.

It is a two-line script that starts the current launcher. It lies outside every folder that a sandbox may write, and
ignores XDG_STATE_HOME, because a repository's hooks must find it with no variable.
"""

import os
import sys

from precedent_cli.core.text import shell_word
from precedent_cli.system import files, installation

IN_HOME = ".local/state/precedent/bin/precedent"
VARIABLE = "PRECEDENT_FIXED_PATH"  # set for a command that was started through it


def location() -> str:
    return os.path.join(os.path.expanduser("~"), IN_HOME).replace(os.sep, "/")


def exists() -> bool:
    return os.path.exists(location())


def sh_words() -> list[str]:
    """Codex matches no rule to a program whose name is in quotes, so such a path becomes an argument."""
    if shell_word(location()) == location():
        return [location()]
    return ["/bin/sh", location()]


def in_sh() -> str:
    return " ".join(map(shell_word, sh_words()))


def in_powershell() -> str:
    return powershell_command(f"{location()}.ps1")


def powershell_word(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def powershell_command(path: str) -> str:
    """To PowerShell a quoted path is only text, unless `&` comes before it."""
    if shell_word(path) == path:
        return path
    return f"& {powershell_word(path)}"


def _scripts() -> dict[str, str]:
    launcher = installation.launcher()
    scripts = {location(): f'#!/bin/sh\n{VARIABLE}=1 exec {shell_word(launcher)} "$@"\n'}
    if sys.platform == "win32":
        scripts[f"{location()}.ps1"] = powershell_script(f"{launcher}.ps1")
    return scripts


def powershell_script(launcher: str) -> str:
    """It starts with a byte order mark, without which Windows PowerShell misreads a path that is not ASCII."""
    start = f"& {powershell_word(launcher)} @args"
    return (
        f"\ufeff$env:{VARIABLE} = '1'\n"
        f"try {{ if ($MyInvocation.ExpectingInput) {{ $input | {start} }} else {{ {start} }} }}\n"
        f"finally {{ $env:{VARIABLE} = $null }}\n"
        "exit $LASTEXITCODE\n"
    )


def point_here() -> bool:
    """Makes it start this copy of precedent, and says whether that changed anything."""
    changed = False
    for path, text in _scripts().items():
        if _saved(path) != text.encode():
            files.make_private_folder(os.path.dirname(path))
            files.replace(path, text.encode(), mode=0o700)
            changed = True
    return changed


def _saved(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return b""


def remove() -> None:
    for path in _scripts():
        files.remove(path)
