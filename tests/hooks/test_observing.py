import pytest

from tests.hooks.calls import shell, write


@pytest.fixture
def app(world):
    app = world.project("app", "web")
    (app / "requirements.txt").write_text("flask\n")
    yield app
    assert world.faults() == ""


def observed(world, app):
    return {d["chose"][0]: d["observed_via"] for d in world.json(app, "list", "--status", "observed")["decisions"]}


def test_a_project_that_never_ran_observe_gets_no_entries(world, app):
    before = world.journal()

    world.hook(app, "session-start")
    write(world, app, "requirements.txt", "flask\nrq\n")
    world.hook(app, "stop")

    assert world.journal() == before


def test_edits_installs_and_session_starts_reconcile(world, app):
    world.json(app, "observe")

    write(world, app, "requirements.txt", "flask\nrq\n")
    assert observed(world, app) == {"flask": "seed", "rq": "reconciliation"}

    (app / "requirements.txt").write_text("rq\n")
    shell(world, app, "uv remove flask")
    assert list(observed(world, app)) == ["rq"]

    (app / "web").mkdir()
    (app / "web/package.json").write_text('{"dependencies": {"zod": "3"}}')
    assert "rq, zod" in world.hook(app, "session-start")
    assert world.git(app, "status", "--short").split() == ["??", "requirements.txt", "??", "web/"]


def test_the_user_is_reminded_once_of_what_stayed_undecided(world, app):
    shell(world, app, "pip install -U flask never-saved")
    write(world, app, "requirements.txt", "flask\nrq\nhttpx\ndropped\n")
    write(world, app, "requirements.txt", "flask\nrq\nhttpx\n")
    world.record(app, "http", "httpx")

    reply = world.hook_reply(app, "stop")

    assert list(reply) == ["systemMessage"]
    assert reply["systemMessage"].startswith("precedent: added with no decision: rq. ")
    assert world.hook_reply(app, "stop") == {}


def test_an_install_with_no_hook_after_it_is_caught_at_the_stop(world, app):
    world.json(app, "observe")
    world.hook(app, "pre-tool", "codex", tool_name="Bash", tool_input={"command": "uv add rq"})
    (app / "requirements.txt").write_text("flask\nrq\n")

    assert "no decision: rq." in world.hook_reply(app, "stop", "codex")["systemMessage"]
    assert "rq" in observed(world, app)
