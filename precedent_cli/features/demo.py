"""The main loop, played by the real commands on throwaway repositories and a throwaway store."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Result
from precedent_cli.system import installation

_BOTS = ("bot-alpha", "bot-beta", "bot-gamma")
_TAG = "tag --add bot,telegram,python"
_POSTGRES = (
    "record --title 'Postgres for bot state' --topic persistence --chose postgres --rejected sqlite "
    "--scope architecture --rationale 'SQLite locks up once webhook handlers run concurrently'"
)
_WEBHOOK = (
    "record --title 'webhook, not polling' --topic ingest --chose webhook --rejected polling "
    "--scope architecture --rationale 'polling ran into the rate limit'"
)
_MONGO = "record --title 'Mongo for the catalogue' --topic persistence --chose mongo --rationale 'quick to start'"
_SETTING_UP = [
    *((bot, command) for bot in _BOTS for command in (_TAG, _POSTGRES)),
    ("gym-bot", _TAG),
    ("gym-bot", _WEBHOOK),
    ("shop", "tag --add web,typescript"),
    ("shop", _MONGO),
]
# what it shows, project, command, and words that its answer must hold
_STEPS = [
    ("A new bot opens with what its kin settled", "gym-bot", "brief", "[3x: bot-alpha,bot-beta,bot-gamma]"),
    ("A rejected option brings its reason", "gym-bot", "check --topic persistence --chose SQLite", "CONFLICT"),
    (
        "The reason does not hold here, so the exception is recorded",
        "gym-bot",
        "diverge --topic persistence --chose sqlite --because 'one user and one writer'",
        "as an exception",
    ),
    ("It is not raised again", "gym-bot", "check --topic persistence --chose sqlite", "ACKNOWLEDGED"),
    (
        "A choice turns out to be a mistake everywhere",
        "shop",
        "regret --topic persistence --chose mongo --because 'schema drift cost us a month' --instead postgres",
        "REGRET",
    ),
    ("Every project hears of it", "bot-alpha", "check --chose MongoDB", "you now prefer: postgres"),
]


def play() -> list[Result]:
    with tempfile.TemporaryDirectory(prefix="precedent-tour-") as scratch:
        for project, command in _SETTING_UP:
            _run(Path(scratch), project, command)
        steps = []
        for about, project, command, expected in _STEPS:
            output = _run(Path(scratch), project, command)
            step = {"about": about, "project": project, "command": f"precedent {command}", "output": output}
            steps.append({**step, "ok": expected in output})
        return steps


def _run(scratch: Path, project: str, command: str) -> str:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {name: str(scratch / name) for name in ("PRECEDENT_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME")}
    folder = scratch / project
    commands = [[*installation.command(), *shlex.split(command)]]
    if not folder.exists():
        folder.mkdir()
        remote = f"https://example.invalid/me/{project}.git"
        commands[:0] = [["git", "init", "-q"], ["git", "remote", "add", "origin", remote]]
    for words in commands:
        done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise UserError(f"`{shlex.join(words)}` failed: {done.stderr.strip()}", fix="run `doctor`")
    return done.stdout.rstrip()
