"""The main loop, played by the real commands on throwaway repositories and a throwaway store."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple, TypedDict

from precedent_cli.core.errors import UserError
from precedent_cli.system import installation


class Scene(NamedTuple):
    about: str
    project: str
    command: str
    expected: str  # words that the answer must hold


class Step(TypedDict):
    """A scene that was played."""

    about: str
    project: str
    command: str
    output: str
    ok: bool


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
_SCENES = [
    Scene(
        "A new bot opens with what similar projects settled", "gym-bot", "brief", "[3x: bot-alpha,bot-beta,bot-gamma]"
    ),
    Scene("A rejected option brings its reason", "gym-bot", "check --topic persistence --chose SQLite", "CONFLICT"),
    Scene(
        "The reason does not hold here, so the exception is recorded",
        "gym-bot",
        "diverge --topic persistence --chose sqlite --because 'one user and one writer'",
        "as an exception",
    ),
    Scene("It is not raised again", "gym-bot", "check --topic persistence --chose sqlite", "ACKNOWLEDGED"),
    Scene(
        "A choice turns out to be a mistake everywhere",
        "shop",
        "regret --topic persistence --chose mongo --because 'schema drift cost us a month' --instead postgres",
        "REGRET",
    ),
    Scene("Every project hears of it", "bot-alpha", "check --chose MongoDB", "you now prefer: postgres"),
]


def play() -> list[Step]:
    with tempfile.TemporaryDirectory(prefix="precedent-demo-") as scratch:
        for project, command in _SETTING_UP:
            _run(Path(scratch), project, command)
        steps: list[Step] = []
        for scene in _SCENES:
            output = _run(Path(scratch), scene.project, scene.command)
            steps.append(
                {
                    "about": scene.about,
                    "project": scene.project,
                    "command": f"precedent {scene.command}",
                    "output": output,
                    "ok": scene.expected in output,
                }
            )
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
