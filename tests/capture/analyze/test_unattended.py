"""The loop that `scan --with` runs."""

import json

from precedent_cli.system import installation
from tests.capture.sweep.talk import StandIn

SUBJECT = "Use tabs instead of spaces"


def repository(world, name):
    app = world.project(f"code/{name}")
    (app / "main.py").write_text(f"name = {name!r}\n")
    world.git(app, "add", "-A")
    world.git(app, "commit", "-qm", f"{SUBJECT}\n\nIt is {name.upper()}.")
    return app


def scan(world, *flags, where=None):
    return world.run(where or world.home, "scan", world.home / "code", "--apply", *flags)


def test_a_failed_run_is_resumed_and_nothing_is_paid_twice(world):
    for name in "abcdefg":
        repository(world, name)
    model = StandIn(world)
    model.answers(raw='{"result": "Rate limit reached"}', exit=1)
    limited = scan(world, "--with", "claude")
    refused_calls = len(model.calls())
    model.answers()

    assert (limited.returncode, "Rate limit" in limited.stdout + limited.stderr, refused_calls < 7) == (1, True, True)
    assert [scan(world, "--with", "claude").returncode for _ in range(2)] == [0, 0]
    assert len(model.calls()) - refused_calls == 7


def test_a_confidential_project_is_sent_only_from_inside_it(world):
    repository(world, "open")
    secret = repository(world, "hidden")
    world.json(secret, "confidential", "on")
    model = StandIn(world)
    model.answers()
    command = f'"{model.program("codex")}"'

    outside = scan(world, "--with-command", command)
    scan(world, "--with-command", command, where=secret)

    assert "characters go to the command" in outside.stderr
    assert ["HIDDEN" in call["prompt"] for call in model.calls()] == [False, True]


def test_the_real_claude_code_drafts_from_a_commit(world, claude):
    app = repository(world, "app")
    sha = world.git(app, "rev-parse", "HEAD")[:8]
    card = {name: [] for name in ("topics", "chose", "rejected", "cues", "signs", "paths")}
    card |= {"id": sha, "evidence": SUBJECT, "statement": "Indent with tabs.", "portable": True}
    card |= dict.fromkeys(("rationale", "title", "replaces"), "")
    reply = {"cards": [card], "done": [], "touched": []}
    command = (*installation.command(), "scan", ".", "--apply", "--with", "claude")

    run = claude.run_beside(app, *command, steps=[{"when": SUBJECT, "tool": "StructuredOutput", "input": reply}])

    assert (run.code, len(run.requests)) == (0, 1), run.err
    assert "Indent with tabs." in json.dumps(world.json(app, "review")["drafts"])
