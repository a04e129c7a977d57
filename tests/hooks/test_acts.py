"""Every kind of act is noticed by the hooks, through the shell gate, and by `audit`. No look-alike is."""

import json
import shutil
import sys
import time

import pytest

from precedent_cli.system import installation
from tests.hooks.acts import BORROWED, COMMANDS, DECISIONS, FILES, NEW_FILES
from tests.world import CLI, World


def record_all(world, project, decisions):
    for topic, (chose, *flags) in decisions.items():
        world.record(project, topic, chose, "--id", topic, *flags, why=f"the reason for {topic}")


def write_all(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("acts"))
    record_all(world, world.project("blog", "web"), BORROWED)
    shop = world.project("shop", "web")
    write_all(shop, FILES)
    world.git(shop, "add", "-A")
    world.git(shop, "commit", "-qm", "Start")
    record_all(world, shop, DECISIONS)
    return world, shop


@pytest.fixture(scope="module")
def hook(shop):
    """Fires pre-tool in a new session. An act goes through the gate; a look-alike goes round it, to the matcher."""
    world, folder = shop
    sessions = world.home / ".cache/precedent/sessions"

    def fire(is_gated, session, event="pre-tool", **call):
        world.cli = [installation.launcher()] if is_gated and sys.platform != "win32" else CLI
        done = world.run(
            world.home, "hook", event, stdin=json.dumps({"session_id": session, "cwd": str(folder), **call})
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def fire_anew(against, tool, **tool_input):
        session = f"s{len(list(sessions.iterdir()))}"
        shutil.copytree(sessions / "ready", sessions / session)
        said = fire(against, session, tool_name=tool, tool_input=tool_input)
        return said.partition("in case it bears on this")[0]

    time.sleep(1.05)  # some shells compare times in whole seconds
    fire(True, "ready", "session-start")
    fire(True, "ready", tool_name="Bash", tool_input={"command": "make"})
    yield fire_anew
    assert world.faults() == ""


def objecting(said):
    return [topic for topic in DECISIONS | BORROWED if f'the reason for {topic}\\"' in said]


@pytest.mark.parametrize(("against", "command"), COMMANDS)
def test_a_command(hook, against, command):
    assert objecting(hook(against, "Bash", command=command)) == ([against] if against else [])


@pytest.mark.parametrize(("against", "path", "text"), NEW_FILES, ids=[path for _, path, _ in NEW_FILES])
def test_a_new_file(shop, hook, against, path, text):
    said = hook(against, "Write", file_path=str(shop[1] / path), content=text)

    assert objecting(said) == ([against] if against else [])


def test_audit_finds_the_same_in_a_commit(shop):
    world, folder = shop
    copy = shutil.copytree(folder, world.home / "copy")
    write_all(copy, {path: text for _, path, text in NEW_FILES})
    world.git(copy, "add", "-A")

    found = json.loads(world.run(copy, "audit", "--staged", "--json").stdout)["findings"]

    assert sorted((each["file"], each["id"]) for each in found) == sorted((p, a) for a, p, _ in NEW_FILES if a)
