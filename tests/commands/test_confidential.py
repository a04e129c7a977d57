import json

import pytest

from tests.world import World

SECRETS = ("acmecorp", "tradesecret", "merger", "zebraqueue")


def leaks(text):
    return [secret for secret in SECRETS if secret in text.casefold()]


@pytest.fixture
def client(world):
    client = world.project("acmecorp", "web,merger")
    (client / "requirements.txt").write_text("rq\ncelery\n")
    more = ("--id", "k1", "--rejected", "celery", "--constraint", "budget")
    world.record(client, "queue,merger-plan,merger-plans", "rq,zebraqueue", *more, why="TRADESECRET")
    world.json(
        client, "record", "--title", "TRADESECRET celery draft", "--topic", "x", "--chose", "y", "--status", "proposed"
    )
    world.json(client, "show", "k1")
    world.json(client, "check", "--topic", "merger-plan", "--chose", "celery")
    return client


@pytest.fixture
def mine(world):
    mine = world.project("mine", "web")
    (mine / "requirements.txt").write_text("celery\n")
    return mine


def test_hooks_that_spoke_of_it_fall_silent(world, client, mine):
    def said(session):
        install = {"tool_name": "Bash", "tool_input": {"command": "pip install celery"}}
        return [
            world.hook(mine, "session-start", session=session),
            world.hook(mine, "pre-tool", session=session, **install),
            world.hook(mine, "subagent-start", session=session),
            world.hook(mine, "user-prompt-submit", session=session, prompt="use celery for the queue"),
        ]

    assert all(map(leaks, said("before")[:2]))
    world.json(client, "confidential", "on")

    assert leaks(" ".join(said("after"))) == []
    assert world.faults() == ""


def test_it_keeps_its_own_decisions_and_still_borrows(world, client, mine):
    world.record(mine, "persistence", "postgres", "--rejected", "sqlite")
    world.json(client, "confidential", "on")

    assert world.verdict(client, "queue", "celery") == "conflict"
    assert world.verdict(client, "persistence", "sqlite") == "conflict"
    assert world.verdict(mine, "queue", "celery") == "clear"


def test_two_confidential_projects_do_not_see_each_other(world, client, mine):
    for project in (client, mine):
        world.json(project, "confidential", "on")

    assert world.verdict(mine, "queue", "celery") == "clear"


def test_off_shows_it_again_and_asking_changes_nothing(world, client, mine):
    world.json(client, "confidential", "on")
    before = world.journal()
    assert world.json(client, "confidential") == {"project": "acmecorp", "confidential": True, "changed": False}
    assert not world.json(client, "confidential", "ON")["changed"]
    assert world.journal() == before

    world.json(client, "confidential", "off")

    assert world.verdict(mine, "queue", "celery") == "conflict"


def test_modules_are_hidden_with_it_and_cannot_opt_out(world, client, mine):
    (client / "api").mkdir()
    world.json(client, "tag", "--project", "api", "--add", "web")
    world.record(client / "api", "persistence", "postgres", "--rejected", "sqlite")
    world.json(client, "confidential", "on")

    assert world.verdict(mine, "persistence", "sqlite") == "clear"
    assert world.verdict(client / "api", "queue", "celery") == "conflict"
    assert "confidential as a whole" in world.refused(client / "api", "confidential", "off")


def test_a_confidential_module_is_hidden_from_its_sibling_and_still_guarded(world, mine):
    for name in ("acme", "acme-two"):
        (mine / name).mkdir()
        world.json(mine, "tag", "--project", name, "--add", "web")
    world.record(mine / "acme", "dates", "arrow", "--rejected", "pytz", why="TRADESECRET")
    world.json(mine / "acme", "confidential", "on")

    assert world.verdict(mine / "acme-two", "dates", "pytz") == "clear"
    write = {"file_path": str(mine / "acme" / "a.py"), "content": "import pytz\n"}
    assert "TRADESECRET" in world.hook(mine / "acme", "pre-tool", tool_name="Write", tool_input=write)


def test_it_stays_hidden_when_it_gains_a_remote_or_is_merged(world, mine):
    client = world.project("acmecorp", "web", remote="")
    world.record(client, "queue", "rq", "--rejected", "celery")
    world.json(client, "confidential", "on")
    world.git(client, "remote", "add", "origin", "https://example.invalid/acme/acmecorp.git")
    world.record(client, "persistence", "postgres")
    assert world.verdict(mine, "queue", "celery") == "clear"

    renamed = world.project("renamed")
    world.json(renamed, "merge-project", "--from", "acmecorp", "--into", ".")

    assert [world.verdict(where, "queue", "celery") for where in (mine, renamed)] == ["clear", "conflict"]


def test_a_backup_holds_it(world, client, mine):
    world.json(client, "confidential", "on")

    world.json(mine, "export", "--out", world.root / "backup.json")

    assert len(json.loads((world.root / "backup.json").read_text())["decisions"]) == 2
    assert leaks(world.text(mine, "export", "--include-confidential"))


def test_it_follows_the_project_through_sync(world, client, tmp_path):
    remote = tmp_path / "remote.git"
    world.git(tmp_path, "init", "-q", "--bare", remote)
    world.json(client, "confidential", "on")
    world.json(client, "sync", "--remote", remote)
    laptop = World(tmp_path / "laptop")
    mine = laptop.project("mine", "web")

    laptop.json(mine, "sync", "--remote", remote)

    assert laptop.verdict(mine, "queue", "celery") == "clear"
    assert laptop.verdict(laptop.project("acmecorp"), "queue", "celery") == "conflict"


def test_it_says_what_holds_now_and_keeps_a_regrets_words_in(world):
    client = world.project("client")

    assert "client is not confidential" in world.text(client, "confidential")
    assert "client is now confidential" in world.text(client, "confidential", "on")
    world.json(client, "regret", "--topic", "queue", "--chose", "rq", "--because", "lost jobs")
    elsewhere = world.text(world.project("mine"), "check", "--chose", "rq")
    assert "REGRET" in elsewhere and "lost jobs" not in elsewhere
    assert "client is no longer confidential" in world.text(client, "confidential", "off")
