import json

import pytest

from precedent_cli import commands
from tests.world import World

SECRETS = ("acmecorp", "tradesecret", "merger", "zebraqueue")

# Every command that can print something of another project, with words that would bring the client's decision up.
ASKED = [
    "brief",
    "check --chose celery",
    "check --topic queue",
    "check --topic queue --chose rq",
    "check --topic jobs-planning --chose celery",
    "check --topic mergr-plan --chose x",
    "plan add a celery queue",
    "search celery queue",
    "list --all --everywhere",
    "list --everywhere --incomplete",
    "show k1",
    "show k",
    "history queue --everywhere",
    "check-constraint budget",
    "suggest --min-projects 1 --min-principle 1",
    "tag",
    "maintain",
    "consolidate",
    "audit --strict",
    "audit --everywhere",
    "first-run-audit",
    "observe --dry-run",
    "review",
    "report --everywhere",
    "privacy",
    "doctor",
    "standing-orders",
    "statusline",
    "export",
    "cypher MATCH_(d:Decision)_RETURN_d",
    "rebuild",
    "amend --id k1 --title new",
    "deprecate k1 --because old",
    "retract k1 --because wrong",
    "promote k1 --rationale fine",
    "purge k1",
    "principle --id p --statement s --derived-from k1",
    "record --title t --topic queue --chose celery --rationale r",
    "diverge --topic queue --chose huey --because r",
    "regret --topic queue --chose rq --because r",
]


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


def test_no_command_in_another_project_shows_its_words_or_name(world, client, mine):
    assert leaks(world.text(mine, "brief"))
    assert world.json(client, "confidential", "on")["confidential"]

    for asked in ASKED:
        words = [word.replace("_", " ") for word in asked.split()]
        assert words[0] in commands.NAMES
        for form in ([], ["--json"]):
            done = world.run(mine, *words, *form)
            assert "unrecognized" not in done.stderr and "Traceback" not in done.stderr, done.stderr
            assert leaks(done.stdout + done.stderr) == [], asked
    world.json(mine, "map", "--out", world.root / "map.html")
    assert leaks((world.root / "map.html").read_text(encoding="utf-8")) == []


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


def test_it_says_what_holds_now_and_warns_that_a_regret_is_seen_everywhere(world):
    client = world.project("client")

    assert "client is not confidential" in world.text(client, "confidential")
    assert "client is now confidential" in world.text(client, "confidential", "on")
    regret = world.text(client, "regret", "--topic", "queue", "--chose", "rq", "--because", "lost jobs")
    assert "every project sees a regret's words" in regret
    assert "client is no longer confidential" in world.text(client, "confidential", "off")
