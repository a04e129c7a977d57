"""The launcher with an interpreter at hand. test_routes.py has it install one."""

import json
import shutil
import sys

import pytest

from tests.hosts.support import SCRIPTS, context_of, needs_sh, session_start, start
from tests.world import ROOT

pytestmark = needs_sh
LAUNCHER = ROOT / SCRIPTS / "precedent"
AWKWARD = 'it\'s "so" $HOME `x` \\n * 日本語\nsecond line'


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_words_and_exit_codes_pass_through(world, bot, shell):
    words = ("record", "--title", "t", "--topic", "x", "--chose", "y", "--rationale", AWKWARD, "--json")

    assert json.loads(start(world, bot, shell, LAUNCHER, *words).stdout)["rationale"] == AWKWARD
    assert start(world, bot, shell, LAUNCHER, "no-such-command").returncode == 2


def test_it_runs_through_links_and_by_a_bare_name(world):
    (world.home / "skill").symlink_to(LAUNCHER.parent.parent)
    (world.home / "first").symlink_to("skill/scripts/precedent")
    (world.root / "second").symlink_to(world.home / "first")

    assert start(world, world.home, world.root / "second", "--version").stdout.startswith("precedent 0")
    assert start(world, LAUNCHER.parent, "sh", "precedent", "--version").stdout.startswith("precedent 0")


def test_a_project_cannot_shadow_our_imports(world, bot):
    for name in ("graphdblite.py", "precedent_cli.py", "argparse.py"):
        (bot / name).write_text("raise SystemExit('shadowed')")

    assert "postgres" in start(world, bot, LAUNCHER, "brief", env={"PYTHONPATH": str(bot)}).stdout


@pytest.mark.parametrize("script", ["exit 2", "kill -9 $$", None])
def test_a_hook_exits_0_whatever_becomes_of_the_interpreter(world, bot, script):
    python = world.home / "python"
    if script:
        python.write_text(f"#!/bin/sh\n{script}\n")
        python.chmod(0o755)

    done = start(world, bot, LAUNCHER, "hook", "session-start", env={"PRECEDENT_PYTHON": str(python)})

    assert (done.returncode, done.stdout) == (0, "")


def test_a_wrong_interpreter_is_named(world):
    done = start(world, world.home, LAUNCHER, "brief", env={"PRECEDENT_PYTHON": "/no/python"})

    assert (done.returncode, "/no/python; set PRECEDENT_PYTHON" in done.stderr) == (1, True)


def test_input_that_the_gate_has_read_reaches_python_whole(world, bot, clone):
    (clone / SCRIPTS / "gate.sh").write_text("payload=$(cat)\n")
    payload = json.dumps(json.loads(session_start(bot)) | {"prompt": AWKWARD * 5000})

    assert "postgres" in context_of(
        start(world, bot, clone / SCRIPTS / "precedent", "hook", "session-start", stdin=payload)
    )


def test_a_copied_skill_says_what_is_missing(world):
    shutil.copytree(LAUNCHER.parent.parent, skill := world.home / ".claude/skills/precedent")

    done = start(world, world.home, sys.executable, skill / "scripts/precedent.py", "brief")

    assert (done.returncode, "link the skill folders" in done.stderr) == (1, True)


def test_with_no_python_at_all_the_way_out_is_named(world):
    done = start(world, world.home, LAUNCHER, "brief", env={"PRECEDENT_PYTHON": None, "PATH": str(world.home)})

    assert (done.returncode, "neither Python 3.11 or later nor uv" in done.stderr) == (1, True)


def test_with_only_an_old_python_the_first_session_promises_nothing(world, bot):
    (folder := world.root / "bin").mkdir()
    (folder / "sed").symlink_to(shutil.which("sed"))
    (folder / "python3").write_text("#!/bin/sh\nexit 1\n")  # as 3.9 answers the launcher's question
    (folder / "python3").chmod(0o755)

    done = start(world, bot, LAUNCHER, "hook", "session-start", env={"PRECEDENT_PYTHON": None, "PATH": str(folder)})

    assert "cannot start: it found neither Python 3.11" in json.loads(done.stdout)["systemMessage"]


def test_an_old_interpreter_that_the_user_named_is_refused_by_name(world):
    pretend = "import runpy, sys; sys.version_info = (3, 9); sys.argv.pop(0); runpy.run_path(sys.argv[0])"

    done = start(world, world.home, sys.executable, "-I", "-c", pretend, f"{LAUNCHER}.py", "brief")

    assert (done.returncode, f"3.11 or later, and {sys.executable} is older" in done.stderr) == (1, True)


def test_it_starts_without_cpythons_private_modules(world):
    hide = "import importlib.util, runpy, sys; sys.modules['_frozen_importlib'] = None; sys.argv.pop(0)"
    script = f"{hide}; runpy.run_path(sys.argv[0], run_name='__main__')"

    done = start(world, world.home, sys.executable, "-I", "-c", script, f"{LAUNCHER}.py", "--version")

    assert done.stdout.startswith("precedent 0")
