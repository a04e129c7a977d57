"""What the tests of installing and launching share."""

import json
import os
import shlex
import subprocess

import pytest

from tests.world import ROOT

BRIEF = "== precedent from comparable projects =="
SKILLS = sorted(path.parent.name for path in ROOT.glob("adapters/claude/skills/*/SKILL.md"))
SCRIPTS = "adapters/claude/skills/precedent/scripts"
PROMPT = "Switch the downloads to aiohttp."
RECORD = "record --title Webhooks --topic ingest --chose webhook --rationale 'it is faster'"
# Each real client's name for `install`, and the words before the prompt in a session with no terminal.
SESSIONS = {
    "claude": ("claude-code", "-p"),
    "codex": ("codex", "exec", "--dangerously-bypass-hook-trust"),
    "copilot": ("copilot", "-p"),
    "gemini": ("gemini", "-p"),
    "opencode": ("opencode", "run"),
    "opencode2": ("opencode", "run", "--standalone"),  # or it leaves a service running
}
in_either_home = pytest.mark.parametrize("world", ["plain", "a machine"], indirect=True)
needs_sh = pytest.mark.skipif(os.name == "nt", reason="it runs POSIX shell scripts directly")


def start(world, where, *command, stdin="", env=None):
    """Runs a program as a user would: the checkout is not on Python's path."""
    environment = {name: value for name, value in (world.env | {"PYTHONPATH": None} | (env or {})).items() if value}
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=where, env=environment, input=stdin, capture_output=True, encoding="utf-8")


def fixed_path(world):
    """What an agent types once there are allow rules."""
    path = (world.home / ".local/state/precedent/bin/precedent").as_posix()
    return f"/bin/sh {shlex.quote(path)}" if " " in path else path


def session_start(where, session="s1"):
    return json.dumps(
        {"session_id": session, "cwd": str(where), "hook_event_name": "SessionStart", "source": "startup"}
    )


def context_of(done):
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]


def commands_of(settings, event):
    return [hook["command"] for entry in settings["hooks"][event] for hook in entry.get("hooks", [entry])]


def snapshot(folder):
    """Every file's bytes and every link's target."""
    paths = [path for path in folder.rglob("*") if path.is_symlink() or path.is_file()]
    return {path: path.readlink() if path.is_symlink() else path.read_bytes() for path in paths}
