"""How a host is told to start precedent."""

import os
import shlex
import shutil

from precedent_cli.system import installation


def start_words() -> list[str]:
    """On Windows, hosts differ in their shell, and only a real program can be started from all of them."""
    return installation.command() if os.name == "nt" else [installation.launcher()]


def windows_line(words: list[str], *, powershell: bool) -> str:
    """Double quotes and forward slashes mean the same to cmd and Git Bash. PowerShell has rules of its own."""
    if powershell:
        return "& " + " ".join("'" + word.replace("'", "''") + "'" for word in words)
    return " ".join('"' + word.replace("\\", "/") + '"' for word in words)


def in_shell(line: str, *, powershell: bool = False) -> str | list[str]:
    """What to give `subprocess`, with no shell of its own, to run a hook's command line as its host does."""
    if os.name != "nt":
        return ["sh", "-c", line]
    if powershell:
        return ["powershell", "-NoProfile", "-Command", line]
    git = shutil.which("git")
    bash = git and shutil.which("bash", path=os.path.join(os.path.dirname(os.path.dirname(git)), "bin"))
    return [bash, "-c", line] if bash else f'cmd /S /C "{line}"'


def start_line(*, powershell: bool = False) -> str:
    """`powershell` says that on Windows the host runs its commands there."""
    return windows_line(start_words(), powershell=powershell) if os.name == "nt" else shlex.join(start_words())
