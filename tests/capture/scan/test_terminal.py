"""The guided scan and the review, through a real terminal."""

import json
import os
import select
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.capture.scan.repositories import service, write
from tests.capture.scan.test_scan import statuses
from tests.capture.sweep.talk import SETTLED, StandIn, user
from tests.capture.sweep.test_runner import kept_by_claude

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

STORE = "[c]onfidential NAME"
RULE = "Keep money in whole cents."


@pytest.fixture
def talk(world):
    """Runs a command, and gives each answer once its question is shown. Only the test's own programs can be found."""
    tools = world.root / "bin"
    tools.mkdir()
    (tools / "git").symlink_to(shutil.which("git"))

    def talk(words, *answers, exit_code=0):
        keyboard, terminal = os.openpty()
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        process = subprocess.Popen(
            [*world.cli, *words], cwd=world.home, env=world.env | {"PATH": str(tools)}, **streams
        )
        os.close(terminal)
        shown, answered_to, waiting = b"", 0, list(answers)
        try:
            while True:
                assert select.select([keyboard], [], [], 40)[0], f"it waits after: {shown[-600:].decode()}"
                try:
                    piece = os.read(keyboard, 4096)
                except OSError:  # how Linux says that the terminal was closed
                    break
                if not piece:
                    break
                shown += piece
                if waiting and waiting[0][0].encode() in shown[answered_to:]:
                    os.write(keyboard, f"{waiting.pop(0)[1]}\n".encode())
                    answered_to = len(shown)
            assert (process.wait(40), waiting) == (exit_code, []), shown.decode()
        finally:
            process.kill()
            os.close(keyboard)
        return shown.decode()

    return talk


def model(world, source):
    """A command that stands in for a model."""
    (world.root / "model.py").write_text(source)
    return shlex.join([sys.executable, str(world.root / "model.py")])


def test_a_no_stores_nothing_and_a_repository_can_be_skipped_or_marked(world, talk):
    shop, blog, acme = (service(world, name) for name in ("shop", "blog", "acme"))

    assert "Nothing was stored" in talk(["scan", "code"], (STORE, ""))
    assert not world.store.exists()
    answers = [(STORE, answer) for answer in ("skip nobody", "s blog", "c acme", "y")]
    shown = talk(["scan", "code"], *answers, ("your own?", ""), ("them now?", "n"))

    assert 'no repository here is named "nobody"' in shown and "Stored tags for 2 projects" in shown
    assert (len(statuses(world, shop)), statuses(world, blog)) == (2, {})
    assert world.json(acme, "confidential")["confidential"]


def test_each_step_can_be_declined_and_then_nothing_is_sent_or_wired(world, talk):
    service(world, "shop")
    (world.home / ".claude").mkdir()
    write(world.root, {"bin/claude": f"#!/bin/sh\necho >{world.root}/called\n"})
    (world.root / "bin/claude").chmod(0o755)
    questions = (
        "your own?",
        "Let claude read them?",
        "them now?",
        "for all your projects?",
        "Keep learning from them?",
    )

    talk(["scan", "code"], (STORE, "y"), *((question, "") for question in questions))

    assert not (world.root / "called").exists() and not list((world.home / ".claude").iterdir())
    assert not world.json(world.home, "sweep", "--status")["enabled"]
    assert [owner["kind"] for owner in world.json(world.home, "owner")["owners"]] == ["work"]


def test_a_yes_to_each_step_ends_on_the_brief_of_a_new_project(world, talk):
    for name in ("shop", "blog"):
        write(service(world, name), {"AGENTS.md": f"{RULE}\n"})
    source = next(each for each in world.json(world.home / "code/shop", "analyze")["sources"] if RULE in each["text"])
    answer = json.dumps({"cards": [{"id": source["id"], "statement": RULE, "evidence": RULE}]})
    (world.home / ".claude").mkdir()
    write(world.root, {"bin/claude": "#!/bin/sh\nexit 1\n"})
    (world.root / "bin/claude").chmod(0o755)

    shown = talk(
        ["scan", "code", "--with-command", model(world, f"print({answer!r})")],
        *[(STORE, "y"), ("your own?", "7"), ("your own?", "1"), ("read them?", "y"), ("them now?", "y")],
        *[("[q]uit?", "a all"), ("for all your projects?", "y"), ("Keep learning from them?", "y")],
    )

    brief = shown.partition("In a new project")[2]
    assert "1 to 2 of 2" in shown
    assert all(words in brief for words in ("We need async calls.", "fastapi")), brief
    assert "session-start" in (world.home / ".claude/settings.json").read_text()
    assert world.json(world.home, "sweep", "--status")["enabled"]


@pytest.mark.parametrize("answer", ["y", "n"])
def test_past_conversations_are_read_on_a_yes_and_their_drafts_are_reviewed(world, talk, answer):
    shop, client = service(world, "shop"), StandIn(world)
    client.program("claude").rename(world.root / "bin/claude")
    kept_by_claude(client, shop, "one.jsonl", user(SETTLED), day=1)

    talk(
        ["scan", "code"],
        *[(STORE, "y"), ("your own?", ""), ("Let claude read them?", "n"), ("Read them?", answer)],
        *[("them now?", "y"), ("[q]uit?", "a all"), ("for all your projects?", ""), ("Keep learning from them?", "")],
    )

    assert [SETTLED in call["prompt"] for call in client.calls()] == ([True] if answer == "y" else [])
    assert statuses(world, shop).get("SQLite for storage") == ("accepted" if answer == "y" else None)


def test_a_failed_call_is_named_and_what_was_stored_stays(world):
    shop = service(world, "shop")
    words = ["scan", "code", "--with-command", model(world, f"open({str(world.root / 'called')!r}, 'w')")]

    assert "With --apply: About" in world.text(world.home, *words)
    assert not (world.root / "called").exists()
    done = world.run(world.home, *words, "--apply")

    assert (done.returncode, "failed: shop" in done.stdout, len(statuses(world, shop))) == (1, True, 2)


def test_one_answer_settles_a_decision_in_all_its_projects(world, talk):
    blog, shop = service(world, "blog"), service(world, "shop")
    write(blog, {"CLAUDE.md": "- Use uv, not Poetry.\n- Use pytest, never unittest.\n"})
    world.json(world.home, "scan", "code", "--apply")

    shown = talk(["review", "--everywhere"], *(("[q]uit?", answer) for answer in ("a 9", "r 1", "a 2", "q")))

    assert [statuses(world, folder)["httpx over requests"] for folder in (blog, shop)] == ["retracted"] * 2
    assert sorted(statuses(world, blog).values()) == ["accepted", "accepted", "proposed", "retracted"]
    assert "1 draft(s) still wait" in shown
