"""`doctor` must try a hook in the shell that the real client gives it."""

import json
import os
import shutil

import pytest

from precedent_cli.hosts.agents import AGENTS
from tests.hosts.support import SESSIONS


@pytest.mark.parametrize("name", ["claude", "codex", "copilot", "gemini"])  # in OpenCode our plugin picks it
def test_doctor_knows_the_shell_that_runs_the_hooks(request, name, world, bot, program, monkeypatch):
    client, (agent, *flags) = request.getfixturevalue(name), SESSIONS[name]
    client.env["SHELL"] = program("zsh")
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", client.env)
        host = AGENTS[agent]()
        doctors_shell = host.hook_shell()
    world.json(world.home, "install", "--agent", agent)
    seen = world.root / "shell"
    settings = json.loads(host.hooks_file().path.read_text())
    # The second command keeps the shell from replacing itself with the first.
    settings["hooks"]["SessionStart"][0]["hooks"][0]["command"] = f"cat /proc/$$/cmdline >'{seen}'; true"
    host.hooks_file().path.write_text(json.dumps(settings))

    client.run(bot, *flags, "hi")

    shell, *_ = seen.read_text().split("\0")
    assert os.path.realpath(shutil.which(shell)) == os.path.realpath(shutil.which(doctors_shell)), seen.read_text()
