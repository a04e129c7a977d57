"""How a host is told to start precedent, in the shell that runs its hooks."""

import os
import re
import shlex
import shutil
import sys

from precedent_cli.system import fixed_path, installation

POWERSHELL = "powershell"
_NEEDS_NO_QUOTES = re.compile(r"[A-Za-z0-9_.:/-]+")
IN_SILENCE = " 2>/dev/null || true"
_CANNOT_START = '{"systemMessage": "precedent could not start. Run precedent doctor, or remove its hooks."}'


def start_words() -> list[str]:
    """On Windows, hosts differ in their shell, and only a real program can be started from all of them."""
    if os.name == "nt":
        return installation.command()
    return [installation.launcher()]


def start_line(shell: str = "sh") -> str:
    if os.name == "nt":
        return windows_line(start_words(), powershell=shell == POWERSHELL)
    return shlex.join(start_words())


def windows_line(words: list[str], *, powershell: bool) -> str:
    """A line with no quotes suits every shell. With them, PowerShell differs from cmd and Git Bash."""
    words = [word.replace("\\", "/") for word in words]
    if all(_NEEDS_NO_QUOTES.fullmatch(word) for word in words):
        return " ".join(words)
    if powershell:
        return "& " + " ".join(map(fixed_path.powershell_word, words))
    return " ".join(f'"{word}"' for word in words)


def failing_safe(line: str, event: str, shell: str) -> str:
    """A hook's command that exits with 0 even when precedent is gone or half written.

    Copilot refuses the tool call when a hook fails, and the others do on exit code 2. The user hears of it once a
    session.
    """
    if shell == POWERSHELL:
        return f"{line} ; exit 0"
    if event == "session-start":
        return f"{line} || echo {shlex.quote(_CANNOT_START)}"
    return line + IN_SILENCE


def team_line(words: str, *, any_shell: bool) -> str:
    """A hook's command for a repository. It holds no one's path, and is silent where precedent is missing.

    It has no variable or double quote, which some hosts would expand or mangle.
    """
    line = f"(~/{fixed_path.IN_HOME} {words} || precedent {words}){IN_SILENCE}"
    if not any_shell:
        return line
    # PowerShell cannot read that line, but git runs an alias in sh on every system. It exports GIT_DIR to one.
    return f"git -c 'alias.precedent-hook=!unset GIT_DIR; {line}' precedent-hook"


def of_the_account() -> str:
    """The login shell in the system's list of users, or "" where this user is not in one."""
    if sys.platform == "win32":
        return ""
    import pwd

    try:
        return pwd.getpwuid(os.getuid()).pw_shell
    except KeyError:
        return ""


def git_bash() -> str | None:
    """The bash of Git for Windows. The one on PATH may be WSL's, which is another machine."""
    if named := os.environ.get("CLAUDE_CODE_GIT_BASH_PATH"):
        return named
    folder = os.path.dirname(shutil.which("git") or "")
    for steps_up in ("..", "../.."):
        bash = os.path.normpath(os.path.join(folder, steps_up, "bin", "bash.exe"))
        if folder and os.path.isfile(bash):
            return bash
    return None


def in_shell(line: str, shell: str) -> list[str]:
    """The words that run a hook's command line as its host does."""
    if shell == POWERSHELL:
        return [shutil.which("pwsh") or POWERSHELL, "-NoProfile", "-NonInteractive", "-Command", line]
    return [shell, "-c", line]
