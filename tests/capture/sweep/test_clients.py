"""The real clients, each against the scripted model."""

import json
import shlex
import sys

from precedent_cli.system import installation
from tests.capture.sweep.talk import SETTLED, answer, claim
from tests.world import ROOT

PRECEDENT = shlex.join(installation.command())
SWEEP_REQUEST = "report the lasting decisions"
# The scripted model lives as long as the command, so the command outwaits the detached sweep.
UNTIL_DRAFTED = f"until {PRECEDENT} review | grep -q SQLite; do sleep 0.3; done"


def sweep_request(run):
    (request,) = [body for body in run.requests if SWEEP_REQUEST in json.dumps(body)]
    return request


def test_a_claude_code_session_ends_and_its_draft_reaches_the_next_brief(world, claude):
    app = world.project("app")
    (app / "CLAUDE.md").write_text("PROJECT-INSTRUCTIONS")
    claude.run_beside(app, *installation.command(), "install", "--agent", "claude-code")
    world.json(app, "sweep", "--enable")
    steps = [{"when": SWEEP_REQUEST, "tool": "StructuredOutput", "input": answer(claim())}, {"text": "Noted."}]

    session = claude.run_beside(app, "sh", "-c", f"claude -p '{SETTLED}' && {UNTIL_DRAFTED}", steps=steps)

    request = sweep_request(session)
    assert "haiku" in request["model"]
    assert {tool["name"] for tool in request["tools"]} <= {"StructuredOutput", "DeferredToolPlaceholder"}
    assert not any(words in json.dumps(request) for words in ("standing orders", "PROJECT-INSTRUCTIONS"))
    assert len(list(world.home.glob(".claude/projects/*/*.jsonl"))) == 1
    world.json(app, "sweep", "--disable")
    assert claude.run(app, "-p", "Hello again.").told_model("1 draft waits")
    (draft,) = world.json(app, "review")["drafts"]
    world.json(app, "review", "--accept", draft["id"])
    assert world.verdict(app, "persistence", "postgres") == "conflict"


def test_codex_is_asked_again_without_a_feature_that_it_lacks(world, codex):
    ask = (
        "from precedent_cli.features.capture.sweep import clients; from precedent_cli.hosts.codex import client; "
        "client._FEATURES += ('of_a_later_version',); print(clients.ask('codex', 'QUESTION'))"
    )

    run = codex.run_beside(ROOT, sys.executable, "-c", ask, steps=[{"when": "QUESTION", "text": '{"yes": 1}'}])

    assert (run.out, len(run.requests)) == ("{'yes': 1}\n", 1), run.err


def test_a_codex_session_ends_and_a_child_with_no_shell_or_mcp_server_drafts(world, codex):
    app = world.project("app")
    codex.run_beside(app, *installation.command(), "install", "--agent", "codex")
    world.json(app, "sweep", "--enable")
    starts = world.root / "starts"
    server = ["-c", f"import os; open({str(starts)!r}, 'a').write(os.getcwd() + chr(10))"]
    with (world.home / ".codex/config.toml").open("a") as config:
        config.write(f"\n[mcp_servers.mine]\ncommand = {json.dumps(sys.executable)}\nargs = {json.dumps(server)}\n")
    steps = [{"when": SWEEP_REQUEST, "text": json.dumps(answer(claim()))}, {"text": "Noted."}]
    command = f"codex exec --dangerously-bypass-hook-trust '{SETTLED}' && {UNTIL_DRAFTED}"

    request = sweep_request(codex.run_beside(app, "sh", "-c", command, steps=steps))

    assert (request["model"], request["text"]["format"]["strict"]) == ("gpt-6-luna", True)
    offered = json.dumps([item["tools"] for item in request["input"] if "tools" in item])
    assert not any(
        f"### `{tool}`" in offered or f'"{tool}"' in offered for tool in ("exec_command", "spawn_agent", "view_image")
    )
    assert set(starts.read_text().split()) == {str(app)}
    assert len(list(world.home.glob(".codex/sessions/**/*.jsonl"))) == 1
    assert world.json(app, "review")["drafts"][0]["quote"] == SETTLED
