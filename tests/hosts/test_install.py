import json
import shutil
import sys
import tomllib

import pytest

from precedent_cli.setup import install as installing
from tests.hosts.support import (
    SCRIPTS,
    SKILLS,
    commands_of,
    context_of,
    needs_sh,
    session_start,
    snapshot,
    start,
)
from tests.world import ROOT

CLAUDE, CODEX, CURSOR = ".claude/settings.json", ".codex/config.toml", ".cursor/hooks.json"
EVERY_AGENT = ("--agent", "claude-code", "--agent", "codex", "--agent", "cursor")
FOREIGN_HOOK = {"hooks": [{"type": "command", "command": "my-precedent hook session-start"}]}
FOREIGN = {"permissions": {"allow": ["Bash(ls *)"]}, "hooks": {"SessionStart": [FOREIGN_HOOK]}, "note": "naïve \ud83d"}
FOREIGN_TOML = """\
# my model
model = "big"  # for now

[sandbox_workspace_write]
writable_roots = [
    "/srv/data",  # shared
]

[mcp_servers.other]
command = "other"
"""


def install(world, *words):
    return world.json(world.home, "install", *words)


def test_installing_twice_adds_ours_once_and_keeps_the_rest(world, settings):
    settings(CLAUDE, FOREIGN)

    first, second = install(world, "--agent", "claude-code"), install(world, "--agent", "claude-code")

    saved = settings(CLAUDE)
    assert (len(first["changed"]), second["changed"]) == (2, [])
    assert (saved["permissions"], saved["note"]) == (FOREIGN["permissions"], FOREIGN["note"])
    assert saved["hooks"]["SessionStart"][0] == FOREIGN_HOOK
    assert len(commands_of(saved, "SessionStart")) == 2
    assert sorted(path.parent.name for path in world.home.glob(".claude/skills/*/SKILL.md")) == SKILLS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (CLAUDE, '{"permissions": {},}'),
        (CLAUDE, "[]"),
        (CLAUDE, '{"hooks": []}'),
        (CLAUDE, '{"hooks": {"Stop": "beep"}}'),
        (CLAUDE, "[" * 100_000),
        (CODEX, "model = "),
        (CODEX, "[a]\nb = 1\nb = 2\n"),
        (CODEX, "[sandbox_workspace_write]\nwritable_roots = '/srv'\n"),
        (CURSOR, '// mine\n{"version": 1}'),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_stops_every_change(world, settings, name, text):
    path = settings(name, text)
    before = snapshot(world.home)

    assert str(path) in world.refused(world.home, "install", *EVERY_AGENT)
    assert snapshot(world.home) == before


def test_uninstall_leaves_what_was_there_before(world, settings, bot):
    settings(CLAUDE, FOREIGN)
    config = settings(CODEX, FOREIGN_TOML)
    settings(".claude.json", {"projects": {}})
    install(world, *EVERY_AGENT, "--statusline")
    install(world, *EVERY_AGENT, "--mcp")

    assert "Your decisions stay" in world.text(world.home, "uninstall")

    assert (settings(CLAUDE), settings(".claude.json"), config.read_text()) == (FOREIGN, {"projects": {}}, FOREIGN_TOML)
    assert (settings(CURSOR), settings(".codex/hooks.json"), settings(".cursor/mcp.json")) == ({"version": 1}, {}, {})
    assert list(world.home.glob(".*/skills/*")) == []
    assert world.verdict(bot, "persistence", "sqlite") == "conflict"
    assert world.text(world.home, "uninstall") == "Nothing to remove.\n"


def test_uninstall_creates_nothing(world):
    assert world.json(world.home, "uninstall")["changed"] == []
    assert [path.name for path in world.home.iterdir()] == [".gitconfig"]


def test_our_hook_is_taken_out_of_a_group_that_it_shares(world, settings):
    ours = {"type": "command", "command": "/gone/precedent hook stop"}
    settings(CLAUDE, {"hooks": {"Stop": [{"hooks": [ours, *FOREIGN_HOOK["hooks"]]}]}})

    world.json(world.home, "uninstall")

    assert settings(CLAUDE) == {"hooks": {"Stop": [FOREIGN_HOOK]}}


def test_installing_from_another_copy_replaces_ours_in_place(world, settings, clone):
    start(world, world.home, sys.executable, clone / SCRIPTS / "precedent.py", "install", "--agent", "codex")
    hooks = settings(".codex/hooks.json")
    hooks["hooks"]["SessionStart"].append(FOREIGN_HOOK)
    settings(".codex/hooks.json", hooks)
    shutil.rmtree(clone)

    install(world, "--agent", "codex")

    ours, foreign = commands_of(settings(".codex/hooks.json"), "SessionStart")
    assert (ROOT.as_posix() in ours, foreign) == (True, FOREIGN_HOOK["hooks"][0]["command"])
    assert (world.home / ".codex/skills/precedent").resolve() == ROOT / "adapters/claude/skills/precedent"


def test_another_tools_skill_of_the_same_name_is_kept(world, settings):
    theirs = settings(".claude/skills/precedent-check/SKILL.md", "theirs")

    notes = install(world, "--agent", "claude-code")["notes"]
    world.json(world.home, "uninstall")

    assert notes[0] == f"{theirs.parent} is not ours and was kept."
    assert theirs.read_text() == "theirs"


@needs_sh
def test_a_linked_private_windows_file_stays_so(world, settings):
    real = settings("dotfiles/claude.json", '\ufeff{\r\n  "model": "big"\r\n}\r\n')
    real.chmod(0o600)
    (world.home / ".claude").mkdir()
    (world.home / CLAUDE).symlink_to(real)

    install(world, "--agent", "claude-code")

    assert (world.home / CLAUDE).is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert real.read_bytes().count(b"\n") == real.read_bytes().count(b"\r\n") > 10
    assert settings(CLAUDE)["model"] == "big"


def test_codex_may_write_the_store_and_the_cache_but_nothing_that_hooks_run(world, settings):
    config = settings(CODEX, FOREIGN_TOML)

    notes = install(world, "--agent", "codex")["notes"]

    shared, store, cache = tomllib.loads(config.read_text())["sandbox_workspace_write"]["writable_roots"]
    assert (shared, store) == ("/srv/data", str(world.store))
    assert cache in (str(world.home / ".cache/precedent"), str(world.home / "AppData/precedent/cache"))
    assert world.store.is_dir()
    assert "# shared" in config.read_text()
    assert "trust" in notes[0]


def test_the_mcp_server_leaves_codexs_sandbox_alone(world):
    install(world, "--agent", "codex", "--mcp")
    install(world, "--agent", "codex")

    config = tomllib.loads((world.home / CODEX).read_text())
    assert list(config) == ["mcp_servers"]
    assert config["mcp_servers"]["precedent"]["args"][-1] == "mcp"


def test_another_server_named_precedent_is_never_replaced(world, settings):
    theirs = {"mcpServers": {"precedent": {"url": "http://127.0.0.1:1/law"}}}
    settings(".cursor/mcp.json", theirs)

    assert "another MCP server" in world.refused(world.home, "install", "--agent", "cursor", "--mcp")
    world.json(world.home, "uninstall")

    assert settings(".cursor/mcp.json") == theirs


@pytest.mark.parametrize("command", ["~/bin/prompt", "echo $(pwd) $(/opt/precedent statusline)", "it's"])
def test_the_users_own_status_line_is_kept(world, settings, command):
    theirs = {"statusLine": {"type": "command", "command": command}}
    settings(CLAUDE, theirs)

    assert "was kept" in install(world, "--agent", "claude-code", "--statusline")["notes"][0]
    world.json(world.home, "uninstall")

    assert settings(CLAUDE) == theirs


def test_the_hosts_own_folder_variables_are_obeyed(world):
    folders = {"CLAUDE_CONFIG_DIR": str(world.root / "claude"), "CODEX_HOME": str(world.root / "codex")}

    assert world.run(world.home, "install", "--agent", "claude-code", "--agent", "codex", env=folders).returncode == 0

    assert (world.root / "claude/settings.json").exists() and (world.root / "codex/hooks.json").exists()
    assert not (world.home / ".claude").exists()


@pytest.mark.parametrize("words", [(), ("--mcp", "--block"), ("--agent", "codex", "--statusline"), ("--agent", "vim")])
def test_bad_usage_says_what_to_pass(world, words):
    done = world.run(world.home, "install", *words)

    assert (done.returncode, "--agent" in done.stderr) == (2, True)


@needs_sh
def test_the_installed_hook_exits_0_from_a_subfolder_with_no_input_and_with_a_damaged_store(world, settings, bot):
    install(world, "--agent", "claude-code")
    (folder := bot / "src").mkdir()
    saved = settings(CLAUDE)
    commands = [command for event in saved["hooks"] for command in commands_of(saved, event)]

    assert "postgres" in context_of(start(world, folder, "sh", "-c", commands[0], stdin=session_start(folder)))
    assert {start(world, folder, "sh", "-c", command).returncode for command in commands} == {0}
    for path in [*snapshot(world.store), *snapshot(world.home / ".cache")]:
        path.write_bytes(b"\x00\xff<<<<<<< ruined")
    assert {start(world, folder, "sh", "-c", c, stdin=session_start(folder, "s2")).returncode for c in commands} == {0}


@needs_sh
def test_cursors_hook_answers_in_its_own_dialect(world, settings, bot):
    install(world, "--agent", "cursor")
    payload = {"conversation_id": "c1", "hook_event_name": "sessionStart", "workspace_roots": [str(bot)]}

    (command,) = commands_of(settings(CURSOR), "sessionStart")
    reply = json.loads(start(world, world.home, "sh", "-c", command, stdin=json.dumps(payload)).stdout)

    assert list(reply) == ["additional_context"]
    assert "postgres" in reply["additional_context"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_managed_block_comes_once_and_goes_cleanly(world, settings, newline):
    original = "# Rules\n\nBe brief.\n".replace("\n", newline)
    path = settings("CLAUDE.md", original)

    install(world, "--block", "CLAUDE.md")
    assert install(world, "--block", "CLAUDE.md")["changed"] == []
    assert path.read_text().count("standing-orders") == 1
    assert "prior add --topic" in path.read_text()
    world.json(world.home, "uninstall", "--block", "CLAUDE.md")

    assert path.read_bytes() == original.encode()


def test_the_block_is_renewed_where_it_stands(world, settings):
    path = settings("AGENTS.md", "above\n<!-- precedent:begin -->\nstale\n<!-- precedent:end -->\nbelow\n")

    install(world, "--block")

    assert path.read_text().startswith("above\n<!-- precedent:begin -->\n## Settled")
    assert path.read_text().endswith("section.\n<!-- precedent:end -->\nbelow\n")


def test_a_block_with_no_end_is_refused(world, settings):
    path = settings("AGENTS.md", text := "<!-- precedent:begin -->\nmy own rules\n")

    assert "precedent:end" in world.refused(world.home, "install", "--block")
    assert path.read_text() == text


@pytest.mark.parametrize(
    "text",
    [
        'mcp_servers = {other = {command = "x"}}\nsandbox_workspace_write = {network_access = true}',
        'sandbox_workspace_write.network_access = true\nmodel = "big"\n',
        '[mcp_servers.a]\ncommand = "x"\n[tui]\nbell = true\n[mcp_servers.b]\ncommand = "y"',
        '\ufeff[sandbox_workspace_write]\r\nnetwork_access = true\r\n\r\n[[skills.config]]\r\npath = "x"\r\n',
    ],
    ids=["inline", "dotted", "out of order", "windows"],
)
def test_each_way_of_writing_toml_keeps_its_meaning(world, settings, text):
    config, before = settings(CODEX, text), tomllib.loads(text.removeprefix("\ufeff"))

    install(world, "--agent", "codex")
    install(world, "--agent", "codex", "--mcp")
    installed = tomllib.loads(config.read_text())
    world.json(world.home, "uninstall")

    assert str(world.store) in installed["sandbox_workspace_write"]["writable_roots"]
    assert set(installed["mcp_servers"]["precedent"]) == {"command", "args", "env_vars"}
    assert tomllib.loads(config.read_text()) == before


def test_an_edit_that_would_change_other_settings_is_refused(world, settings):
    config = settings(CODEX, text := 'mcp_servers.other.command = "x"\nmodel = "big"\n')

    assert "dotted keys" in world.refused(world.home, "install", "--agent", "codex", "--mcp")
    assert config.read_text() == text


def test_the_agents_on_this_machine_are_wired_and_a_broken_one_stops_no_other(world, settings, monkeypatch):
    world.json(world.home, "install", "--agent", "codex")
    settings(".gemini/settings.json", "// mine\n{}")
    settings(".copilot/settings.json", "{,}")
    settings(".cursor/hooks.json", {})
    monkeypatch.setattr("os.environ", world.env)

    found = installing.unwired_agents()
    said = "\n".join(row for host in found for row in installing.wire(host, str(world.store), world.home))

    assert [host.name for host in found] == ["copilot", "cursor", "gemini"]
    assert [host.name for host in installing.unwired_agents()] == ["copilot", "gemini"]
    assert "Wired Cursor" in said and "Gemini CLI was left out" in said
