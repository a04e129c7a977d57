import json
import shlex

import pytest

from tests.hosts.support import BRIEF, PROMPT, RECORD, SCRIPTS, SKILLS, fixed_path

EXEC = ("exec", "--dangerously-bypass-hook-trust")
# This sandbox may write all of /tmp, where the test's store would then be writable for the wrong reason.
WORKSPACE = ("-s", "workspace-write", "-c", "sandbox_workspace_write.exclude_slash_tmp=true")


def call(tool, argument):
    return {"tool": "exec", "input": f"text(await tools.{tool}({json.dumps(argument)}))"}


def shell(command):
    return call("exec_command", {"cmd": command, "login": False})


def cli(world):
    (launcher,) = world.home.glob(f".codex/plugins/cache/*/*/*/{SCRIPTS}/precedent")
    return shlex.quote(str(launcher))


def ask_app_server(codex, world, method, params):
    hello = {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "1"}}}
    messages = [hello, {"method": "initialized"}, {"id": 2, "method": method, "params": params}]
    (world.root / "replies").unlink(missing_ok=True)
    talk = "{ cat; until grep -qs '\"id\":2' replies; do sleep 0.1; done; } | codex app-server >replies; cat replies"
    run = codex.run_beside(world.root, "sh", "-c", talk, stdin="".join(f"{json.dumps(m)}\n" for m in messages))
    (answer,) = [reply for reply in map(json.loads, run.out.splitlines()) if reply.get("id") == 2]
    return answer["result"]


def trust_hooks(codex, world):
    """Has the client store the hashes that it lists. It splits a plugin's in two, so they cannot just be copied."""
    hooks = ask_app_server(codex, world, "hooks/list", {})["data"][0]["hooks"]
    trust = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in hooks}
    edit = {"keyPath": "hooks.state", "value": trust, "mergeStrategy": "upsert"}
    ask_app_server(codex, world, "config/batchWrite", {"edits": [edit]})


def test_the_plugin_briefs_lists_its_skills_and_checks_in_the_default_sandbox(codex_with_plugin, world, bot):
    steps = [shell(f"{cli(world)} check --topic persistence --chose sqlite"), shell(f"{cli(world)} {RECORD}")]

    run = codex_with_plugin.run(bot, *EXEC, "hi", steps=steps)

    assert "sandbox: read-only" in run.err
    assert BRIEF in run.texts[0] and cli(world) in run.texts[0]
    assert [skill for skill in SKILLS if f"{skill}/SKILL.md" not in run.texts[0]] == []
    assert "CONFLICT" in run.texts[1] and "SQLite locks up" in run.texts[1]
    assert "install --agent codex" in run.texts[2]
    assert b"Webhooks" not in world.journal()
    assert world.faults() == ""


def test_a_write_is_refused_until_install_has_added_the_writable_roots(codex_with_plugin, world, bot):
    steps = [shell(f"{cli(world)} {RECORD}")]

    assert codex_with_plugin.run(bot, *EXEC, *WORKSPACE, "hi", steps=steps).told_model("install --agent codex")
    world.json(world.home, "install", "--agent", "codex")
    codex_with_plugin.run(bot, *EXEC, *WORKSPACE, "hi", steps=steps)

    assert world.verdict(bot, "ingest", "webhook") == "consistent"


@pytest.mark.parametrize(
    ("world", "config", "level"),
    [
        ("plain", "", "all"),
        ("a machine", 'default_permissions = ":read-only"', "all"),
        ("a machine", 'default_permissions = "mine"\n[permissions.mine]\nextends = ":read-only"', "reads"),
    ],
    indirect=["world"],
    ids=["read-only", "a built-in profile", "the user's profile"],
)
def test_install_lets_lookups_and_records_through_with_no_approval(codex, world, bot, settings, config, level):
    settings(".codex/config.toml", config)
    world.json(world.home, "install", "--agent", "codex", "--allow", level)
    commands = ("check --chose sqlite --chose mysql", RECORD, "tag --add unasked", "list > ~/saved")

    run = codex.run(bot, *EXEC, "hi", steps=[shell(f"{fixed_path(world)} {command}") for command in commands])

    assert fixed_path(world) in run.texts[0] and "CONFLICT" in run.texts[1]
    assert world.verdict(bot, "ingest", "webhook") == "consistent"
    assert run.told_model("Codex's sandbox does not allow it") == (level == "all")
    assert not (world.home / "saved").exists()


def test_a_subagent_is_briefed(codex_with_plugin, bot):
    task = {"task_name": "look", "message": "SUBTASK", "fork_turns": "none"}
    steps = [{"tool": "spawn_agent", "namespace": "collaboration", "input": task}]
    steps += [{"when": "MAINTASK", "tool": "wait_agent", "namespace": "collaboration", "input": {}}]

    run = codex_with_plugin.run(bot, *EXEC, "MAINTASK", steps=steps)

    (subagent,) = [text for text in run.texts if "SUBTASK" in text and "MAINTASK" not in text]
    assert subagent.count(BRIEF) == 1


def test_the_plugin_guards_a_patch_sent_as_a_tool_or_through_the_shell(codex_with_plugin, world, bot, warning):
    world.record(bot, "web framework", "fastapi", "--rejected", "flask", why=(reason := "it hid our async bugs"))
    patch = "*** Begin Patch\n*** Update File: requirements.txt\n@@\n httpx\n+celery\n*** End Patch\n"
    script = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: app.py\n+import flask\n*** End Patch\nEOF\n"

    run = codex_with_plugin.run(bot, *EXEC, *WORKSPACE, "hi", steps=[call("apply_patch", patch), shell(script)])

    assert (run.repeats(warning), run.repeats(reason)) == ([0, 1, 1], [0, 0, 1])
    assert "celery" in (bot / "requirements.txt").read_text() and (bot / "app.py").exists()


def test_installed_hooks_are_skipped_until_trusted_and_doctor_agrees(codex, world, bot):
    world.json(world.home, "install", "--agent", "codex")
    assert not codex.run(bot, "exec", "hi").told_model(BRIEF)
    assert "untrusted hooks" in world.run(bot, "doctor").stdout

    trust_hooks(codex, world)

    (request,) = codex.run(bot, "exec", "hi").texts
    assert BRIEF in request
    assert [skill for skill in SKILLS if f"{skill}/SKILL.md" not in request] == []
    assert world.json(bot, "doctor")["findings"] == []


def test_the_plugins_hooks_stay_trusted_after_use_and_doctor_agrees(codex_with_plugin, world, bot, warning, reopened):
    """Codex ties its trust to the plugin's contents, and running precedent adds bytecode to them."""
    codex_with_plugin.stub("pip", "echo the stub ran")
    assert "untrusted hooks" in world.run(bot, "doctor").stdout
    trust_hooks(codex_with_plugin, world)

    assert "the plugin hook ran" in world.text(bot, "doctor")
    run = codex_with_plugin.run(bot, "exec", PROMPT, steps=[shell("pip install celery")])

    assert (BRIEF in run.texts[0], reopened in run.texts[0]) == (True, True), run.err
    assert run.texts[1].count(warning) > run.texts[0].count(warning), run.err


def test_the_mcp_server_reads_and_writes_past_a_read_only_sandbox(codex, world, bot):
    world.json(world.home, "install", "--agent", "codex", "--mcp")
    decision = {"title": "Webhooks", "topic": "ingest", "chose": "webhook", "rationale": "no polling"}
    steps = [
        call("mcp__precedent__check", {"topic": "persistence", "chose": "sqlite"}),
        call("mcp__precedent__record", decision),
    ]
    # Otherwise Codex begins its first turn without a server that is still starting.
    awaited = ("-c", "mcp_servers.precedent.required=true", "-c", "mcp_servers.precedent.startup_timeout_sec=60")

    run = codex.run(bot, *EXEC, *awaited, "hi", steps=steps)

    assert "sandbox: read-only" in run.err
    assert "SQLite locks up" in run.texts[1]
    assert world.verdict(bot, "ingest", "webhook") == "consistent"
