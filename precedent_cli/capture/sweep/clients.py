"""Asks a small model one question through the user's own client, with its tools, hooks and history turned off."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import IO

from precedent_cli import hosts
from precedent_cli.capture.sweep import MARKER
from precedent_cli.capture.sweep.prompt import SCHEMA
from precedent_cli.core import secrets, text
from precedent_cli.core.errors import UserError
from precedent_cli.hosts.client import Question

CLIENTS = hosts.clients()
FORMATS = {host: client.transcript_format for host, client in CLIENTS.items()}
SMALL_MODELS = {host: client.small_model for host, client in CLIENTS.items()}
TIMEOUT_SECONDS = 180
_LONGEST_ANSWER = 1_000_000


def ask(host: str, prompt: str, *, model: str | None = None, timeout: float = TIMEOUT_SECONDS) -> object:
    """The model's answer, parsed. The client runs in an empty folder, where no repository's settings reach it."""
    client = CLIENTS[host]
    with tempfile.TemporaryDirectory(prefix="precedent-sweep-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        run = partial(_run, client.program, prompt=prompt, scratch=scratch, timeout=timeout)
        return client.ask(Question(SCHEMA, model, scratch, run))


def _run(name: str, flags: list[str], prompt: str, scratch: Path, timeout: float) -> str:
    """The client's stdout. Its streams are files, so neither a flood nor a lingering grandchild can hold us."""
    program = shutil.which(name)
    if program is None or not os.path.isabs(program):  # a relative hit is a file in somebody's repository
        raise UserError(f"`{name}` is not on PATH")
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        stdin.write(prompt.encode(errors="replace"))
        stdin.seek(0)
        try:
            child = subprocess.Popen(
                [program, *flags],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=scratch,
                env=os.environ | {MARKER: "1"},
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise UserError(f"cannot start `{name}`: {error.strerror}") from None
        _wait(child, name, timeout)
        out, err = _tail(stdout), _tail(stderr)
    if child.returncode:
        raise UserError(f"`{name}` exited with {child.returncode}: {_complaint(out, err)}")
    return out


def _wait(child: subprocess.Popen[bytes], name: str, timeout: float) -> None:
    try:
        child.wait(timeout)
    except subprocess.TimeoutExpired:
        raise UserError(f"`{name}` gave no answer in {timeout:g} seconds") from None
    finally:
        if child.returncode is None:
            _kill_with_children(child.pid)
            child.wait()


def _kill_with_children(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        os.killpg(pid, signal.SIGKILL)


def _tail(stream: IO[bytes]) -> str:
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _LONGEST_ANSWER))
    return stream.read().decode(errors="replace")


def _complaint(out: str, err: str) -> str:
    """A client explains itself in its JSON, or else on the last line of stderr."""
    try:
        reply = json.loads(out)
        said = str(reply.get("result") or reply["subtype"])
    except (ValueError, AttributeError, KeyError):
        said = (err.strip() or out.strip()).rpartition("\n")[2]
    return text.quote(secrets.mask(said[:1000]), 200)
