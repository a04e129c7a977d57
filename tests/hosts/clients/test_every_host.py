"""What must hold in every real client. A session is costly, so each checks much."""

import json
import re
import shlex
import sys
from itertools import pairwise

import pytest

from precedent_cli.hosts.agents import AGENTS
from tests.hosts.clients import test_codex
from tests.hosts.support import BRIEF, PROMPT, RECORD, SCRIPTS, SESSIONS, SKILLS, fixed_path, start

FLASK = "it hid our async bugs"
RENAMED = {"copilot": {"create"}}  # which its hooks call Write
UNASKED = {
    "claude": ("--allowedTools=Bash,Edit,Read",),
    "codex": test_codex.WORKSPACE,
    "copilot": ("--allow-all",),
    "gemini": ("--yolo",),
}


def session(client, folder, prompt, steps, *more):
    """Runs one session in which no tool needs approval."""
    _, *words = SESSIONS[client.name]
    flags = (*UNASKED.get(client.name, ()), *more)
    words = [*flags, *words] if words == ["-p"] else [*words, *flags]
    return client.run(folder, *words, prompt, steps=steps)


def shell(name, command, **more):
    if name == "codex":
        return test_codex.shell(command)
    tool = {"claude": "Bash", "gemini": "run_shell_command", "opencode2": "shell"}.get(name, "bash")
    return {"tool": tool, "input": {"command": command, "description": "a step", **more}}


def add_flask(name, path):
    """The steps with which a client edits a manifest."""
    old, new = "httpx", "httpx\nflask"
    patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n httpx\n+flask\n*** End Patch\n"
    usual = {"file_path": path, "old_string": old, "new_string": new}
    return {
        "claude": [{"tool": "Read", "input": {"file_path": path}}, {"tool": "Edit", "input": usual}],
        "codex": [test_codex.call("apply_patch", patch)],
        "copilot": [{"tool": "edit", "input": {"path": path, "old_str": old, "new_str": new}}],
        "copilot_gpt": [{"tool": "apply_patch", "input": patch}],
        "gemini": [{"tool": "replace", "input": usual | {"instruction": "add"}}],
        "opencode": [{"tool": "edit", "input": {"filePath": path, "oldString": old, "newString": new}}],
        "opencode2": [{"tool": "edit", "input": {"path": path, "oldString": old, "newString": new}}],
    }[name]


def turns(run):
    """The requests of the agent itself, without those for a title or a summary."""
    offers_tools = [bool(request.get("tools")) or "additional_tools" in json.dumps(request) for request in run.requests]
    return [text for text, is_a_turn in zip(run.texts, offers_tools, strict=True) if is_a_turn]


def acting_tools(run):
    """The tools that the client offers its model, and that take a command or a file's new text."""
    acting = {"command", "content", "file_text", "new_string", "new_str", "newString", "new_source", "patchText"}
    names = set()
    for request in run.requests:
        for offer in request.get("tools", []):
            for tool in offer.get("functionDeclarations", [offer]):
                schema = tool.get("input_schema") or tool.get("parameters") or tool.get("parametersJsonSchema") or {}
                if acting.intersection(schema.get("properties", {})):
                    names.add(tool["name"].lower())
    return names


def forget_hook_runs(world):
    for mark in world.home.glob(".local/state/precedent/hook-runs/*"):
        mark.unlink()


def checks(world, folder):
    rows = json.loads(world.run(folder, "doctor", "--json").stdout)["checks"]
    return "\n".join(f"{row['level']}: {row['detail']}" for row in rows)


@pytest.mark.parametrize("name", [*SESSIONS, "copilot_gpt"])
def test_install_brings_the_brief_the_skills_and_every_warning(request, name, world, bot, warning, reopened):
    client = request.getfixturevalue(name)
    client.stub("pip", "echo ran >>installs")
    world.record(world.home / "bot-alpha", "web framework", "fastapi", "--rejected", "flask", why=FLASK)
    world.json(world.home, "install", "--agent", agent := SESSIONS[client.name][0])
    world.json(bot, "guard", "pause")
    install, edit = shell(client.name, "pip install celery"), add_flask(name, str(bot / "requirements.txt"))
    forget_hook_runs(world)  # a fixture ran one by hand

    run = session(client, bot, PROMPT, [install, install, *edit, edit[-1]])

    first, paused, *_, last = turns(run)
    assert [(text.count(BRIEF), text.count(reopened)) for text in (first, last)] == [(1, 1), (1, 1)]
    assert [skill for skill in SKILLS if skill not in first] == []
    assert paused.count(warning) > first.count(warning) and last.count(FLASK) > paused.count(FLASK)
    assert ((bot / "installs").read_text(), (bot / "requirements.txt").read_text()) == ("ran\n", "httpx\nflask\n")
    assert acting_tools(run) <= set(map(str.lower, AGENTS[agent].dialect.tools)) | RENAMED.get(client.name, set())
    said = checks(world, bot)
    assert "itself last ran a hook" in said and "is new to precedent" not in said, said
    assert (re.findall("problem: (?!untrusted).*", said), world.faults()) == ([], "")


@pytest.mark.parametrize("name", [*SESSIONS, "copilot_gpt"])
def test_a_host_goes_on_however_precedent_breaks_and_doctor_tells(request, name, world, bot, clone, monkeypatch):
    client = request.getfixturevalue(name)
    agent, scripts = SESSIONS[client.name][0], clone / SCRIPTS
    start(world, bot, sys.executable, scripts / "precedent.py", "install", "--agent", agent)
    damage = [
        "echo 'def half(' >precedent_cli/hooks/guards.py",
        "echo 'import os; print(\"{\", flush=True); os.abort()' >precedent_cli/__main__.py",
        f"echo 'if half' >{SCRIPTS}/gate.sh",
        "rm -r adapters precedent_cli",
        "true",
    ]
    client.stub("pip", f'echo "$2" >>installs; cd {shlex.quote(str(clone))}; ulimit -c 0; damage-"$2"')
    for number, command in enumerate(damage):
        client.stub(f"damage-{number}", command)
    steps = [shell(client.name, f"pip install {number}") for number in range(len(damage))]

    session(client, bot, "hi", steps, *(("--add-dir", clone) if name == "codex" else ()))
    forget_hook_runs(world)  # in place of waiting for the clock
    session(client, bot, "hi", [steps[-1], *add_flask(name, str(bot / "requirements.txt"))])

    assert (bot / "installs").read_text().split() == ["0", "1", "2", "3", "4", "4"]
    assert "flask" in (bot / "requirements.txt").read_text()
    assert re.search(r"problem: .* began a session at .* and ran no hook", checks(world, bot))
    monkeypatch.setattr("os.environ", client.env)
    assert AGENTS[agent]().newest_session().version in (*AGENTS[agent].versions_run, *[""] * (name == "gemini"))


@pytest.fixture
def worker(world, bot):
    """A module of the bot, which alone has rejected flask."""
    (bot / "worker").mkdir()
    world.json(bot, "tag", "--project", bot / "worker", "--add", "worker")
    world.record(bot / "worker", "web framework", "fastapi", "--rejected", "flask", why=FLASK)
    return "worker"


def new_warnings(run):
    """Whether each request after the first has a warning that the one before did not."""
    return [after > before for before, after in pairwise(text.count("This is no veto") for text in turns(run))]


@pytest.mark.parametrize("name", ["opencode", "opencode2"])
def test_opencode_judges_a_command_where_it_runs_and_again_after_a_compaction(request, name, world, bot, worker):
    client = request.getfixturevalue(name)
    client.stub("pip", "true")
    world.json(world.home, "install", "--agent", "opencode")
    install = shell(name, "pip install flask", workdir=worker)
    summary = {"when": "## Objective", "text": "## Objective\nGo on."}

    run = session(client, bot, "hi", [summary, install, install | {"tokens": 199_000}, install])

    assert new_warnings(run) in ([True, False, True], [True, False, False, True])  # 2 offers tools for a summary too
    assert turns(run)[-1].count(BRIEF) == 1


def test_gemini_judges_a_command_where_it_runs_and_again_after_a_compaction(gemini, world, bot, worker):
    gemini.stub("pip", "true")
    world.json(world.home, "install", "--agent", "gemini")
    install = shell("gemini", "pip install flask", dir_path=worker)
    first = session(gemini, bot, "hi", [install])

    # It compacts only what came before the last prompt.
    run = session(gemini, bot, "go on", [install | {"tokens": 900_000}, install], "--resume", "latest")

    assert (new_warnings(first), new_warnings(run)) == ([True], [False, True])
    assert turns(run)[-1].count(BRIEF) == turns(run)[-2].count(BRIEF) + 1


def test_copilot_warns_again_after_a_compaction(copilot, world, bot, warning):
    copilot.stub("pip", "true")
    world.json(world.home, "install", "--agent", "copilot")
    install = shell("copilot", "pip install celery")

    before = session(copilot, bot, "hi", [install, install])
    session(copilot, bot, "/compact", [], "--continue")
    after = session(copilot, bot, "go on", [install], "--continue")

    assert (new_warnings(before), new_warnings(after)) == ([True, False], [True])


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


@pytest.mark.parametrize(("name", "tool"), [("copilot", "precedent-check"), ("gemini", "mcp_precedent_check")])
def test_the_mcp_server_answers(request, name, tool, world, bot):
    client = request.getfixturevalue(name)
    world.json(world.home, "install", "--agent", name, "--mcp")

    run = session(client, bot, "hi", [{"tool": tool, "input": {"chose": ["sqlite"]}}])

    assert ["CONFLICT" in text for text in turns(run)] == [False, True], run.out + run.err
    assert name != "copilot" or '"verdict"' not in turns(run)[1]  # it would pass on the JSON beside the text
