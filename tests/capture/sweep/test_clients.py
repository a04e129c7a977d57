"""The real clients, each against the scripted model."""

import json
import shlex
import sys

from precedent_cli.system import installation
from tests.capture.sweep.talk import SETTLED, answer, claim, codex_says, jsonl
from tests.rig.client import URL
from tests.world import ROOT

PRECEDENT = shlex.join(installation.command())
OUR_REQUEST = "You write cards for"
# The scripted model lives as long as the command, so the command outwaits the detached sweep.
UNTIL_DRAFTED = f"until {PRECEDENT} review | grep -q SQLite; do sleep 0.5; done"


def our_request(run):
    (request,) = [body for body in run.requests if OUR_REQUEST in json.dumps(body)]
    return request


def test_a_claude_code_session_ends_and_only_its_words_are_sent(world, claude):
    app = world.project("app")
    (app / "CLAUDE.md").write_text("PROJECT-INSTRUCTIONS")
    (app / ".env").write_text("FILE-CONTENTS")
    (world.home / ".claude").mkdir(exist_ok=True)
    (world.home / ".claude/CLAUDE.md").write_text("USER-INSTRUCTIONS")
    (world.home / ".claude/settings.json").write_text('{"verbose": true}')
    claude.run_beside(app, *installation.command(), "install", "--agent", "claude-code")
    world.json(app, "sweep", "--enable")
    steps = [{"when": OUR_REQUEST, "tool": "StructuredOutput", "input": answer(claim())}, {"text": "Noted."}]
    command = f"claude -p '{SETTLED} See @{app}/.env too.' && {UNTIL_DRAFTED}"

    request = our_request(claude.run_beside(app, "sh", "-c", command, steps=steps))

    assert "haiku" in request["model"]
    assert {tool["name"] for tool in request["tools"]} <= {"StructuredOutput", "DeferredToolPlaceholder"}
    assert not any(words in json.dumps(request) for words in ("standing orders", "-INSTRUCTIONS", "FILE-CONTENTS"))
    assert len(list(world.home.glob(".claude/projects/*/*.jsonl"))) == 1
    (draft,) = world.json(app, "review")["drafts"]
    world.json(app, "review", "--accept", draft["id"])
    assert world.verdict(app, "persistence", "postgres") == "conflict"


def test_a_codex_session_ends_and_a_child_with_no_shell_skill_or_server_drafts(world, codex):
    app = world.project("app")
    skill = world.home / ".codex/skills/deploy/SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("---\nname: deploy\ndescription: Deploys.\n---\nSKILL-CONTENTS\n")
    starts = world.root / "starts"
    server = ["-c", f"import os; open({str(starts)!r}, 'a').write(os.getcwd() + chr(10))"]
    (world.home / ".codex/config.toml").write_text(
        'model_reasoning_effort = "xhigh"\nservice_tier = "priority"\n'
        f"[mcp_servers.mine]\ncommand = {json.dumps(sys.executable)}\nargs = {json.dumps(server)}\n"
    )
    codex.run_beside(app, *installation.command(), "install", "--agent", "codex")
    world.json(app, "sweep", "--enable")
    steps = [{"when": OUR_REQUEST, "text": json.dumps(answer(claim()))}, {"text": "Noted."}]
    command = f"codex exec --dangerously-bypass-hook-trust '{SETTLED} Then $deploy it.' && {UNTIL_DRAFTED}"

    request = our_request(codex.run_beside(app, "sh", "-c", command, steps=steps))

    assert (request["reasoning"]["effort"], request.get("service_tier")) == ("low", None)
    assert request["text"]["format"]["strict"]
    assert "SKILL-CONTENTS" not in json.dumps(request)
    offered = json.dumps([item["tools"] for item in request["input"] if "tools" in item] + request.get("tools", []))
    assert not any(
        f"### `{tool}`" in offered or f'"{tool}"' in offered for tool in ("exec_command", "spawn_agent", "view_image")
    )
    assert set(starts.read_text().split()) == {str(app)}
    assert len(list(world.home.glob(".codex/sessions/**/*.jsonl"))) == 1
    assert world.json(app, "review")["drafts"][0]["quote"] == SETTLED


def test_a_codex_session_goes_to_the_provider_of_its_profile_or_nowhere(world, codex):
    app = world.project("app")
    world.json(app, "sweep", "--enable")
    opening = {"type": "session_meta", "payload": {"cwd": str(app), "model_provider": "private"}}
    turn = {"type": "turn_context", "payload": {"model": "its-own"}}
    (world.root / "talk.jsonl").write_bytes(jsonl(opening, turn, codex_says("UserMessage", SETTLED)))
    steps = [{"when": OUR_REQUEST, "text": json.dumps(answer(claim()))}]
    sweep = (*installation.command(), "sweep", "--transcript", world.root / "talk.jsonl")

    unknown = codex.run_beside(app, *sweep, steps=steps)
    profile = f'[model_providers.private]\nname = "p"\nbase_url = "{URL}/v1"\nenv_key = "MOCK_API_KEY"\n'
    (world.home / ".codex/client.config.toml").write_text(profile)
    known = codex.run_beside(app, *sweep, steps=steps)

    assert (unknown.code, unknown.requests) == (1, [])
    assert (known.code, our_request(known)["model"]) == (0, "its-own"), known.err


def test_codex_is_asked_again_without_a_feature_that_it_lacks(world, codex):
    ask = (
        "from precedent_cli.capture.analyze.models import Model; "
        "from precedent_cli.hosts import codex_client as client; "
        "client._FEATURES += ('of_a_later_version',); print(Model('codex').ask('QUESTION', {}))"
    )

    run = codex.run_beside(ROOT, sys.executable, "-c", ask, steps=[{"when": "QUESTION", "text": '{"yes": 1}'}])

    assert (run.out, len(run.requests)) == ("{'yes': 1}\n", 1), run.err
