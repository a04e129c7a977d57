"""A hook that cannot look at the store says so."""

import json
import os
import time

import pytest

from precedent_cli.store.graph import HOOK_CATCH_UP_BYTES

INSTALL = {"tool_name": "Bash", "tool_input": {"command": "pip install celery"}}


def app_behind_a_big_sync(world):
    app = world.project("app", "web")
    world.record(app, "queue", "rq", "--rejected", "celery", why="it lost jobs")
    line = {"v": 1, "id": "big", "clock": 1, "op": "record", "target": "big", "project": "host/me/other", "title": "t"}
    (world.store / "journal/other.jsonl").write_text(json.dumps(line | {"body": " " * HOOK_CATCH_UP_BYTES}) + "\n")
    return app


def test_after_a_big_sync_the_guard_says_that_it_could_not_look_and_then_catches_up(world):
    world.hooks_may_fail = True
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


def test_an_install_is_still_judged_where_the_session_cannot_be_remembered(world):
    world.hooks_may_fail = True
    app = world.project("app", "web")
    world.record(app, "queue", "rq", "--rejected", "celery", why="it lost jobs")
    (world.home / ".cache/precedent/sessions").touch()

    assert "it lost jobs" in world.hook(app, "pre-tool", **INSTALL)


def test_a_fresh_clone_whose_records_were_not_all_read_in_time_is_no_all_clear(world):
    world.hooks_may_fail = True
    app = world.project("app", "web")
    world.record(app, "queue", "rq", "--rejected", "celery", why="it lost jobs")
    world.json(app, "init", "--shared")
    context = "Some words on why this came up. " * 100
    for number in range(2, 1500):
        record = (
            f"# {number}. Rule {number}\n\n## Status\n\nAccepted\n\n## Context\n\n{context}\n\n## Decision\n\nYes.\n"
        )
        (app / f"docs/adr/{number:04}-rule.md").write_text(record)
    world.env |= {"PRECEDENT_HOME": str(world.root / "a-teammates-store")}
    call = {"tool_name": "Write", "tool_input": {"file_path": str(app / "a.py"), "content": "import celery\n"}}

    said = world.hook(app, "pre-tool", **call)

    assert "could not check this" in said or "it lost jobs" in said  # a fast machine may read them all at once
    deadline = time.monotonic() + 60
    while "it lost jobs" not in said:
        assert time.monotonic() < deadline
        time.sleep(0.5)
        said = world.hook(app, "pre-tool", **call)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a file that never ends")
def test_a_hook_that_runs_out_of_time_says_so_once(world):
    world.hooks_may_fail = True
    app = world.project("app", "web")
    world.record(app, "queue", "rq", "--rejected", "celery")
    (app / ".git/config").unlink()
    os.mkfifo(app / ".git/config")
    world.env["PRECEDENT_HOOK_SECONDS"] = "1"

    assert "could not check this against the decisions on record, because it took" in world.hook(
        app, "pre-tool", **INSTALL
    )
    assert world.hook(app, "pre-tool", **INSTALL) == ""
