import json

import pytest

from tests.hosts.support import BRIEF, RECORD, SCRIPTS, SKILLS, fixed_path
from tests.world import ROOT


def delegate(kind):
    task = {"description": "look", "prompt": "SUBTASK", "subagent_type": kind, "run_in_background": False}
    return [{"tool": "Agent", "input": task}]


def bash(command):
    return {"tool": "Bash", "input": {"command": command}}


def test_the_client_accepts_the_manifests(claude, published):
    assert "Validation passed" in claude.run(published, "plugin", "validate", "--strict", published).out


def test_the_plugin_briefs_a_session_and_lists_its_skills(claude_with_plugin, world, bot):
    (request,) = claude_with_plugin.run(bot, "-p", "hi").texts

    assert BRIEF in request and "persistence: postgres" in request
    assert f"{world.home}/.claude/plugins/cache/" in request
    assert [skill for skill in SKILLS if f"precedent:{skill}: " not in request] == []
    assert world.faults() == ""


@pytest.mark.parametrize(("kind", "briefed"), [("general-purpose", True), ("Explore", False)])
def test_a_subagent_is_briefed_unless_it_only_reads(claude_with_plugin, bot, kind, briefed):
    run = claude_with_plugin.run(bot, "-p", "MAINTASK", steps=delegate(kind))

    (subagent,) = [text for text in run.texts if "SUBTASK" in text and "MAINTASK" not in text]
    assert (BRIEF in subagent) == briefed


def test_the_brief_returns_after_compaction(claude_with_plugin, bot):
    claude_with_plugin.run(bot, "-p", "hi")
    claude_with_plugin.run(bot, "-p", "--continue", "/compact")

    request = claude_with_plugin.run(bot, "-p", "--continue", "and now?").texts[-1]

    assert "SessionStart:compact" in request or "being continued" in request
    assert request.count(BRIEF) == 1


def test_a_command_that_fails_and_a_monitor_are_guarded(claude_with_plugin, world, bot, warning):
    world.record(bot, "web framework", "fastapi", "--rejected", "flask", why=(reason := "it hid our async bugs"))
    claude_with_plugin.stub("add-queue", "echo celery >>requirements.txt; exit 1")
    claude_with_plugin.stub("pip", "true")
    watch = {"command": "pip install flask", "description": "install", "timeout_ms": 1000, "persistent": False}
    steps = [bash("add-queue"), {"tool": "Monitor", "input": watch}]

    run = claude_with_plugin.run(bot, "-p", "hi", "--allowedTools", "Bash,Monitor", steps=steps)

    assert (run.repeats(warning)[:3], run.repeats(reason)[:3]) == ([0, 1, 1], [0, 0, 1])


def test_install_brings_the_brief_the_skills_and_the_mcp_tools(claude, world, bot):
    world.json(world.home, "install", "--agent", "claude-code", "--mcp")
    decision = {"title": "Webhooks", "topic": "ingest", "chose": "webhook", "rationale": "no polling"}
    steps = [
        {"tool": "mcp__precedent__check", "input": {"topic": "persistence", "chose": "sqlite"}},
        {"tool": "mcp__precedent__record", "input": decision},
    ]

    run = claude.run(bot, "-p", "hi", "--allowedTools", "mcp__precedent", steps=steps)

    assert BRIEF in run.texts[0]
    assert [skill for skill in SKILLS if f"- {skill}: " not in run.texts[0]] == []
    assert "SQLite locks up" in run.texts[1]
    assert world.verdict(bot, "ingest", "webhook") == "consistent"


def test_two_channels_brief_once_and_doctor_removes_the_second(claude, world, bot, marketplace):
    world.json(world.home, "install", "--agent", "claude-code")
    claude.run(world.home, "plugin", "marketplace", "add", marketplace)
    claude.run(world.home, "plugin", "install", "precedent@ours")

    assert claude.run(bot, "-p", "hi").texts[0].count(BRIEF) == 1
    assert "double install" in world.run(bot, "doctor").stdout
    assert "the plugin hook ran" in world.text(bot, "doctor", "--repair")
    assert world.json(world.home, "install", "--agent", "claude-code")["changed"] == []


def test_with_allow_rules_a_question_costs_no_prompt_and_a_decision_one(claude_with_plugin, world, bot):
    def prompts(prompt, skill, *commands):
        """With no terminal, the client lists each prompt as a denial."""
        steps = [{"tool": "Skill", "input": {"skill": f"precedent:precedent-{skill}"}}]
        steps += [bash(f"{fixed_path(world)} {command}") for command in commands]
        run = claude_with_plugin.run(bot, "-p", prompt, "--output-format", "json", steps=steps)
        assert fixed_path(world) in run.texts[0] and run.told_model("CONFLICT")
        return len(json.loads(run.out)["permission_denials"])

    check = "check --chose sqlite --chose mysql"
    world.json(world.home, "install", "--agent", "claude-code", "--allow", "reads")
    assert prompts("SQLite or MySQL?", "check", check, "search 'why not sqlite'", "list") == 0
    assert prompts("We've decided on webhooks.", "record", check, RECORD) == 1

    world.json(world.home, "install", "--agent", "claude-code", "--allow", "all")
    assert prompts("We've decided on webhooks.", "record", check, RECORD) == 0
    assert prompts("Save them.", "check", check, "list > ~/saved", "list && touch ~/saved", "export --out ~/saved") == 3
    assert world.verdict(bot, "ingest", "webhook") == "consistent"


def test_its_sandbox_refuses_a_record_until_install_has_opened_it(claude, world, bot, settings, program):
    program("bwrap"), program("socat")
    settings(".claude/settings.json", {"sandbox": {"enabled": True, "failIfUnavailable": True}})

    def record():
        steps = [bash(f"'{ROOT / SCRIPTS}/precedent' {RECORD}")]
        return claude.run(bot, "-p", "hi", "--allowedTools", "Bash", steps=steps)

    refused = record()
    assert refused.told_model("Claude Code's sandbox does not allow it") and not refused.told_model("--home")
    assert "sandbox may now write the store" in world.text(world.home, "install", "--agent", "claude-code")
    record()

    assert world.verdict(bot, "ingest", "webhook") == "consistent"
