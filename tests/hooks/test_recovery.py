"""A hook that cannot look at the store says so."""

import json
import time

from precedent_cli.store.graph import HOOK_CATCH_UP_BYTES

INSTALL = {"tool_name": "Bash", "tool_input": {"command": "pip install celery"}}


def app_behind_a_big_sync(world):
    app = world.project("app", "web")
    world.record(app, "queue", "rq", "--rejected", "celery", why="it lost jobs")
    line = {"v": 1, "id": "big", "clock": 1, "op": "record", "target": "big", "project": "host/me/other", "title": "t"}
    (world.store / "journal/other.jsonl").write_text(json.dumps(line | {"body": " " * HOOK_CATCH_UP_BYTES}) + "\n")
    return app


def test_after_a_big_sync_the_guard_says_that_it_could_not_look_and_then_catches_up(world):
    app = app_behind_a_big_sync(world)

    assert "could not check this" in world.hook(app, "pre-tool", **INSTALL)

    deadline = time.monotonic() + 60
    while "it lost jobs" not in world.hook(app, "pre-tool", **INSTALL):
        assert time.monotonic() < deadline
        time.sleep(0.5)


def test_a_cache_that_cannot_be_written_is_named(world):
    app = app_behind_a_big_sync(world)
    (world.root / "a-file").touch()
    world.env["XDG_CACHE_HOME"] = str(world.root / "a-file")

    assert "cannot be written" in world.hook(app, "pre-tool", **INSTALL)
    assert "cannot be written" in world.hook(app, "session-start")
    assert world.hook(app, "post-tool", tool_name="Read", tool_input={"file_path": str(app / "a.py")}) == ""
    assert world.verdict(app, "queue", "celery") == "conflict"
