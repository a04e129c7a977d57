import json
import os
import subprocess

import pytest


@pytest.fixture
def app(world):
    app = world.project("app")
    (app / "requirements.txt").write_text("flask\n")
    world.json(app, "observe")
    return app


def on_a_terminal(world, where, words, typed):
    keyboard, terminal = pytest.importorskip("pty").openpty()
    os.write(keyboard, typed.encode())
    command = [*world.cli, *words, "--json"]
    done = subprocess.run(command, cwd=where, env=world.env, stdin=terminal, capture_output=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    return done


def test_an_observed_entry_keeps_its_id_and_outlasts_its_dependency(world, app):
    [entry] = world.json(app, "brief")["observed"]
    assert "--rationale" in world.refused(app, "promote", entry["id"])

    done = world.json(app, "promote", entry["id"][:6], "--rationale", "small", "--topic", "web", "--rejected", "django")

    assert (done["id"], done["status"], done["rationale"]) == (entry["id"], "accepted", "small")
    assert "is accepted" in world.refused(app, "promote", entry["id"], "--rationale", "again")
    (app / "requirements.txt").write_text("")
    assert world.json(app, "observe")["removed"] == []
    assert world.verdict(app, "web", "django") == "conflict"


def test_a_confirmed_draft_supersedes_and_is_weighed(world, bot):
    old = world.record(bot, "persistence", "files")
    draft = world.record(bot, "persistence", "sqlite", "--status", "proposed", "--supersedes", old["id"])

    assert "CONFLICT: sqlite for persistence" in world.text(bot, "promote", draft["id"])
    assert world.json(bot, "show", old["id"])["status"] == "superseded"


def test_propose_takes_flags_and_replaces_the_observed_entry(world, app):
    other = world.record(app, "language", "python")
    assert "--title, --topic, --chose" in world.refused(app, "propose")
    assert "no decision has the id" in world.refused(app, "propose", "--dependency", "rq", "--relevant-adrs", "nope")

    flags = ["--dependency", "flask", "--rationale", "small", "--relevant-adrs", other["id"], "--path", "web/"]
    done = world.json(app, "propose", *flags)

    assert (done["title"], done["chose"], done["paths"]) == ("Use flask", ["flask"], ["web/"])
    assert done["body"] == f"Related decisions: {other['id']}"
    assert world.json(app, "brief")["observed"] == []


def test_on_a_terminal_both_ask_for_what_is_missing(world, app):
    promoted = json.loads(on_a_terminal(world, app, ["promote", "flask"], "\nsmall\nweb\n\n").stdout)
    proposed = json.loads(on_a_terminal(world, app, ["propose", "--chose", "rq"], "Use rq\nqueue\na, b\n\n").stdout)

    assert (promoted["rationale"], promoted["topics"], promoted["rejected"]) == ("small", ["web"], [])
    assert (proposed["title"], proposed["rejected"], proposed["rationale"]) == ("Use rq", ["a", "b"], None)


def test_ending_the_input_stores_nothing(world, app):
    before = world.journal()

    done = on_a_terminal(world, app, ["propose"], "Use rq\n\x04")

    assert (done.returncode, b"nothing was stored" in done.stderr, world.journal()) == (1, True, before)
