"""Each way to get from a clone to a running command, on a machine with nothing prepared. These use the network."""

import json
import os
import shutil
import sys
import time
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.hosts.support import SCRIPTS, commands_of, context_of, needs_sh, session_start, start

pytestmark = needs_sh
UV = find_uv_bin()
CHECK = ("check", "--topic", "persistence", "--chose", "sqlite")
OFFLINE = {"UV_OFFLINE": "1", "UV_NO_CACHE": "1", "PIP_NO_INDEX": "1"}


@pytest.fixture(autouse=True)
def bare_machine(world, tmp_path_factory):
    """PATH has a Python with no packages, git and the system's tools. Downloads are shared between tests."""
    (folder := world.root / "bin").mkdir()
    (folder / "python3").symlink_to(os.path.realpath(sys.executable))
    (folder / "git").symlink_to(shutil.which("git"))
    downloads = tmp_path_factory.getbasetemp() / "downloads"
    world.env |= {
        "PATH": f"{folder}:/usr/bin:/bin",
        "UV_CACHE_DIR": f"{downloads}/uv",
        "PIP_CACHE_DIR": f"{downloads}/pip",
    }
    del world.env["PRECEDENT_PYTHON"]
    world.env.pop("VIRTUAL_ENV", None)


@pytest.fixture
def with_uv(world):
    (world.root / "bin/uv").symlink_to(UV)


def succeed(world, where, *command, **how):
    done = start(world, where, *command, **how)
    assert done.returncode == 0, done.stderr
    return done


def environments(world):
    return sorted(path.parent for path in world.home.glob(".cache/precedent-python/*/pyvenv.cfg"))


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_uv_run(world, bot, published):
    assert succeed(world, bot, UV, "run", published / SCRIPTS / "precedent.py", *CHECK).stdout.startswith("CONFLICT")


def test_pipx_run(world, bot, published):
    done = succeed(world, bot, sys.executable, "-m", "pipx", "run", published / SCRIPTS / "precedent.py", *CHECK)

    assert done.stdout.startswith("CONFLICT")


def test_a_virtualenv_and_a_git_url(world, bot, published):
    succeed(world, world.home, "python3", "-m", "venv", "venv")
    succeed(world, world.home, "venv/bin/pip", "install", "--no-compile", f"git+{published.as_uri()}")

    for command in (
        [world.home / "venv/bin/precedent"],
        [world.home / "venv/bin/python", published / SCRIPTS / "precedent.py"],
    ):
        assert succeed(world, bot, *command, *CHECK).stdout.startswith("CONFLICT")
    assert "pip install '.[mcp]'" in start(world, bot, world.home / "venv/bin/precedent", "mcp").stderr


def test_a_wheel_installs_its_own_skills_and_hooks(world, bot, clone, settings):
    succeed(world, clone, UV, "build", "--out-dir", world.root / "dist")
    shutil.rmtree(clone)
    succeed(world, world.home, UV, "tool", "install", *world.root.glob("dist/*.whl"))
    cli = world.home / ".local/bin/precedent"

    succeed(world, bot, cli, "install", "--agent", "claude-code")

    (command,) = commands_of(settings(".claude/settings.json"), "SessionStart")
    assert "postgres" in context_of(start(world, bot, "sh", "-c", command, stdin=session_start(bot)))
    assert "site-packages" in str((world.home / ".claude/skills/precedent-record/SKILL.md").resolve(strict=True))
    assert succeed(world, bot, cli, "doctor").stdout.endswith("No problems.\n")
    assert environments(world) == []


def test_the_launcher_with_no_uv_installs_once_and_then_needs_no_other_program(world, bot, published):
    (bot / "pip.py").write_text("raise SystemExit('the project was obeyed')")
    launcher = published / SCRIPTS / "precedent"

    first = succeed(world, bot, launcher, *CHECK, "--json")
    second = succeed(world, bot, launcher, *CHECK, env={"PATH": "/nowhere"})

    assert (json.loads(first.stdout)["verdict"], "installing" in first.stderr) == ("conflict", True)
    assert (second.stdout.startswith("CONFLICT"), second.stderr) == (True, "")


def test_an_extra_is_installed_when_asked_for_and_outlives_a_change_of_dependencies(world, clone, with_uv):
    launcher, script = clone / SCRIPTS / "precedent", clone / SCRIPTS / "precedent.py"
    served = succeed(world, world.home, launcher, "mcp")
    (old,) = environments(world)

    script.write_text(script.read_text().replace("# dependencies = [", '# dependencies = [\n#   "iniconfig",'))
    succeed(world, world.home, launcher, "--version")

    (new,) = set(environments(world)) - {old}
    assert (served.stdout, "installing the mcp extra" in served.stderr) == ("", True)
    succeed(world, world.home, new / "bin/python", "-c", "import iniconfig, mcp")


def test_a_first_hook_says_once_that_it_is_setting_up_and_does_not_wait(world, bot, published):
    go = world.root / "go"
    slow_uv = world.root / "bin/uv"
    slow_uv.write_text(f"#!/bin/sh\nfor _ in $(seq 600); do [ -e '{go}' ] || sleep 0.1; done\nexec '{UV}' \"$@\"\n")
    slow_uv.chmod(0o755)

    def hook(event):
        return succeed(world, bot, published / SCRIPTS / "precedent", "hook", event, stdin=session_start(bot))

    said = [hook(event).stdout for event in ("session-start", "post-tool", "session-start")]
    go.touch()
    wait_for(lambda: [(folder / "ready").exists() for folder in environments(world)] in ([True], [True, True]))

    assert "setting itself up" in json.loads(said[0])["systemMessage"]
    assert said[1:] == ["", ""]
    assert "postgres" in context_of(hook("session-start"))


def test_an_environment_that_has_lost_a_package_says_so_and_is_built_again(world, bot, published, with_uv):
    launcher = published / SCRIPTS / "precedent"

    def ready():
        return [folder for folder in environments(world) if (folder / "ready").exists()]

    def lose_a_package():
        shutil.rmtree(next(ready()[0].glob("lib/*/site-packages/graphdblite")))

    succeed(world, bot, launcher, "--version")
    lose_a_package()
    said = succeed(world, bot, launcher, "hook", "session-start", stdin=session_start(bot))
    assert "graphdblite is missing. It is being installed" in json.loads(said.stdout)["systemMessage"]
    wait_for(ready)
    assert succeed(world, bot, launcher, *CHECK).stdout.startswith("CONFLICT")

    lose_a_package()
    failed = start(world, bot, launcher, *CHECK)
    assert (failed.returncode, "run the command again" in failed.stderr, ready()) == (1, True, [])


def test_where_only_pip_knows_the_index_pip_installs(world, bot, published, with_uv):
    (wheels := world.root / "wheels").mkdir()
    with zipfile.ZipFile(wheels / "ours-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("ours-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: ours\nVersion: 1\n")
        wheel.writestr("ours-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("ours-1.dist-info/RECORD", "")
    (config := world.root / "pip.conf").write_text(f"[global]\nfind-links = {wheels.as_uri()}\n")
    shutil.copy(published / SCRIPTS / "prepare.py", world.root)
    needs = '# /// script\n# dependencies = ["ours"]\n# [tool.precedent.extras]\n# ///\n'
    (world.root / "precedent.py").write_text(needs)

    words = ("python3", world.root / "prepare.py", world.root / "built")
    succeed(world, bot, *words, env=OFFLINE | {"PIP_CONFIG_FILE": str(config), "PIP_FIND_LINKS": None})

    assert list(world.root.glob("built/*/lib/*/site-packages/ours-1.dist-info"))


def test_with_no_network_the_cause_is_shown_and_nothing_is_left_half_built(world, bot, published, with_uv):
    launcher = published / SCRIPTS / "precedent"

    failed = start(world, bot, launcher, "brief", env=OFFLINE)
    assert (failed.returncode, "needs the network" in failed.stderr, environments(world)) == (1, True, [])

    succeed(world, bot, launcher, "hook", "session-start", env=OFFLINE)
    wait_for((world.home / ".cache/precedent-python/first-run.failed").exists)
    message = json.loads(succeed(world, bot, launcher, "hook", "session-start", env=OFFLINE).stdout)["systemMessage"]
    assert "needs the network" in Path(message.partition("The cause is in ")[2]).read_text()


def test_powershell_prepares_an_environment_that_sh_then_uses(world, bot, published, with_uv, program):
    done = succeed(world, bot, program("pwsh"), "-NoProfile", "-File", published / SCRIPTS / "precedent.ps1", *CHECK)

    assert done.stdout.startswith("CONFLICT")
    assert succeed(world, bot, published / SCRIPTS / "precedent", "--version").stderr == ""


def test_the_demo_script_sets_itself_up(world, published, with_uv):
    assert "REGRET" in succeed(world, world.home, published / "scripts/demo").stdout
    assert not world.store.exists()
