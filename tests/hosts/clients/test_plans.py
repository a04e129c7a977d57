"""The plan check in the real clients."""

import json

from tests.hosts.clients.test_codex import trust_hooks

PLAN = "1. Add Celery with a Redis broker.\n2. Move the reminders to it."
NOTICE = "this plan goes against what is on record"
SENT_BACK = "Sent back once"


def claude_plans(claude, world, bot):
    """The client offers its plan tool only where someone can answer, so this speaks its streaming protocol."""
    plan_file = {"file_path": f"{world.home}/.claude/plans/{{found}}", "content": PLAN}
    steps = [
        {"tool": "Write", "input": plan_file, "find": r"(?<=/plans/)[\w-]+\.md"},  # the client picks the name
        {"tool": "ExitPlanMode", "input": {}},
    ]
    flags = ("--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
    flags += ("--permission-mode", "plan", "--permission-prompt-tool", "stdio")
    message = {"type": "user", "message": {"role": "user", "content": "plan the reminders"}}
    return claude.run(bot, "-p", *flags, steps=steps, stdin=json.dumps(message) + "\n")


def test_claude_shows_a_notice_on_a_plan(claude_with_plugin, world, bot, warning):
    run = claude_plans(claude_with_plugin, world, bot)

    notices = [row for row in run.out.splitlines() if NOTICE in row and json.loads(row)["type"] == "system"]
    assert notices and warning in notices[0]
    assert not run.told_model(SENT_BACK)


def test_pause_sends_claudes_plan_back(claude_with_plugin, world, bot, warning):
    world.json(bot, "guard", "pause")

    run = claude_plans(claude_with_plugin, world, bot)

    assert SENT_BACK in run.texts[-1] and warning in run.texts[-1].partition(NOTICE)[2]


def codex_plans(codex, world, bot):
    """Plan mode is reached only through the client's app server."""
    hello = {"clientInfo": {"name": "test", "version": "1"}, "capabilities": {"experimentalApi": True}}
    opening = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "initialized"},
        {"id": 2, "method": "thread/start", "params": {"cwd": str(bot)}},
    ]
    turn = {"threadId": "THREAD", "input": [{"type": "text", "text": "plan the reminders"}]}
    turn["collaborationMode"] = {"mode": "plan", "settings": {"model": "gpt-5"}}
    (world.root / "turn").write_text(json.dumps({"id": 3, "method": "turn/start", "params": turn}) + "\n")
    talk = """
        wait_for() { until grep -qs "$1" replies; do sleep 0.1; done; }
        {
            cat
            wait_for '"id":2'
            thread=$(sed -n 's/.*"id":2,"result":{"thread":{"id":"\\([^"]*\\)".*/\\1/p' replies)
            sed "s/THREAD/$thread/" turn
            wait_for 'turn/completed\\|"id":3,"error"\\|"error":.*"id":3'
        } | codex app-server >replies
        cat replies
    """
    world.json(world.home, "install", "--agent", "codex")
    trust_hooks(codex, world)
    (world.root / "replies").unlink()
    steps = [{"text": f"<proposed_plan>\n{PLAN}\n</proposed_plan>"}]
    stdin = "".join(f"{json.dumps(message)}\n" for message in opening)
    return codex.run_beside(world.root, "sh", "-c", talk, stdin=stdin, steps=steps)


def test_codex_shows_a_notice_on_a_plan(codex, world, bot, warning):
    run = codex_plans(codex, world, bot)

    assert warning in run.out.partition(NOTICE)[2]
    assert len(run.requests) == 1


def test_pause_sends_codexs_plan_back(codex, world, bot, warning):
    world.json(bot, "guard", "pause")

    run = codex_plans(codex, world, bot)

    assert [SENT_BACK in text for text in run.texts] == [False, True]
