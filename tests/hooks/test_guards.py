import json

import pytest

from tests.hooks.calls import shell, write

WHY = "lost jobs whenever the broker restarted"


@pytest.fixture
def app(world):
    world.record(world.project("shop", "web"), "queue", "rq", "--rejected", "celery,renovate", why=WHY)
    app = world.project("app", "web")
    (app / "requirements.txt").write_text("flask\n")
    yield app
    assert world.faults() == ""


def editing(file, old, new):
    return {"tool_name": "Edit", "tool_input": {"file_path": str(file), "old_string": old, "new_string": new}}


def test_an_edit_gets_the_reason_as_context_and_no_permission(world, app):
    reply = world.hook_reply(app, "pre-tool", **editing(app / "requirements.txt", "flask", "flask\nCelery[redis]"))

    assert list(reply) == ["hookSpecificOutput"]
    assert list(reply["hookSpecificOutput"]) == ["hookEventName", "additionalContext"]
    said = reply["hookSpecificOutput"]["additionalContext"]
    assert said.startswith(f'precedent: Celery was rejected for queue in shop, in favour of rq: "{WHY}"')
    assert world.hook_reply(app, "pre-tool", **editing(app / "main.py", "a", "import celery")) == {}


def test_it_speaks_once_in_each_session_and_subagent(world, app):
    assert shell(world, app, "pip install celery").count(WHY) == 1
    assert write(world, app, "requirements.txt", "celery\n") == ""
    assert WHY in shell(world, app, "uv add celery", agent_id="helper")
    assert WHY in shell(world, app, "uv add celery", session="s2")


def test_what_adds_nothing_brings_nothing(world, app):
    assert write(world, app, "requirements.txt", "flask  # not celery\n") == ""
    assert write(world, app, "vendor/lib/requirements.txt", "celery\n") == ""
    assert write(world, app, "pyproject.toml", '[project\ndependencies = ["celery"]') == ""
    (app / "requirements.txt").write_text("celery==4\n")
    assert write(world, app, "requirements.txt", "celery==5\nsix\n") == ""
    assert write(world, app, "requirements.txt", "six\n") == ""


def test_a_package_is_caught_when_a_broken_manifest_is_mended(world, app):
    (app / "pyproject.toml").write_text('[project]\ndependencies = ["celery"')

    assert WHY in write(world, app, "pyproject.toml", '[project]\ndependencies = ["celery"]')


def test_a_patch_is_read_from_the_later_hook_alone(world, app):
    (app / "requirements.txt").write_bytes(b"flask\r\ncelery\r\n")
    patch = "*** Begin Patch\n*** Update File: requirements.txt\n@@\n flask\n+celery\n*** End Patch\n"

    assert WHY in world.hook(app, "post-tool", "codex", tool_name="apply_patch", tool_input={"command": patch})


def test_cursor_hears_after_the_call_and_only_of_what_is_new(world, app):
    def cursor_writes(content):
        call = {"tool_name": "Write", "tool_input": {"file_path": str(app / "requirements.txt"), "content": content}}
        assert world.hook_reply(app, "pre-tool", "cursor", **call) == {}
        (app / "requirements.txt").write_text(content)
        return world.hook(app, "post-tool", "cursor", session=content, **call)

    assert WHY in cursor_writes("celery\n")
    world.git(app, "add", ".")
    assert cursor_writes("celery\nsix\n") == ""


def test_creating_a_tools_config_file_adds_the_tool(world, app):
    assert "renovate was rejected" in write(world, app, ".github/renovate.json5", "{}")
    assert write(world, app, ".github/renovate.json5", "{extends: []}", session="s2") == ""


def test_an_install_is_judged_in_the_project_that_it_runs_in(world, app):
    game = world.project("game", "unity")

    assert shell(world, game, "pip install celery") == ""
    assert WHY in shell(world, game, "cd ../app && pip install celery")


def test_a_folder_with_no_repository_is_guarded_too(world):
    notes = world.home / "notes"
    (notes / "requirements").mkdir(parents=True)
    world.record(notes, "queue", "rq", "--rejected", "celery", why=WHY)

    assert WHY in write(world, notes, "requirements/base.txt", "celery\n")


def test_many_warnings_at_once_are_cut_short_and_say_so(world, app):
    packages = [f"lib{letter}" for letter in "abcdefghij"]
    world.record(app, "stack", "none", "--rejected", ",".join(packages))

    said = shell(world, app, f"pip install {' '.join(packages)}")

    assert (said.count("was rejected"), "`audit` lists them all" in said) == (6, True)


def test_a_regret_holds_in_any_project_and_names_the_client(world, app):
    world.json(app, "regret", "--topic", "storage", "--chose", "MongoDB", "--because", "no joins", "--instead", "pg")

    said = shell(world, world.project("game"), "npm i mongoose")

    assert 'mongoose (MongoDB) is regretted for storage, in favour of pg: "no joins"' in said


def test_a_choice_here_on_any_topic_ends_the_warning(world, app):
    world.record(app, "scheduling", "celery")

    assert shell(world, app, "pip install celery") == ""


def test_turning_down_one_client_says_nothing_of_its_technology(world, app):
    world.record(app, "storage", "postgres")
    world.record(app, "driver", "asyncpg", "--rejected", "psycopg2", why="it blocks")

    assert write(world, app, "compose.yaml", "services:\n  db:\n    image: postgres:16\n") == ""
    assert "it blocks" in shell(world, app, "pip install psycopg2-binary")


def test_an_alias_is_followed_and_off_silences(world, app):
    world.json(app, "alias", "acme-tasks", "--to", "celery")
    assert WHY in shell(world, app, "pip install acme_tasks")

    world.json(app, "off")
    assert shell(world, app, "pip install celery", session="s2") == ""


@pytest.mark.parametrize(
    "tool_input", [{}, {"command": 3, "file_path": 3}, {"command": "", "file_path": "\0/package.json"}]
)
def test_odd_input_is_passed_over(world, app, tool_input):
    for tool in "Bash", "Edit":
        assert world.hook(app, "post-tool", tool_name=tool, tool_input=tool_input) == ""


def before(world, app, command, host="claude", **fields):
    """What pre-tool answers, permissions included."""
    payload = {"session_id": "s1", "cwd": str(app), "tool_name": "Bash", "tool_input": {"command": command}} | fields
    return world.run(app, "hook", "pre-tool", "--host", host, stdin=json.dumps(payload)).stdout


def test_pause_refuses_once_and_never_for_a_question(world, app):
    world.record(app, "orm", "sqlalchemy")
    assert world.json(app, "guard")["mode"] == "warn"
    assert WHY in before(world, app, "uv add celery")
    assert world.json(app, "guard", "pause")["mode"] == "pause"

    first, second, rival = (before(world, app, f"uv add {name}") for name in ("celery", "celery", "peewee"))

    assert '"deny"' in first and WHY in first and second == ""
    assert "a rival of sqlalchemy" in rival and "deny" not in rival
    assert "deny" not in before(world, app, "uv add celery", session_id="")  # it could never let the retry through
    assert '"deny"' in before(world, app, "uv add celery", "gemini", session_id="s2")


def test_a_question_offers_to_record_the_change_of_mind(world, app):
    old = world.record(app, "mailer", "sendowl")
    new = world.record(app, "mailer", "postbird", "--supersedes", old["id"], why="it retries")
    world.record(app, "orm", "sqlalchemy", "--considered", "pony")

    said = shell(world, app, "pip install sendowl")

    assert 'sendowl was replaced for mailer in this project, in favour of postbird: "it retries"' in said
    assert f"--chose sendowl --supersedes {new['id']}" in said
    assert shell(world, app, "pip install pony") == ""


def test_removing_a_choice_is_a_question_unless_the_project_still_has_it(world, app):
    world.record(app, "persistence", "postgres", why="one database")
    (app / "requirements.txt").write_text("psycopg2\n")

    assert write(world, app, "requirements.txt", "asyncpg\n") == ""
    assert "this removes asyncpg (postgres)" in write(world, app, "requirements.txt", "flask\n")


def test_an_objection_read_from_a_text_quotes_it_and_never_pauses(world, app):
    (app / "docs/adr").mkdir(parents=True)
    decision = "We replace marshmallow with pydantic."
    (app / "docs/adr/0001-schemas.md").write_text(f"# Schemas\n\nStatus: Accepted\n\n## Decision\n\n{decision}\n")
    world.json(app, "import", ".")
    world.json(app, "guard", "pause")

    said = before(world, app, "uv add marshmallow")

    assert decision in said and "read from its text" in said and "deny" not in said


def test_only_new_lines_count(world, app):
    world.json(app, "principle", "--id", "tls", "--statement", "Always verify", "--forbid", "verify=False")
    (app / "a.py").write_text("from celery import task\nget(verify=False)\n")

    assert write(world, app, "a.py", "from celery import task, chain\nif x:\n    get(verify=False)\n") == ""
    assert "Always verify" in write(world, app, "a.py", "get(verify=False)\nput(verify=False)\n")
    world.json(app, "principle", "--id", "tls", "--statement", "Always verify", "--forbid", "")
    assert write(world, app, "b.py", "get(verify=False)\n", session="s2") == ""


def test_what_any_command_does_to_a_manifest_is_judged_unless_git_did_it(world, app):
    def run(command, text):
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        said = world.hook(app, "pre-tool", session=command, **call)
        (app / "requirements.txt").write_text(text)
        return said + world.hook(app, "post-tool", session=command, **call)

    assert run("git pull", "celery\n") == ""
    assert run("./tidy", "flask\n") == ""
    assert WHY in run("./setup", "flask\ncelery\n")


def test_a_warning_comes_again_once_the_model_has_forgotten_it(world, app):
    heard = []
    for source in ("startup", "resume", "clear", "compact"):
        world.hook(app, "session-start", source=source)
        heard.append(WHY in shell(world, app, "uv add celery"))

    assert heard == [True, False, True, True]


def test_a_huge_or_binary_write_is_skipped(world, app):
    assert write(world, app, "a.py", "import celery\n" + "x = 1\n" * 100_000) == ""
    assert write(world, app, "b.py", "import celery\n\0") == ""


def test_an_option_that_an_adr_only_weighed_may_stay_in_use_for_other_work(world):
    app = world.project("app")
    (app / "old.py").write_text("import requests\n\nRawSocket()  # not aiohttp\n")
    world.git(app, "add", "-A")
    adr = app / "0001-webhooks.md"
    adr.write_text(
        "# How to send webhooks\n\n## Considered Options\n\n* httpx\n* requests\n* aiohttp\n* `RawSocket`\n\n"
        '## Decision Outcome\n\nChosen option: "httpx", because it can stream.\n'
    )
    record = world.json(app, "import", str(adr))["records"][0]

    assert write(world, app, "a.py", "import requests\nRawSocket()\n") == ""
    assert "aiohttp was rejected" in write(world, app, "b.py", "import aiohttp\n")
    assert "requests was rejected" in shell(world, app, "uv add requests")

    world.json(app, "amend", "--id", record["id"], "--topic", "http-client")

    assert "requests was rejected" in write(world, app, "c.py", "import requests\n", session="later")


def test_another_projects_rejection_says_nothing_of_a_tool_that_one_part_here_uses(world):
    world.record(world.project("blog", "web"), "js-packages", "bun", "--rejected", "npm,yarn")
    app = world.project("app", "web")
    (app / "src/web/client").mkdir(parents=True)
    (app / "src/web/client/package-lock.json").write_text("{}")
    world.git(app, "add", "-A")

    assert shell(world, app, "npm ci") == ""
    assert "yarn was rejected" in shell(world, app, "yarn install")


def test_what_the_choice_is_built_on_may_be_imported_once_the_code_does_so(world):
    app = world.project("app")
    world.record(app, "orm", "sqlmodel", "--rejected", "sqlalchemy")

    assert "sqlalchemy was rejected" in write(world, app, "first.py", "import sqlalchemy\n")

    world.git(app, "add", "-A")

    assert write(world, app, "second.py", "import sqlalchemy\n", session="later") == ""
