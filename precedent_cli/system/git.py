"""Runs git to read a repository, which may be a stranger's.

A repository's own settings can name programs to run and hosts to call. Every call here switches those off, never
prompts, and has a time limit. `sync` talks to a remote, so it has a runner of its own.
"""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Collection, Generator
from typing import IO, TYPE_CHECKING

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line, shell_word

if TYPE_CHECKING:
    import subprocess


DEFAULT_SECONDS = 60.0

_SETTINGS = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "log.showSignature": "false",
    "gc.auto": "0",
    "maintenance.auto": "false",
    # These give the output one shape, whatever the user prefers to read.
    "core.quotePath": "false",
    "color.ui": "never",
    "diff.noprefix": "false",
    "diff.mnemonicPrefix": "false",
    "diff.relative": "false",
    "diff.submodule": "short",
    "i18n.logOutputEncoding": "utf-8",
}
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "",  # stops a partial clone's fetch in a git that is too old for the next variable
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
# Inside one of git's own hooks these are set, and would overrule the folder that is asked about.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX")

_PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color")
_SAFE_FLAGS = {
    "log": _PLAIN_DIFF,
    "show": _PLAIN_DIFF,
    "diff-tree": _PLAIN_DIFF,
    "diff": (*_PLAIN_DIFF, "--ignore-submodules=dirty"),
    "diff-index": (*_PLAIN_DIFF, "--ignore-submodules=dirty"),
    "diff-files": (*_PLAIN_DIFF, "--ignore-submodules=dirty"),
    "status": ("--ignore-submodules=dirty",),
    "blame": ("--no-textconv",),
    "grep": ("--no-textconv", "--no-color"),
}
# These pass the files of the work tree through the repository's filters, as does `ls-files --modified`.
_FILTERING_COMMANDS = ("diff", "diff-index", "diff-files", "status", "blame", "hash-object", "archive")


class GitError(UserError):
    """Git is missing, or could not answer."""


class GitTimeout(GitError, TimeoutError):
    """Git was stopped at its time limit."""

    def __init__(self, command: str, seconds: float) -> None:
        super().__init__(f"`git {command}` took more than {seconds:g} seconds", fix="try again")


class NotFetched(GitError):
    """A partial clone lacks what was asked for. Nothing here fetches it."""

    def __init__(self) -> None:
        super().__init__(
            "this is a partial clone, which has not fetched the files' earlier versions",
            fix="clone it without --filter",
        )


def run(
    folder: str, *words: str, stdin: bytes = b"", seconds: float = DEFAULT_SECONDS, exit_codes: Collection[int] = (0,)
) -> bytes:
    """The output of `git WORDS` in `folder`. Raises GitError unless git ends with one of `exit_codes`.

    The first word is the command. Put `--` or `--end-of-options` before any word that a user or a repository gave.
    """
    import subprocess

    with _start(folder, words, seconds) as git:
        try:
            output, errors = git.communicate(stdin, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise GitTimeout(words[0], seconds) from None
        finally:
            git.kill()
    if git.returncode not in exit_codes:
        raise _failure(folder, words[0], errors)
    return output


def answer(folder: str, *words: str, seconds: float = 2) -> str:
    """The output as text, or "" where git fails. For a question that the caller can do without."""
    try:
        return os.fsdecode(run(folder, *words, seconds=seconds))
    except GitError:
        return ""


def stream(
    folder: str, *words: str, stdin: bytes = b"", seconds: float = DEFAULT_SECONDS, separator: bytes = b"\n"
) -> Generator[bytes, None, None]:
    """As `run`, but yields the output piece by piece, split at the one byte `separator`, which is left out.

    A failure is raised after the last whole piece. Closing the generator early stops git.
    """
    import tempfile
    import threading

    # With its input and its errors in files, git never waits on a pipe that nobody tends.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(stdin)
        given.seek(0)
        with _start(folder, words, seconds, given, errors) as git:
            assert git.stdout
            timer = threading.Timer(seconds, git.kill)
            timer.daemon = True
            deadline = time.monotonic() + seconds
            timer.start()
            try:
                unfinished = yield from _split(git.stdout, separator)
                git.wait()
            finally:
                timer.cancel()
                git.kill()
        if git.returncode and time.monotonic() >= deadline:
            raise GitTimeout(words[0], seconds)
        if git.returncode:
            errors.seek(0)
            raise _failure(folder, words[0], errors.read())
    if unfinished:
        yield unfinished


def _split(pipe: IO[bytes], separator: bytes) -> Generator[bytes, None, bytes]:
    """Yields each piece that ends in `separator`, and returns what follows the last."""
    unfinished: list[bytes] = []
    while block := os.read(pipe.fileno(), 1 << 16):
        *ends, rest = block.split(separator)
        for end in ends:
            yield b"".join([*unfinished, end])
            unfinished = []
        unfinished.append(rest)
    return b"".join(unfinished)


def _start(
    folder: str, words: tuple[str, ...], seconds: float, stdin: IO[bytes] | None = None, stderr: IO[bytes] | None = None
) -> subprocess.Popen[bytes]:
    import subprocess

    command, *arguments = words
    settings = dict(_SETTINGS)
    lists_modified_files = command == "ls-files" and ("-m" in arguments or "--modified" in arguments)
    if command in _FILTERING_COMMANDS or lists_modified_files:
        settings |= _filters_switched_off(folder, seconds)
    options = ["--no-pager"]
    for name, value in settings.items():
        options += ["-c", f"{name}={value}"]
    if sys.platform == "win32":  # or a git.exe in the working directory would be the one to run
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    try:
        return subprocess.Popen(
            ["git", *options, command, *_SAFE_FLAGS.get(command, ()), *arguments],
            cwd=folder,
            env=_environment(folder),
            stdin=stdin or subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr or subprocess.PIPE,
        )
    except OSError as error:
        if isinstance(error, FileNotFoundError) and os.path.isdir(folder):
            raise GitError("git is needed to read this repository", fix="install it") from None
        raise GitError(f"git cannot be started in {folder}: {error.strerror}") from None


def _filters_switched_off(folder: str, seconds: float) -> dict[str, str]:
    """Settings that empty each filter the repository defines. The user's own, such as Git LFS, stay."""
    query = ("config", "--show-scope", "--name-only", "-z", "--get-regexp", r"^filter\.")
    fields = os.fsdecode(run(folder, *query, seconds=seconds, exit_codes=(0, 1))).split("\0")
    settings = {}
    for scope, name in zip(fields[::2], fields[1::2], strict=False):
        if scope not in ("local", "worktree"):
            continue
        if "=" in name:  # `-c` would cut the name there
            raise GitError(f"this repository defines a filter that cannot be switched off: {line(name)}")
        settings[name] = ""
        settings[name.rpartition(".")[0] + ".required"] = "false"
    return settings


def _environment(folder: str) -> dict[str, str]:
    environment = {**os.environ, **_ENVIRONMENT}
    for name in _REPOSITORY_VARIABLES:
        environment.pop(name, None)
    # A pre-commit hook starts at the top of its work tree, and this names the index of the commit being made.
    if "GIT_INDEX_FILE" in environment:
        is_in_that_tree = os.path.join(os.path.realpath(folder), "").startswith(os.path.join(os.getcwd(), ""))
        if not is_in_that_tree:
            del environment["GIT_INDEX_FILE"]
    return environment


def _failure(folder: str, command: str, errors: bytes) -> GitError:
    said = errors.decode(errors="replace")
    if "safe.directory" in said:
        top = re.search(r"repository (?:at |\()'(.*)'", said)
        trust = f"git config --global --add safe.directory {shell_word(top[1] if top else folder)}"
        return GitError("git refuses this checkout, as another user owns it", fix=f"if you trust it, run `{trust}`")
    lacks_an_object = re.search(r"promisor remote|lazy fetching|bad (?:tree|file|object)|unable to read", said)
    if lacks_an_object and command != "config" and answer(folder, "config", "--get-regexp", r"^remote\..*\.promisor$"):
        return NotFetched()
    return GitError(f"git cannot read this repository: {line(said)}", fix=f"see that `git {command}` works there")
