"""The launcher and its gate, with the shell and awk of other systems. To try bash 3.2, put it first on the PATH."""

import json
import sys
import time

import pytest

from tests.hosts.support import SCRIPTS, context_of, needs_sh, start
from tests.world import ROOT

pytestmark = needs_sh
SYSTEMS = {
    "macOS": {"sh": "bash", "awk": "awk" if sys.platform == "darwin" else "original-awk"},
    "Alpine": dict.fromkeys(("sh", "awk", "head", "tail", "grep"), "busybox"),
}
LONG_SOURCE = 'def price(row):\n    """It\'s in "€", not $USD or `\\n`."""\n    return row.price\n\n' * 1800


@pytest.mark.parametrize("system", SYSTEMS)
def test_idle_calls_start_no_python_and_the_others_warn(world, program, system):
    (tools := world.root / "tools").mkdir()
    for name, provider in SYSTEMS[system].items():
        (tools / name).symlink_to(program(provider))
    starts = world.root / "starts"
    (tools / "python").write_text(f'#!/bin/sh\necho >>"{starts}"\nexec "{sys.executable}" "$@"\n')
    (tools / "python").chmod(0o755)
    env = {"PATH": f"{tools}:{world.env['PATH']}", "PRECEDENT_PYTHON": str(tools / "python"), "LANG": "C.UTF-8"}
    app = world.project("my app", "web")
    world.record(app, "queue", "dramatiq", "--rejected", "celery,rq", why="it lost jobs")
    time.sleep(1.05)  # bash 3.2 compares times in whole seconds

    def fire(event, **fields):
        """What the hook told the model, or None if it started no Python."""
        starts.write_text("")
        payload = json.dumps({"session_id": "s1", "cwd": str(app), **fields}, ensure_ascii=False)
        done = start(world, app, tools / "sh", ROOT / SCRIPTS / "precedent", "hook", event, stdin=payload, env=env)
        assert (done.returncode, done.stderr) == (0, "")
        if not starts.read_text():
            return None
        return done.stdout and context_of(done)

    def run(command):
        return fire("pre-tool", tool_name="Bash", tool_input={"command": command})

    def write(content):
        return fire("pre-tool", tool_name="Write", tool_input={"file_path": str(app / "app.py"), "content": content})

    assert "dramatiq" in fire("session-start", source="startup")
    run("make")  # the first call that is not plainly harmless writes the words that the gate looks for

    assert [run("ls -la"), run('npm test -- "slow ones"'), write(LONG_SOURCE), fire("stop")] == [None] * 4
    assert "it lost jobs" in run("cd . &&\npip install celery")
    assert "it lost jobs" in write(f"{LONG_SOURCE}import rq\n")
