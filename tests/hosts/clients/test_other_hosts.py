"""Copilot CLI, Gemini CLI and OpenCode. A session is costly, so each checks much."""

import pytest

from tests.hosts.support import BRIEF, PROMPT, RECORD, SKILLS, fixed_path, in_either_home

INSTALL = "pip install celery"
FLASK = "it hid our async bugs"


def copilot_steps(manifest):
    return [
        {"tool": "bash", "input": {"command": INSTALL, "description": "install"}},
        {"tool": "edit", "input": {"path": manifest, "old_str": "httpx", "new_str": "httpx\nflask"}},
    ]


def gemini_steps(manifest):
    change = {"file_path": manifest, "old_string": "httpx", "new_string": "httpx\nflask", "instruction": "add"}
    return [{"tool": "run_shell_command", "input": {"command": INSTALL}}, {"tool": "replace", "input": change}]


def opencode_steps(manifest):
    return [
        {"tool": "bash", "input": {"command": INSTALL}},
        {"tool": "edit", "input": {"filePath": manifest, "oldString": "httpx", "newString": "httpx\nflask"}},
    ]


HOSTS = {
    "copilot": (("--allow-all-tools", "-p"), copilot_steps),
    "gemini": (("--yolo", "-p"), gemini_steps),
    "opencode": (("run",), opencode_steps),
}


def turns(run):
    """The requests of the agent itself, without those for a title."""
    return [text for request, text in zip(run.requests, run.texts, strict=True) if request.get("tools")]


@pytest.mark.parametrize("name", HOSTS)
def test_install_brings_the_brief_the_skills_and_every_warning(request, name, world, bot, warning, reopened):
    client, (flags, steps) = request.getfixturevalue(name), HOSTS[name]
    client.stub("pip", "echo the stub ran")
    world.record(world.home / "bot-alpha", "web framework", "fastapi", "--rejected", "flask", why=FLASK)
    world.json(world.home, "install", "--agent", name)

    run = client.run(bot, *flags, PROMPT, steps=steps(str(bot / "requirements.txt")))

    first, after_install, after_edit = turns(run)
    assert (first.count(BRIEF), first.count(reopened)) == (1, 1)
    assert [skill for skill in SKILLS if skill not in first] == []
    assert "the stub ran" in after_install
    assert after_install.count(warning) == first.count(warning) + 1
    assert after_edit.count(FLASK) == after_install.count(FLASK) + 1
    assert (world.json(bot, "doctor")["findings"], world.faults()) == ([], "")


@in_either_home
def test_gemini_runs_a_skill_and_lookups_unasked_but_not_a_record(gemini, world, bot):
    world.json(world.home, "install", "--agent", "gemini", "--allow", "reads")
    commands = [f"{fixed_path(world)} check --chose sqlite --chose mysql", f"{fixed_path(world)} {RECORD}"]
    steps = [{"tool": "activate_skill", "input": {"name": "precedent-check"}}]
    steps += [{"tool": "run_shell_command", "input": {"command": command}} for command in commands]

    run = gemini.run(bot, "-p", "SQLite or MySQL?", steps=steps)

    assert "# Check precedent" in run.texts[1] and "CONFLICT" in run.texts[2]
    assert [text.count("denied by policy") for text in run.texts] == [0, 0, 0, 1]  # with no terminal, a prompt is a no


def test_copilot_takes_the_plugin_and_doctor_finds_it(copilot, world, bot, published, reopened):
    copilot.run(world.home, "plugin", "marketplace", "add", published)
    copilot.run(world.home, "plugin", "install", "precedent@precedent")

    first = copilot.run(bot, "-p", PROMPT).texts[0]

    assert (first.count(BRIEF), first.count(reopened)) == (1, 1)
    assert "copilot: the plugin hook ran" in world.text(bot, "doctor")


@pytest.mark.parametrize("name", HOSTS)
def test_a_paused_install_does_not_run_until_it_is_tried_again(request, name, world, bot, warning):
    client, (flags, steps) = request.getfixturevalue(name), HOSTS[name]
    client.stub("pip", "echo the stub ran")
    world.json(world.home, "install", "--agent", name)
    world.json(bot, "guard", "pause")
    install, _ = steps("")

    first, paused, retried = turns(client.run(bot, *flags, "hi", steps=[install, install]))

    assert paused.count(warning) > first.count(warning)
    assert ["the stub ran" in text for text in (paused, retried)] == [False, True]


@pytest.mark.parametrize(("name", "tool"), [("copilot", "precedent-check"), ("gemini", "mcp_precedent_check")])
def test_the_mcp_server_answers(request, name, tool, world, bot):
    client, (flags, _) = request.getfixturevalue(name), HOSTS[name]
    world.json(world.home, "install", "--agent", name, "--mcp")

    run = client.run(bot, *flags, "hi", steps=[{"tool": tool, "input": {"chose": ["sqlite"]}}])

    assert ["CONFLICT" in text for text in turns(run)] == [False, True], run.out + run.err
