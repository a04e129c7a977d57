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
_FOLDER = "code"  # holds all the projects
_MANIFEST = '[project]\nname = "bot"\ndependencies = ["aiogram", "{}"]\n'
_SWAP = "Replace requests with httpx\n\nWe need async calls in the handlers."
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
    *((bot, _POSTGRES) for bot in _BOTS),
    ("gym-bot", _WEBHOOK),
    ("shop", "tag --add web,typescript"),
    ("shop", _MONGO),
]
_SCENES = [
    Scene("One command finds what your repositories have settled", _FOLDER, "scan . --apply", "httpx over requests"),
    Scene("Its drafts count once you accept them", _FOLDER, "review --everywhere --accept-all", "Accepted in bot-beta"),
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
        _make_repositories(Path(scratch))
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


def _make_repositories(scratch: Path) -> None:
    """The older bots each swapped a library. The new one has only its manifest."""
    for project in (*_BOTS, "gym-bot", "shop"):
        folder = scratch / _FOLDER / project
        folder.mkdir(parents=True)
        _start(scratch, folder, ["git", "init", "-q"])
        _start(scratch, folder, ["git", "remote", "add", "origin", f"https://example.invalid/me/{project}.git"])
    for bot in _BOTS:
        _commit(scratch, bot, "Start", "pyproject.toml", _MANIFEST.format("requests"))
        _commit(scratch, bot, _SWAP, "pyproject.toml", _MANIFEST.format("httpx"))
    _commit(scratch, "gym-bot", "Start", "pyproject.toml", _MANIFEST.format("pillow"))
    _commit(scratch, "shop", "Start", "README.md", "# Shop\n")


def _commit(scratch: Path, project: str, message: str, file_name: str, text: str) -> None:
    folder = scratch / _FOLDER / project
    (folder / file_name).write_text(text, encoding="utf-8")
    _start(scratch, folder, ["git", "add", file_name])
    author = ["-c", "user.name=demo", "-c", "user.email=demo@example.invalid"]
    _start(scratch, folder, ["git", *author, "commit", "-q", "-m", message])


def _run(scratch: Path, project: str, command: str) -> str:
    code = scratch / _FOLDER
    folder = code if project == _FOLDER else code / project
    output = _start(scratch, folder, [*installation.command(), *shlex.split(command)])
    return output.replace(str(code.resolve()), f"~/{_FOLDER}")


def _start(scratch: Path, folder: Path, words: list[str]) -> str:
    """Runs a program that sees neither the user's store nor their git settings, which may sign commits or run hooks."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for name in ("PRECEDENT_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"):
        environment[name] = str(scratch / name)
    done = subprocess.run(
        words, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise UserError(f"`{shlex.join(words)}` failed: {done.stderr.strip()}", fix="run `doctor`")
    return done.stdout.rstrip()
