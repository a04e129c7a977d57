"""`acr` itself is not run: these lay the files out as it does."""

import json
import shutil

import pytest
import yaml

from tests.hosts.support import context_of, needs_sh, session_start, snapshot, start

pytestmark = needs_sh
PREFIX = "acr__your-org__precedent__"


@pytest.fixture(params=[".claude", ".codex"])
def tree(request, published, bot):
    """The agent's folder in the project, holding only what the manifest declares."""
    artifacts, tree = yaml.safe_load((published / "agent-plugin.yaml").read_text())["artifacts"], bot / request.param
    for skill in artifacts["skills"]:
        unbuilt = shutil.ignore_patterns("__pycache__")
        shutil.copytree(published / skill["path"], tree / "skills" / (PREFIX + skill["id"]), ignore=unbuilt)
    for hook in artifacts["hooks"]:
        (folder := tree / "hooks" / (PREFIX + hook["id"])).mkdir(parents=True)
        shutil.copy(published / hook["path"], folder)
    return tree


def hook(world, tree, event):
    command = f"{tree.name}/hooks/{PREFIX}{event}/hook.sh"
    return start(world, tree.parent, command, event, stdin=session_start(tree.parent))


def test_the_hook_briefs_the_cli_answers_and_the_tree_gains_no_file(world, tree):
    before, launcher = snapshot(tree), tree / f"skills/{PREFIX}precedent/scripts/precedent"

    context = context_of(hook(world, tree, "session-start"))
    checked = start(world, tree.parent, launcher, "check", "--topic", "persistence", "--chose", "sqlite")

    assert "postgres" in context and str(launcher) in context
    assert checked.stdout.startswith("CONFLICT")
    assert snapshot(tree) == before


def test_a_tree_with_a_part_missing_breaks_no_hook(world, tree):
    shutil.rmtree(tree / f"skills/{PREFIX}precedent-cli")
    without_package = hook(world, tree, "session-start")
    shutil.rmtree(tree / "skills")

    assert (without_package.returncode, "is missing" in without_package.stderr) == (0, True)
    assert hook(world, tree, "post-tool").returncode == 0


def test_install_from_the_tree_opens_the_sandbox_and_leaves_the_hooks_to_acr(world, tree):
    launcher = tree / f"skills/{PREFIX}precedent/scripts/precedent"

    done = start(world, tree.parent, launcher, "install", "--agent", "codex", "--json")

    assert json.loads(done.stdout)["changed"] == [str(world.home / ".codex/config.toml")]


def test_doctor_sees_acr_beside_a_user_wide_install(world, tree):
    world.json(world.home, "install", "--agent", "claude-code", "--agent", "codex")

    assert "double install: ACR" in world.run(tree.parent, "doctor").stdout


def test_cursor_is_answered_both_with_and_without_acrs_translator(world, tree):
    payload = {"conversation_id": "c1", "cursor_version": "3.7", "workspace_roots": [str(tree.parent)]}
    script = tree / f"hooks/{PREFIX}session-start/hook.sh"

    done = start(world, tree.parent, script, "session-start", stdin=json.dumps(payload))

    assert "postgres" in context_of(done) and json.loads(done.stdout)["additional_context"] == context_of(done)
