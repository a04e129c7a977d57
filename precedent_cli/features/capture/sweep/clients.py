"""Asks a small model one question through the user's own client, with its tools, hooks and history turned off."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import IO, Any

from precedent_cli.core import text
from precedent_cli.core.errors import UserError
from precedent_cli.features.capture.sweep import MARKER, secrets
from precedent_cli.features.capture.sweep.prompt import SCHEMA
from precedent_cli.hosts.codex.settings import CodexSettings

SMALL_MODELS = {"claude": "haiku", "codex": "gpt-6-luna"}
TIMEOUT_SECONDS = 180
_LONGEST_ANSWER = 1_000_000
_CLAUDE_FLAGS = [
    *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"),
    *("--no-session-persistence", "--max-turns", "3", "--max-budget-usd", "0.25", "--output-format", "json"),
    *("--system-prompt", "You extract decisions from a conversation, as the message instructs."),
]
_CODEX_FEATURES = "hooks plugins apps shell_tool view_image image_generation browser_use computer_use memories"
_CODEX_SETTINGS = "agents.enabled=false web_search=disabled notify=[] skills.include_instructions=false"


def ask(host: str, prompt: str, *, model: str | None = None, timeout: float = TIMEOUT_SECONDS) -> object:
    """The model's answer, parsed. The client runs in an empty folder, where no repository's settings reach it."""
    with tempfile.TemporaryDirectory(prefix="precedent-sweep-", ignore_cleanup_errors=True) as scratch:
        return _ASKERS[host](prompt, model, Path(scratch), timeout)


def parse_answer(reply: str) -> object:
    """The JSON object in a reply, which a model may wrap in a code fence or a sentence."""
    try:
        return json.loads(reply[reply.find("{") : reply.rfind("}") + 1])
    except (ValueError, RecursionError):
        raise UserError("the model's answer is not JSON") from None


def _ask_claude(prompt: str, model: str | None, scratch: Path, timeout: float) -> object:
    flags = [*_CLAUDE_FLAGS, "--model", model or SMALL_MODELS["claude"], "--json-schema", json.dumps(SCHEMA)]
    reply = parse_answer(_run("claude", flags, prompt, scratch, timeout))
    return reply.get("structured_output") if isinstance(reply, dict) else None


def _ask_codex(prompt: str, model: str | None, scratch: Path, timeout: float) -> object:
    config = _codex_config()
    schema = scratch / "schema.json"
    schema.write_text(json.dumps(SCHEMA), encoding="utf-8")
    # Codex has no one switch for MCP servers: each is turned off by name.
    servers = ",".join(f"{json.dumps(name)}={{enabled=false}}" for name in config.get("mcp_servers", ()))
    flags = []
    for setting in [*_CODEX_SETTINGS.split(), f"mcp_servers={{{servers}}}"]:
        flags += ["-c", setting]
    flags += ["exec", "--ephemeral", "--skip-git-repo-check", "-s", "read-only", "--output-schema", str(schema)]
    for feature in _CODEX_FEATURES.split():
        flags += ["--disable", feature]
    if model or config.get("model_provider", "openai") == "openai":  # another provider has other models
        flags += ["--model", model or SMALL_MODELS["codex"]]
    return parse_answer(_run("codex", [*flags, "-"], prompt, scratch, timeout))


_ASKERS = {"claude": _ask_claude, "codex": _ask_codex}


def _codex_config() -> dict[str, Any]:
    path = CodexSettings().folder / "config.toml"
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (OSError, ValueError) as error:
        raise UserError(f"cannot read {path}: {error}") from None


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
    """Claude Code explains itself in its JSON; Codex does on the last line of stderr."""
    try:
        reply = json.loads(out)
        said = str(reply.get("result") or reply["subtype"])
    except (ValueError, AttributeError, KeyError):
        said = (err.strip() or out.strip()).rpartition("\n")[2]
    return text.quote(secrets.mask(said[:1000]), 200)
