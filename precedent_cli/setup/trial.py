"""Runs hooks as their host would, in a throwaway repository with a store of its own."""

import json
import os
import subprocess
import tempfile
import uuid
from pathlib import Path

from precedent_cli.core.text import line
from precedent_cli.hosts import shell

SECONDS = 20


def why_hooks_fail(commands: list[str], shell_name: str, plugin_root: Path | None = None) -> str:
    """Runs the hooks, and says why they fail.

    Nothing if each one exits with 0, and the session's first speaks, as it always does in a repository.
    """
    with tempfile.TemporaryDirectory(prefix="precedent-doctor-", ignore_cleanup_errors=True) as folder:
        Path(folder, ".git").mkdir()
        Path(folder, ".git", "HEAD").write_text("ref: refs/heads/main\n")
        payload = {"session_id": f"doctor-{uuid.uuid4().hex}", "cwd": folder, "source": "startup"}
        environment = os.environ | {
            "PRECEDENT_HOME": os.path.join(folder, "store"),
            "XDG_STATE_HOME": os.path.join(folder, "state"),  # or the trial would use up what is said only once
            "CLAUDE_PLUGIN_ROOT": str(plugin_root or ""),
        }
        for command in commands:
            words = shell.in_shell(command.removesuffix(shell.IN_SILENCE), shell_name)
            if cause := _why_it_fails(words, payload, environment, must_speak="hook session-start" in command):
                return cause
    return ""


def _why_it_fails(words: list[str], payload: dict[str, str], environment: dict[str, str], *, must_speak: bool) -> str:
    try:
        done = subprocess.run(
            words,
            input=json.dumps(payload),
            cwd=payload["cwd"],
            env=environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"it gave no answer in {SECONDS} seconds"
    except OSError as error:
        return f"its shell, {words[0]}, does not start: {error.strerror}"
    if done.returncode:
        return f"it exited with {done.returncode} in {os.path.basename(words[0])}: {line(done.stderr)}"
    if must_speak and not _context(done.stdout):
        return f"it gave the model nothing: {line(done.stderr or done.stdout or 'no output')}"
    return ""


def _context(output: str) -> object:
    """What an answer gives the model, in any host's dialect."""
    try:
        answer = json.loads(output)
        inner = answer.get("hookSpecificOutput", answer)
        return inner.get("additionalContext") or inner.get("additional_context")
    except (AttributeError, ValueError):
        return None
