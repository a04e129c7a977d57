"""Runs a session-start hook as its host would, in a throwaway repository with a store of its own."""

import json
import os
import subprocess
import tempfile
import uuid
from pathlib import Path

from precedent_cli.core.text import line
from precedent_cli.hosts import shell

SECONDS = 20


def why_hook_fails(command: str, *, plugin_root: Path | None = None, powershell: bool = False) -> str:
    """Nothing if the hook would have spoken to the model, as it always does in a repository."""
    with tempfile.TemporaryDirectory(prefix="precedent-doctor-", ignore_cleanup_errors=True) as folder:
        Path(folder, ".git").mkdir()
        Path(folder, ".git", "HEAD").write_text("ref: refs/heads/main\n")
        payload = {"session_id": f"doctor-{uuid.uuid4().hex}", "hook_event_name": "SessionStart", "source": "startup"}
        environment = {"PRECEDENT_HOME": os.path.join(folder, "store"), "CLAUDE_PLUGIN_ROOT": str(plugin_root or "")}
        try:
            done = subprocess.run(
                shell.in_shell(command, powershell=powershell),
                input=json.dumps(payload | {"cwd": folder}),
                cwd=folder,
                env=os.environ | environment,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=SECONDS,
            )
        except subprocess.TimeoutExpired:
            return f"it gave no answer in {SECONDS} seconds"
    if done.returncode:
        return f"it exited with {done.returncode}: {line(done.stderr)}"
    return (
        "" if _context(done.stdout) else f"it gave the model nothing: {line(done.stderr or done.stdout or 'no output')}"
    )


def _context(output: str) -> object:
    try:
        reply = json.loads(output)
        return reply.get("additional_context") or reply["hookSpecificOutput"]["additionalContext"]
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
