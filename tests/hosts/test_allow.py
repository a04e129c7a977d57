import json
import os
import shutil
import subprocess
import sys

import pytest

from precedent_cli.commands import parser_for
from precedent_cli.setup.allowing import READS, RECORDING
from tests.hosts.support import SCRIPTS, context_of, fixed_path, needs_sh, session_start, snapshot, start
from tests.world import ROOT

CLAUDE, CODEX = ".claude/settings.json", ".codex/config.toml"
FIXED = ".local/state/precedent/bin/precedent"
ATTENDED = {"CLAUDE_CODE_SESSION_ATTENDED": "1"}
HARMLESS_FLAGS = """
--all --budget --chose --everywhere --help --home --incomplete --json --limit
--min-principle --min-projects --min-shared --only-if-relevant --project --status --topic -h

--batch --because --body --confidence --considered --constraint --date --decided-by --despite --diverges-from --forbid
--id --path --rationale --rejected --reversible --review-by --scope --statement --supersedes --title --why-not
--cue --sign

--answer --retry
"""
WITH_RULES = ("--agent", "claude-code", "--agent", "codex", "--agent", "gemini")


def install(world, *words):
    return world.json(world.home, "install", *words)


def allowed(settings):
    rules = settings(CLAUDE).get("permissions", {}).get("allow", [])
    return {rule.split()[-2] for rule in rules if rule.startswith("Bash") and "precedent" in rule}


def test_rules_come_only_when_asked_for_and_follow_the_last_level_given(world, settings):
    install(world, "--agent", "claude-code")
    assert allowed(settings) == set()
    assert "--allow reads" in world.text(world.home, "doctor")

    install(world, "--agent", "claude-code", "--allow", "all")
    assert install(world, "--agent", "claude-code")["changed"] == []
    assert allowed(settings) == {*READS, "record", "diverge", "amend", "analyze"}

    install(world, "--agent", "claude-code", "--allow", "reads")
    assert allowed(settings) == {"check", "brief", "search", "plan", "show", "list", "history", "suggest"}
    assert "lookups run without asking" in world.text(world.home, "doctor")


def test_uninstall_takes_back_what_was_added_and_nothing_that_was_the_users(world, settings):
    theirs = {
        "permissions": {"allow": [f"Bash({fixed_path(world)} list *)"]},
        "sandbox": {"filesystem": {"allowWrite": [str(world.store)]}},
    }
    settings(CLAUDE, theirs)
    config = settings(CODEX, text := 'default_permissions = "mine"\n\n[permissions.mine]\nextends = ":workspace"\n')
    install(world, *WITH_RULES, "--allow", "all")
    assert config.read_text().count('"write"') == 2

    moved_store = {"PRECEDENT_HOME": str(world.root / "moved")}
    assert world.run(world.home, "uninstall", *WITH_RULES, env=moved_store).returncode == 0

    assert (settings(CLAUDE), config.read_text()) == (theirs, text)
    assert [path.name for path in snapshot(world.home) if "precedent" in path.name] == []


def test_a_host_with_no_such_rules_says_so(world):
    assert "No allow rule was written" in install(world, "--agent", "copilot", "--allow", "reads")["notes"][0]
    assert not (world.home / FIXED).exists()


@needs_sh
@pytest.mark.parametrize(("answer", "granted"), [("\n", False), ("reads\n", True)])
def test_an_install_on_a_terminal_offers_them(world, settings, answer, granted):
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer.encode())
    command = [*world.cli, "install", "--agent", "claude-code"]

    done = subprocess.run(command, cwd=world.home, env=world.env, stdin=terminal, capture_output=True, text=True)

    os.close(keyboard)
    os.close(terminal)
    assert ("without asking?" in done.stderr, bool(allowed(settings))) == (True, granted)


def test_the_first_session_that_someone_attends_mentions_them_and_no_other(world, bot):
    def mentions(session, env):
        done = world.run(bot, "hook", "session-start", stdin=session_start(bot, session), env=env)
        return "--allow reads" in json.loads(done.stdout).get("systemMessage", "")

    world.run(bot, "doctor", env=ATTENDED)

    assert [mentions("s1", {}), mentions("s2", ATTENDED), mentions("s3", ATTENDED)] == [False, True, False]


@needs_sh
def test_the_path_in_the_rules_outlives_the_copy_that_wrote_them(world, bot, clone):
    start(world, bot, sys.executable, clone / SCRIPTS / "precedent.py", "install", *WITH_RULES, "--allow", "reads")
    shutil.rmtree(clone)
    assert start(world, bot, world.home / FIXED, "--version").returncode != 0

    said = start(world, bot, ROOT / SCRIPTS / "precedent", "hook", "session-start", stdin=session_start(bot))

    assert fixed_path(world) in context_of(said)
    assert "postgres" in start(world, bot, world.home / FIXED, "brief").stdout


@needs_sh
def test_no_flag_of_an_allowed_command_writes_anywhere_else(world, bot):
    install(world, "--agent", "codex", "--allow", "all")
    team = world.project("team")
    world.json(team, "init", "--shared")
    decision = world.record(team, "queue", "rq")["id"]
    other_store = shutil.copytree(world.store, world.root / "other store")
    nowhere = world.root / "nowhere"
    before = [snapshot(folder) for folder in (team, other_store, world.store)]

    def run(*words):
        return start(world, bot, world.home / FIXED, *words)

    arguments = {"check": ["--chose", "rq"], "search": ["rq"], "plan": ["rq"], "show": [decision], "history": ["queue"]}
    for command in READS:
        assert run(command, *arguments.get(command, []), "--project", team, "--home", other_store).returncode == 0
    run("list", "--home", nowhere)
    record = ("record", "--title", "t", "--topic", "x", "--chose", "y")
    refused = [run(*record, f"--home={nowhere}"), run(*record, "--project", team)]

    assert [(done.returncode, "without asking" in done.stderr) for done in refused] == [(1, True)] * 2
    assert [snapshot(folder) for folder in (team, other_store, world.store)] == before
    assert not nowhere.exists()
    assert run(*record, "--project", world.home / "bot-alpha", "--home", world.store).returncode == 0


@needs_sh
def test_a_path_given_to_an_allowed_command_is_never_written(world):
    install(world, "--agent", "codex", "--allow", "all")
    team = world.project("team")
    world.json(team, "init", "--shared")
    (theirs := world.home / "documents").mkdir()
    outside = "../../../documents/new"
    texts = [f"{flag}={outside}" for flag in ("--title", "--rationale", "--body", "--constraint")]
    before = snapshot(world.root)

    for command in ("brief", "list", "suggest"):
        start(world, team, world.home / FIXED, command, "--home", theirs, "--project", theirs)
        start(world, team, world.home / FIXED, command, "export", "--out", theirs / "new")
    for words in (["--id", outside], ["--path", outside], ["--path", theirs / "new"], ["--project", theirs], []):
        done = start(world, team, world.home / FIXED, "record", "--topic", "x", "--chose", "y", *texts, *words)

    ours = (world.store, world.home / ".cache/precedent", world.home / ".local/state/precedent", team / "docs/adr")
    changed = [path for path, data in snapshot(world.root).items() if before.get(path) != data]
    assert [path for path in changed if not any(map(path.is_relative_to, ours))] == []
    assert done.returncode == 0 and any(path.parent == team / "docs/adr" for path in changed)


@needs_sh
def test_an_allowed_analyze_starts_no_model_and_no_rule_covers_the_whole_store(world, bot, settings):
    install(world, *WITH_RULES, "--allow", "all")
    (stubs := world.root / "bin").mkdir()
    for client in ("claude", "codex"):
        (stubs / client).write_text(f"#!/bin/sh\ntouch '{world.root}/started'\n")
        (stubs / client).chmod(0o755)

    def analyze(*words):
        env = {"PATH": f"{stubs}:{world.env['PATH']}"}
        return start(world, bot, world.home / FIXED, "analyze", *words, stdin='{"cards": []}', env=env).returncode

    harmless = [analyze(), analyze("--everywhere"), analyze("--answer")]
    refused = [analyze("--with", "claude"), analyze("--with-command", "claude"), analyze("--home", stubs, "--answer")]

    assert (harmless, refused, (world.root / "started").exists()) == ([0, 0, 0], [2, 2, 1], False)
    assert allowed(settings).isdisjoint({"owner", "scan", "review", "sweep", "map", "export", "cypher", "audit"})


def test_a_new_flag_of_an_allowed_command_is_looked_at():
    """A rule allows every flag. Add one here only if it names no file to write and no program to start."""
    flags = set()
    for command in READS + RECORDING:
        for action in parser_for(command)._actions:
            flags.update(action.option_strings)

    assert flags - set(HARMLESS_FLAGS.split()) == set()


@pytest.mark.parametrize(
    ("agent", "file", "text", "fix"),
    [
        ("claude-code", CLAUDE, {"sandbox": {"enabled": True}}, "--agent claude-code`"),
        ("codex", CODEX, 'default_permissions = "mine"', "--agent codex`"),
        ("codex", CODEX, 'default_permissions = ":workspace"', "--allow all"),
        ("codex", CODEX, 'sandbox_mode = "read-only"', "--allow all"),
    ],
)
def test_doctor_finds_a_sandbox_that_cannot_record(world, settings, agent, file, text, fix):
    install(world, "--agent", agent)
    settings(file, settings(file) | text if isinstance(text, dict) else text)

    findings = json.loads(world.run(world.home, "doctor", "--json").stdout)["findings"]

    assert [fix in finding["fix"] for finding in findings if "sandbox" in finding["detail"]] == [True]
