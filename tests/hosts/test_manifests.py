import json
import re
import sys
import tomllib

import yaml

from precedent_cli.hosts.dialect import EVENTS
from tests.hosts.support import SCRIPTS, commands_of, start
from tests.world import ROOT

MANIFEST = yaml.safe_load((ROOT / "agent-plugin.yaml").read_text())
ACR_EVENTS = {"session-start", "session-end", "user-prompt-submit", "pre-tool-use", "post-tool-use", "stop"}


def generate(world, repository, *words):
    return start(world, world.home, sys.executable, repository / "scripts/gen-plugin-json.py", *words)


def test_the_script_and_the_distribution_need_the_same():
    block = re.search(r"(?ms)\A# /// script$(.*?)^# ///$", (ROOT / SCRIPTS / "precedent.py").read_text())[1]
    script = tomllib.loads(block.replace("\n# ", "\n"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

    assert (script["dependencies"], script["requires-python"]) == (project["dependencies"], project["requires-python"])
    extras = project["optional-dependencies"]
    assert script["tool"]["precedent"]["extras"] == {"mcp": extras["mcp"], "semantic": extras["semantic"]}


def test_drift_fails_the_check_until_the_files_are_generated(world, clone):
    manifest = clone / "agent-plugin.yaml"
    manifest.write_text(manifest.read_text().replace("your-org", "acme"))

    checked = generate(world, clone, "--check")

    assert (checked.returncode, "plugin.json is out of date" in checked.stderr) == (1, True)
    assert (generate(world, clone).returncode, generate(world, clone, "--check").returncode) == (0, 0)
    assert json.loads((clone / ".claude-plugin/plugin.json").read_text())["author"] == {"name": "acme"}


def test_a_missing_path_and_an_unlisted_skill_fail_the_check(world, clone):
    (clone / "adapters/claude/skills/precedent-tag").rename(clone / "adapters/claude/skills/precedent-label")

    checked = generate(world, clone, "--check")

    assert checked.returncode == 1
    assert "precedent-tag/SKILL.md is missing" in checked.stderr
    assert "does not list the skill precedent-label" in checked.stderr


def test_the_manifest_keeps_acrs_rules():
    skills, hooks = MANIFEST["artifacts"]["skills"], MANIFEST["artifacts"]["hooks"]
    ids = [artifact["id"] for artifact in skills + hooks]

    assert set(MANIFEST) == {"schemaVersion", "name", "version", "description", "source", "artifacts"}
    assert MANIFEST["source"] == {"repository": f"https://github.com/{MANIFEST['name']}"}
    assert len(set(ids)) == len(ids) and all(re.fullmatch(r"[a-z]+(-[a-z]+)*", name) for name in ids)
    assert all(set(skill) == {"id", "path"} for skill in skills)
    assert all(hook["event"] in ACR_EVENTS - {"pre-tool-use"} and hook["args"][0] in EVENTS for hook in hooks)


def test_acr_finds_no_link_to_refuse_and_no_path_to_rewrite_in_our_code():
    folders = [skill["path"] for skill in MANIFEST["artifacts"]["skills"]]
    shipped = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    code = [path for path in shipped if path.is_file() and path.suffix in (".py", ".sh", ".ps1", "")]

    assert [path for path in shipped if path.is_symlink()] == []
    assert [path for path in code if any(f"{folder}/".encode() in path.read_bytes() for folder in folders)] == []


def test_the_plugin_wires_every_event_under_its_own_name():
    wired = json.loads((ROOT / "adapters/claude/hooks/hooks.json").read_text())

    found = {event: re.search(r" hook (\S+)", commands_of(wired, event)[0])[1] for event in wired["hooks"]}

    assert found.pop("PostToolUseFailure") == "post-tool"
    assert found == {event.title().replace("-", "").replace("Tool", "ToolUse"): event for event in EVENTS}
