"""The main loop, played by the real commands on throwaway repositories and a throwaway store."""

import json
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
    event: dict[str, object] | None = None  # what a host would hand to the hook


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
_MONEY = (
    "record --title 'Money in whole cents' --statement 'Keep money as whole cents in integers, never as floats.' "
    "--rationale 'rounded floats left the ledger 3 cents off' --cue refund --cue 'monthly price' --sign 'float('"
)
_REQUEST = "Add a monthly price to each membership"
_INSTALL = "pip install requests"
_SETTING_UP = [
    *((bot, _POSTGRES) for bot in _BOTS),
    ("gym-bot", _WEBHOOK),
    ("shop", "tag --add web,typescript"),
    ("shop", _MONGO),
]
_SCENES = [
    Scene("One command finds what your repositories have settled", _FOLDER, "scan . --apply", "httpx over requests"),
    Scene("Its drafts count once you accept them", _FOLDER, "review --everywhere --accept-all", "Accepted in bot-beta"),
    Scene("One bot settles a rule that names no package", "bot-alpha", _MONEY, "Recorded in bot-alpha"),
    Scene("A new bot opens with what similar projects settled", "gym-bot", "brief", "[3x: bot-alpha,bot-beta,"),
    Scene(
        f'There you ask your agent: "{_REQUEST}". A hook brings the rule',
        "gym-bot",
        "hook user-prompt-submit --host claude",
        "never as floats",
        {"prompt": _REQUEST},
    ),
    Scene(
        f"The agent runs `{_INSTALL}`. A hook warns it",
        "gym-bot",
        "hook pre-tool --host claude",
        "requests was rejected",
        {"tool_name": "Bash", "tool_input": {"command": _INSTALL}},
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
    Scene("The report says what came up, and what followed", "gym-bot", "report", "then: exception 1"),
]


def play() -> list[Step]:
    with tempfile.TemporaryDirectory(prefix="precedent-demo-") as scratch:
        _make_repositories(Path(scratch))
        for project, command in _SETTING_UP:
            _run(Path(scratch), project, command)
        steps: list[Step] = []
        for scene in _SCENES:
            output = _run(Path(scratch), scene.project, scene.command, scene.event)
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


def _run(scratch: Path, project: str, command: str, event: dict[str, object] | None = None) -> str:
    code = scratch / _FOLDER
    folder = code if project == _FOLDER else code / project
    given = json.dumps({"session_id": "demo", "cwd": str(folder), **event}) if event else ""
    output = _start(scratch, folder, [*installation.command(), *shlex.split(command)], given)
    if event and output:
        output = json.loads(output).get("hookSpecificOutput", {}).get("additionalContext", "")
    return output.replace(str(code.resolve()), f"~/{_FOLDER}")


def _start(scratch: Path, folder: Path, words: list[str], given: str = "") -> str:
    """Runs a program that sees neither the user's store nor their git settings, which may sign commits or run hooks."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for name in ("PRECEDENT_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"):
        environment[name] = str(scratch / name)
    done = subprocess.run(words, cwd=folder, env=environment, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise UserError(f"`{shlex.join(words)}` failed: {done.stderr.strip()}", fix="run `doctor`")
    return done.stdout.rstrip()
