"""A repository that `install --scope project` wired, in each real client."""

import shutil

import pytest

from tests.hosts.support import BRIEF, SESSIONS


@pytest.mark.parametrize("name", SESSIONS)
def test_the_repositorys_own_hooks_brief_and_its_skills_are_listed(request, name, world, bot):
    client, (agent, *flags) = request.getfixturevalue(name), SESSIONS[name]
    client.env["COPILOT_ALLOW_ALL"] = "true"  # which trusts the folder
    (world.home / ".codex/config.toml").write_text(f'[projects."{bot}"]\ntrust_level = "trusted"\n')
    world.json(bot, "install", "--agent", agent, "--scope", "project")

    text = client.run(bot, *flags, "hi").texts[-1]

    assert (text.count(BRIEF), "precedent-regret" in text) == (1, True)
    if name == "gemini":  # it alone shows the user whatever a hook writes to stderr
        shutil.rmtree(world.home / ".local/state/precedent")
        without = client.run(bot, *flags, "hi")
        assert not without.told_model(BRIEF) and "hook" not in without.err.replace("project-level hooks", "").lower()
