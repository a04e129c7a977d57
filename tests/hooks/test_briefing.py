import json
import os
import time

import pytest

from precedent_cli.store.journal import encode


def test_a_session_a_compaction_and_a_subagent_get_the_brief_and_the_orders(world, bot):
    world.json(bot, "principle", "--id", "push", "--statement", "Never force-push")
    calls = [("session-start", {}), ("session-start", {"source": "compact"}), ("session-start", {"source": "compact"})]
    calls.append(("subagent-start", {"agent_id": "a1", "agent_type": "general-purpose"}))

    for event, fields in calls:
        said = world.hook(bot, event, **fields)
        assert "persistence: postgres" in said and said.count("Never force-push") == 1 and "standing orders" in said
    assert world.hook(bot, "subagent-start", agent_id="a2", agent_type="Explore") == ""
    assert world.faults() == ""


def test_two_channels_brief_a_session_once(world, bot):
    assert [bool(world.hook(bot, "session-start", session=session)) for session in "aab"] == [True, False, True]


def test_with_nothing_known_it_is_one_line_in_a_repository_and_nothing_elsewhere(world):
    said = world.hook(world.project("app"), "session-start")

    assert "\n" not in said and "check" in said and "precedent" in said
    assert (world.hook(world.home, "session-start"), world.store.exists()) == ("", False)


def test_cursor_is_answered_in_its_own_dialect_even_through_claudes_hooks(world, bot):
    payload = {"conversation_id": "c", "cursor_version": "3.7", "workspace_roots": [str(bot)]}

    done = world.run(world.home, "hook", "session-start", "--host", "claude", stdin=json.dumps(payload))

    assert "persistence: postgres" in json.loads(done.stdout)["additional_context"]


def a_thousand_decisions(world):
    lines = [
        {"v": 1, "id": f"o{n}", "clock": n, "op": "record", "target": f"d{n}", "project": "example.invalid/me/app"}
        | {"title": f"option{n} for topic{n}", "topics": [f"topic{n}"], "chose": [f"option{n}"]}
        | {"rationale": "because " * (6250 if n == 999 else 10)}
        for n in range(1000)
    ]
    (world.store / "journal").mkdir(parents=True, exist_ok=True)
    (world.store / "journal" / "other.jsonl").write_bytes(b"".join(map(encode, lines)))


def test_a_large_store_fits_the_host_with_principles_and_regrets_first(world):
    app = world.project("app", "web")
    a_thousand_decisions(world)
    world.json(app, "principle", "--id", "push", "--statement", "Never force-push")
    world.json(app, "regret", "--topic", "persistence", "--chose", "mongo", "--because", "schema drift " * 300)

    said = world.hook(app, "session-start")

    assert len(said) < 4000
    assert said.index("Never force-push") < said.index("schema drift") < said.index("decided here (1000)")
    shown = [row for row in said.splitlines() if row.startswith("  topic")]
    assert shown and f"({1000 - len(shown)} more left out" in said


def test_a_long_rebuild_is_left_to_the_background_and_the_agent_is_told(world):
    world.hooks_may_fail = True
    app = world.project("app")
    a_thousand_decisions(world)

    assert "no brief yet" in world.hook(app, "session-start")

    for attempt in range(120):
        if "decided here (1000)" in world.hook(app, "session-start", session=f"later{attempt}"):
            return
        time.sleep(0.5)
    pytest.fail("the graph was never rebuilt")


@pytest.mark.parametrize("stdin", ["{", "[1]", '{"cwd": "/no/such/folder"}', "[" * 50_000, "x" * 8_000_001], ids=len)
def test_bad_input_exits_zero_and_is_logged(world, bot, stdin):
    done = world.run(bot, "hook", "session-start", stdin=stdin)

    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert world.faults()


@pytest.mark.parametrize("words", [[], ["no-such-event"], ["stop", "--host"], ["pre-tool", "--what"]])
def test_bad_usage_exits_zero(world, words):
    done = world.run(world.home, "hook", *words)

    assert (done.returncode, done.stdout) == (0, "")


def test_the_marks_of_old_sessions_are_removed(world, bot):
    for session in ("old", "new"):
        world.hook(bot, "session-start", session=session)
    (sessions,) = world.home.rglob("sessions")
    os.utime(sessions / "old", (0, 0))

    world.hook(bot, "session-end", session="new")

    assert [path.name for path in sessions.iterdir()] == ["new"]


def test_waiting_drafts_are_mentioned_once_and_again_for_a_new_one(world, bot):
    world.record(bot, "queue", "nats", "--status", "proposed")
    first, second = (world.hook(bot, "session-start", session=name) for name in "ab")
    world.record(bot, "cache", "valkey", "--status", "proposed")

    assert ("1 draft waits" in first, "draft" in second) == (True, False)
    assert "2 drafts wait" in world.hook(bot, "session-start", session="c")
