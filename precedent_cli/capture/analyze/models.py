"""Asks the user's own model one question: through their client with its tools turned off, or through any command."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from precedent_cli.core import secrets, text
from precedent_cli.core.errors import UserError
from precedent_cli.hosts.claude_client import ClaudeClient
from precedent_cli.hosts.client import BadAnswer, Client, Finished, Question, failure, parse_answer
from precedent_cli.hosts.codex_client import CodexClient
from precedent_cli.hosts.transcripts import Origin
from precedent_cli.system import files

MARKER = "PRECEDENT_SWEEPING"
"""Set for all that a call starts. It silences our hooks there, and no further call starts under it."""

CLIENTS: dict[str, Client] = {"claude": ClaudeClient(), "codex": CodexClient()}

_LONGEST_ANSWER = 1_000_000


@dataclass(frozen=True)
class Model:
    """Either `host`, a key of `CLIENTS`, or `command`, a shell command that reads a prompt and prints the answer."""

    host: str | None = None
    command: str | None = None
    name: str | None = None  # the model to ask the client for
    is_small_enough: bool = False  # whether the client's small model will do
    seconds: float = 600
    _running: set[subprocess.Popen[bytes]] = field(default_factory=set, compare=False, repr=False)

    @property
    def recipient(self) -> str:
        """To whom a prompt goes, in words for the user."""
        if self.host:
            return text.line(CLIENTS[self.host].provider())
        return f"the command {text.quote(secrets.mask(self.command or ''), 100)}"

    def ask(self, prompt: str, schema: object, origin: Origin | None = None) -> object:
        """The answer, parsed. Threads may ask at once.

        With an `origin`, a client refuses unless the call goes to the provider of that session or project.
        """
        if os.environ.get(MARKER):
            raise UserError("a model call cannot start inside another")
        if not self.host:
            finished = self._run(self.command or "", prompt, os.environ, folder=None)
            if finished.exit_code:
                raise failure(text.line(secrets.mask(self.command or ""), 60), finished)
            return parse_answer(finished.out)
        client = CLIENTS[self.host]
        program = find_program(self.host)
        if not program:
            raise UserError(f"`{client.program}` is not on PATH")
        # In an empty folder no repository's settings reach the client.
        with tempfile.TemporaryDirectory(prefix="precedent-ask-", ignore_cleanup_errors=True) as scratch:
            run = partial(self._run_client, program, scratch)
            return client.ask(Question(prompt, schema, self.name, self.is_small_enough, origin, Path(scratch), run))

    def stop(self) -> None:
        """Ends the calls that are under way."""
        for child in list(self._running):
            _kill_with_children(child)

    def _run_client(
        self, program: str, folder: str, flags: list[str], prompt: str, environment: Mapping[str, str]
    ) -> Finished:
        return self._run([program, *flags], prompt, environment, folder)

    def _run(
        self, command: str | list[str], prompt: str, environment: Mapping[str, str], folder: str | None
    ) -> Finished:
        """The streams are files, so neither a flood nor a lingering grandchild can hold us."""
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
            stdin.write(prompt.encode(errors="replace"))
            stdin.seek(0)
            try:
                child = subprocess.Popen(
                    command,
                    shell=isinstance(command, str),
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=folder,
                    env={**environment, MARKER: "1"},
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            except OSError as error:
                raise UserError(f"cannot start `{self.host or 'the command'}`: {error.strerror}") from None
            self._running.add(child)
            try:
                return Finished(child.wait(self.seconds), _tail(stdout), _tail(stderr))
            except subprocess.TimeoutExpired:
                raise BadAnswer(f"the model gave no answer in {self.seconds:g} seconds") from None
            finally:
                _kill_with_children(child)
                child.wait()
                self._running.discard(child)


def find_program(host: str) -> str | None:
    """A host's client, if it is on the PATH. A relative hit is a file in somebody's repository."""
    program = shutil.which(CLIENTS[host].program)
    return program if program and os.path.isabs(program) else None


def _kill_with_children(child: subprocess.Popen[bytes]) -> None:
    if child.poll() is not None:
        return
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
        return
    try:
        os.killpg(child.pid, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):  # it ended just now
        pass


def _tail(stream: IO[bytes]) -> str:
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _LONGEST_ANSWER))
    return files.decode(stream.read())
