import json
import shutil
import sys
import time

from tests.hosts.support import SCRIPTS, commands_of, needs_sh, start

CLAUDE = ".claude/settings.json"


def doctor(world, *words, env=None):
    done = world.run(world.home, "doctor", "--json", *words, env=env)
    report = json.loads(done.stdout)
    assert done.returncode == (1 if report["findings"] else 0)
    return report


def problems(world, *words, env=None):
    return "\n".join(finding["detail"] for finding in doctor(world, *words, env=env)["findings"])


def test_a_new_machine_is_healthy_and_gets_no_store(world):
    text = world.text(world.home, "doctor", "--repair")

    assert "hook ran and answered" in text
    assert "in no agent" in text
    assert not world.store.exists()


def test_each_installed_hook_is_run(world, bot):
    world.json(world.home, "install", "--agent", "claude-code", "--agent", "cursor")

    report = doctor(world)

    assert report["findings"] == []
    assert [row["subject"] for row in report["checks"] if "hook ran" in row["detail"]] == ["claude-code", "cursor"]


@needs_sh
def test_a_hook_that_exits_0_in_silence_is_a_problem(world):
    world.json(world.home, "install", "--agent", "claude-code")

    assert "gave the model nothing" in problems(world, env={"PRECEDENT_PYTHON": shutil.which("true")})


def test_repair_follows_a_clone_that_has_gone(world, clone, settings):
    words = ("install", "--agent", "claude-code", "--statusline", "--mcp")
    assert start(world, world.home, sys.executable, clone / SCRIPTS / "precedent.py", *words).returncode == 0
    shutil.rmtree(clone)

    found, report = problems(world), doctor(world, "--repair")

    assert "the hook fails" in found and "skills are missing" in found
    assert (report["findings"], len(report["repaired"])) == ([], len(found.splitlines()))
    assert "a clone" not in json.dumps([settings(CLAUDE), settings(".claude.json")])


def test_repair_restores_a_lost_hook_but_does_not_widen_the_sandbox(world, settings):
    world.json(world.home, "install", "--agent", "codex")
    hooks = settings(".codex/hooks.json")
    del hooks["hooks"]["Stop"]
    settings(".codex/hooks.json", hooks)
    config = settings(".codex/config.toml", "")

    assert "missing or repeated: Stop" in problems(world)
    assert problems(world, "--repair").startswith("untrusted hooks")
    assert len(commands_of(settings(".codex/hooks.json"), "Stop")) == 1
    assert config.read_text() == ""


def test_damaged_lines_are_named_and_never_removed(world, bot):
    (journal,) = world.store.glob("journal/*.jsonl")
    number = len(journal.read_bytes().splitlines()) + 1
    with journal.open("ab") as file:
        file.write(b'<<<<<<< HEAD\n{"v": 9}\n' + b"torn\n" * 20)
    before = world.journal()

    found = problems(world, "--repair")

    assert f"line {number} of {journal}" in found
    assert "newer version" in found
    assert "12 more line(s)" in found
    assert world.journal() == before


def test_a_change_to_a_record_that_has_not_arrived_is_noted(world, bot):
    line = {"v": 1, "id": "a1", "clock": 1, "op": "amend", "target": "absent", "title": "New"}
    (world.store / "journal/other.jsonl").write_text(json.dumps(line) + "\n")

    assert "1 record(s) are waiting" in world.text(world.home, "doctor")


def test_an_unreadable_file_and_a_hook_switch_are_reported_together(world, settings):
    world.json(world.home, "install", "--agent", "claude-code")
    settings(CLAUDE, settings(CLAUDE) | {"disableAllHooks": True})
    broken = settings(".cursor/hooks.json", "{,}")

    found = problems(world, "--repair")

    assert "disableAllHooks" in found and str(broken) in found
    assert broken.read_text() == "{,}"


def test_what_a_hook_logged_is_shown(world):
    world.run(world.home, "hook", "session-start", stdin="not JSON")

    assert "not a JSON object" in world.text(world.home, "doctor")


def test_a_store_that_is_a_file_is_a_problem(world):
    world.store.write_text("oops")

    assert "not a folder" in problems(world)


def test_repair_erases_a_purged_record_that_came_back(world, bot):
    decision = world.record(bot, "ingest", "webhook", why="PRIVATE-MARKER")
    old_copy = world.journal()
    world.json(bot, "purge", decision["id"], "--yes")
    (world.store / "journal/conflicted copy.jsonl").write_bytes(old_copy)

    assert "purged record has come back" in problems(world)
    assert problems(world, "--repair") == ""
    assert b"PRIVATE-MARKER" not in world.journal()


def test_a_moved_store_that_is_not_there_is_a_problem(world, bot):
    del world.env["PRECEDENT_HOME"]
    world.record(bot, "ingest", "webhook")
    world.json(bot, "init", world.root / "drive")
    shutil.rmtree(world.root / "drive")

    assert f"{world.root / 'drive'} is missing" in world.refused(bot, "doctor")


def test_a_shared_file_that_cannot_be_read_is_named(world, bot):
    world.json(bot, "init", "--shared")
    (bot / "docs/adr/0007-broken.md").write_text("---\ntitle: [unclosed\n---\n")

    assert "0007-broken.md cannot be read" in problems(world, "--project", bot)


def test_settings_with_comments_are_read_and_never_written(world, bot, settings):
    file = settings(".gemini/settings.json", text := '// precedent?\n{"docs": "https://a.example/*x*/" /* mine */}')
    settings(".cursor/hooks.json", "{,}")
    (world.home / ".codex").mkdir()

    assert world.json(bot, "init", "--yes")["wiring"]["agents"] == ["codex", "cursor", "gemini"]
    assert "gemini" not in [finding["subject"] for finding in doctor(world)["findings"]]
    assert world.json(world.home, "uninstall", "--agent", "gemini")["changed"] == []
    assert f"{file}: it is JSON with a comment" in world.refused(world.home, "install", "--agent", "gemini")
    assert file.read_text() == text


def test_a_session_that_ran_no_hook_and_an_unknown_version_are_named(world, settings):
    def begin(seconds_from_now):
        began = time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(time.time() + seconds_from_now))
        settings(".claude/projects/app/s1.jsonl", {"timestamp": began, "version": "3.0.1"})

    world.json(world.home, "install", "--agent", "claude-code")
    begin(-60)
    before = world.text(world.home, "doctor")
    begin(60)

    assert "itself has run no hook yet" in before and "Claude Code 3.0.1 is new to precedent" in before
    assert "ran no hook" in problems(world)


def test_a_call_of_an_unknown_shape_is_reported(world, bot):
    world.hooks_may_fail = True
    world.hooks_may_fail = True  # the report goes to the log of faults
    world.json(world.home, "install", "--agent", "opencode")

    def call(tool, **arguments):
        return world.hook(bot, "post-tool", "opencode", tool_name=tool, tool_input=arguments)

    assert call("terminal", command="pip install celery") == "" and problems(world) == ""
    assert "terminal(command)" in world.text(world.home, "doctor")
    assert ["could not check" in call("shell", cmd="pip install celery") for _ in range(2)] == [True, False]
    assert "shell(cmd)" in problems(world)


def test_an_older_versions_hooks_and_plugin_are_repaired(world, settings):
    world.json(world.home, "install", "--agent", "copilot", "--agent", "opencode")
    hooks = world.home / ".copilot/hooks/precedent.json"
    hooks.write_text(hooks.read_text().replace(" 2>/dev/null || true", "").replace(" ; exit 0", ""))
    settings(".config/opencode/plugins/precedent.js", "export const Precedent = async () => ({})")

    assert [finding["subject"] for finding in doctor(world)["findings"]] == ["copilot", "opencode"]
    assert problems(world, "--repair") == ""


@needs_sh
def test_a_hook_is_run_in_the_shell_that_its_host_uses(world):
    world.json(world.home, "install", "--agent", "gemini")
    (world.root / "bash").symlink_to(shutil.which("false"))

    assert "exited with 1 in bash" in problems(world, env={"PATH": f"{world.root}:{world.env['PATH']}"})
