"""The launcher's gate may save a hook its Python, and must never change what the hook says."""

import json
import os
import subprocess
import sys
import time

import pytest

from precedent_cli.system import installation

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the gate is off on Windows")


class Session:
    def __init__(self, world, folder):
        self.world, self.folder, self.starts = world, folder, world.root / "starts"
        self.python = world.root / "python"
        self.python.write_text(f'#!/bin/sh\necho >>"{self.starts}"\nexec "{sys.executable}" "$@"\n')
        self.python.chmod(0o755)
        time.sleep(1.05)  # some shells compare times in whole seconds
        self.fire("session-start", source="startup")
        assert self.shell("git status | head") is None
        assert self.shell("make") == ""  # the first call that is not plainly harmless writes the words

    def fire(self, event, **fields):
        """What the hook said, or None if no Python was started."""
        self.starts.write_text("")
        payload = json.dumps({"session_id": "s-1", "cwd": str(self.folder)} | fields, separators=(",", ":"))
        environment = self.world.env | {"PRECEDENT_PYTHON": str(self.python)}
        done = subprocess.run(
            [installation.launcher(), "hook", event], input=payload, env=environment, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr, self.world.faults()) == (0, "", "")
        return done.stdout if self.starts.read_text() else None

    def shell(self, command, event="pre-tool", **fields):
        return self.fire(event, tool_name="Bash", tool_input={"command": command}, **fields)

    def write(self, path, content="x"):
        file_path = os.path.join(self.folder, path)
        return self.fire("pre-tool", tool_name="Write", tool_input={"file_path": file_path, "content": content})

    def patch(self, *paths):
        files = "".join(f"*** Add File: {path}\n+celery\n" for path in paths)
        return self.fire(
            "pre-tool", tool_name="apply_patch", tool_input={"command": f"*** Begin Patch\n{files}*** End Patch\n"}
        )


@pytest.fixture
def app(world):
    app = world.project("my app", "web", remote="https://example.invalid/me/app")
    world.record(app, "queue", "dramatiq", "--rejected", "celery,rq,huey", why="it lost jobs")
    world.record(app, "migrations", "alembic", "--path", "DB/*.sql", why="one history")
    return app


def test_idle_hooks_start_no_python(world, app):
    session = Session(world, app)

    commands = ("ls -la", "npm test", "uv run pytest", "cat README.md", 'echo "$(date)" `id` \\')
    assert [session.shell(command, event) for command in commands for event in ("pre-tool", "post-tool")] == [None] * 10
    assert [session.write("src/app.py"), session.patch("a.py", "src/b.py"), session.fire("stop")] == [None] * 3


def test_whatever_can_speak_gets_through(world, app):
    session = Session(world, app)

    assert "it lost jobs" in session.shell("ls\n.venv/bin/PIP3 -q install celery")
    assert "it lost jobs" in session.write("Requirements-dev.txt", "rq\n")
    assert session.patch("a.py", "requirements.txt") is not None
    assert "one history" in session.write("db/001.sql")
    assert session.fire("stop") is not None


def test_a_write_to_the_store_renews_the_words(world, app):
    session = Session(world, app)
    assert session.write("src/app.py") is None

    world.record(app, "layout", "flat", "--path", "src/", why="easy to grep")

    assert "easy to grep" in session.write("src/app.py")


def test_other_projects_get_through(world, app):
    nested = world.project("my app/vendor-lib", remote="https://example.invalid/me/lib")
    world.record(nested, "style", "tabs", "--path", "main.c", why="upstream does")
    session = Session(world, app)

    assert "upstream does" in session.write("vendor-lib/main.c")
    assert session.shell("ls", "pre-tool", cwd=str(nested)) == ""
    assert "style: tabs" in session.shell("ls", "post-tool", cwd=str(nested))


def test_only_a_watched_import_or_text_starts_python(world, app):
    world.record(app, "tls", "verified", "--forbid", 'verify="no"', why="it was spoofed")
    session = Session(world, app)
    idle = 'import os\n\ndef run(rq):\n    """Once a celery task."""\n    return rq.verify\n' * 2000

    assert [session.write("a.py", idle), session.write("a.md", "import celery\n")] == [None, None]
    assert "it lost jobs" in session.write("a.py", idle + "from celery.app import task\n")
    assert "it was spoofed" in session.write("a.py", idle + 'get(verify="no")\n')


def test_a_manifest_that_any_command_changes_gets_through(world, app):
    (app / "requirements.txt").write_text("flask\n")
    session = Session(world, app)
    assert session.shell("./setup") is None

    (app / "requirements.txt").write_text("flask\nhuey\n")

    assert "it lost jobs" in session.shell("./setup", "post-tool")


def test_a_record_that_a_pull_brings_renews_the_words(world, app):
    world.json(app, "init", "--shared")
    session = Session(world, app)
    assert session.write("a.py", "print(secret)") is None

    front = "---\nstatus: accepted\nforbid: [print(]\n---\n"
    (app / "docs/adr/0009-logs.md").write_text(f"{front}# Log it\n\n## Decision\n\nWe log.\n")

    assert "is forbidden" in session.write("a.py", "print(secret)")
