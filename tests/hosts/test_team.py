import json
import sys

import pytest

from precedent_cli.hosts.agents import AGENTS
from tests.hosts.support import SKILLS, commands_of, needs_sh, session_start, snapshot, start
from tests.world import ROOT, World

EVERY_AGENT = [word for agent in AGENTS for word in ("--agent", agent)]


def wire(world, bot, *words):
    return world.json(world.home, "install", *(words or EVERY_AGENT), "--scope", "project", "--project", bot)


def test_it_writes_no_personal_path_and_uninstall_leaves_no_trace(world, bot):
    (bot / ".claude").mkdir()
    (bot / ".claude/settings.json").write_text('{\n  "model": "big"\n}\n')
    before = snapshot(bot)

    wire(world, bot)

    written = b"".join(data for path, data in snapshot(bot).items() if path not in before or ".claude" in path.parts)
    assert [path for path in (world.root, ROOT, sys.prefix) if str(path).encode() in written] == []
    assert sorted(path.parent.name for path in bot.glob(".claude/skills/*/SKILL.md")) == SKILLS
    assert not any(world.home.glob(".c[lou][adpr]*")) and wire(world, bot)["changed"] == []
    world.json(bot, "uninstall", "--scope", "project")
    assert snapshot(bot) == before


@needs_sh
@pytest.mark.parametrize("shell", ["sh", "zsh", "fish", "pwsh"])
def test_its_hooks_brief_with_precedent_and_are_silent_without(world, bot, program, shell):
    wire(world, bot, "--agent", "codex")
    (command,) = commands_of(json.loads((bot / ".codex/hooks.json").read_text()), "SessionStart")
    teammate = World(world.root / "teammate")
    teammate.env["PATH"] = "/usr/bin:/bin"

    words = (program(shell), "-c", command)
    ours, theirs = (start(each, bot, *words, stdin=session_start(bot)) for each in (world, teammate))

    assert "postgres" in ours.stdout
    assert (theirs.returncode, theirs.stdout, theirs.stderr) == (0, "", "")


@needs_sh
def test_a_teammate_who_has_precedent_on_the_path_is_briefed(world, bot):
    wire(world, bot, "--agent", "claude-code")
    world.json(world.home, "uninstall")
    (command,) = commands_of(json.loads((bot / ".claude/settings.json").read_text()), "SessionStart")
    path = f"{ROOT}/adapters/claude/skills/precedent/scripts:/usr/bin:/bin"

    assert "postgres" in start(world, bot, "sh", "-c", command, stdin=session_start(bot), env={"PATH": path}).stdout


def test_doctor_runs_only_the_commands_that_install_would_write(world, bot):
    wire(world, bot, "--agent", "gemini")
    assert "this repository's hook ran" in world.text(bot, "doctor")
    file = bot / ".gemini/settings.json"
    file.write_text(file.read_text().replace("git -c", f"git init -q '{world.root.as_posix()}/ran'; git -c"))

    assert "were not run" in world.text(bot, "doctor")
    assert not (world.root / "ran").exists()


def test_allow_rules_stay_out_of_the_repository(world, bot, settings):
    wire(world, bot, "--agent", "claude-code", "--allow", "reads")

    assert list(json.loads((bot / ".claude/settings.json").read_text())) == ["hooks"]
    assert list(settings(".claude/settings.json")) == ["permissions"]


def test_what_would_land_in_the_wrong_settings_is_refused(world, bot):
    before = snapshot(world.home)

    assert "--scope project" in world.refused(bot, "install", "--agent", "codex", "--project", ".")
    assert "home folder" in world.refused(world.home, "install", "--agent", "codex", "--scope", "project")
    assert "this machine" in world.refused(bot, "install", "--agent", "codex", "--scope", "project", "--mcp")
    assert snapshot(world.home) == before


@needs_sh
def test_a_link_out_of_the_repository_is_not_followed(world, bot):
    (world.home / ".claude").mkdir()
    (bot / ".claude").symlink_to(world.home / ".claude")

    assert "leads out" in world.refused(bot, "install", "--agent", "claude-code", "--scope", "project")
    assert list((world.home / ".claude").iterdir()) == []
