"""The real server process, through the official SDK's client."""

import importlib.util
import sys
from contextlib import asynccontextmanager

import pytest


async def test_what_a_write_says_on_stderr_reaches_the_client(connect, world):
    async with connect(world.project("app")) as client:
        reason = "it is at postgres://app:Xk29fj3Lq8zz@db.example.invalid/app"
        result = await client.call_tool("record", {"title": "Postgres", "chose": ["postgres"], "rationale": reason})

    assert "password was stored as" in result.content[0].text
    assert "password was stored as" in result.structured_content["notices"][0]


pytestmark = pytest.mark.anyio
READS = {"brief", "check", "plan", "search", "show"}
WRITES = {"record", "diverge", "regret", "amend", "tag"}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def connect(world):
    if not importlib.util.find_spec("mcp"):
        pytest.skip("the mcp extra is not installed")
    from mcp import Client, StdioServerParameters, types

    @asynccontextmanager
    async def connected(where, *flags, name="test", **how):
        env = {key: value for key, value in world.env.items() if key != "PRECEDENT_DEBUG"}
        words = [*world.cli[1:], "mcp", *map(str, flags)]
        server = StdioServerParameters(command=sys.executable, args=words, env=env, cwd=where)
        async with Client(server, client_info=types.Implementation(name=name, version="1"), **how) as client:
            yield client

    return connected


async def data(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.structured_content


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def test_tools_say_whether_they_write_and_take_their_commands_flags(connect, world):
    async with connect(world.home) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}

    assert tools.keys() == READS | WRITES
    assert {name for name, tool in tools.items() if tool.annotations.read_only_hint} == READS
    assert {name for name, tool in tools.items() if "confirmation" in tool.description} == WRITES
    assert all("project" in tool.input_schema["properties"] for tool in tools.values())
    check, record = (tools[name].input_schema for name in ("check", "record"))
    assert (record["required"], check["properties"]["min_shared"]["type"]) == (["title"], "integer")
    assert record["properties"]["rejected"]["type"] == "array"
    assert "OPTION=REASON" in record["properties"]["why_not"]["description"]
    assert "tooling" in record["properties"]["scope"]["enum"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_reads_give_what_the_command_line_gives(connect, world, bot, mode):
    made = world.record(bot, "ingest", "webhook")
    calls = [
        ("brief", {"budget": 2000, "only_if_relevant": True}, ["--budget", "2000", "--only-if-relevant"]),
        ("check", {"topic": "persistence", "chose": "sqlite"}, ["--topic", "persistence", "--chose", "sqlite"]),
        ("plan", {"task": "switch to sqlite"}, ["switch to sqlite"]),
        ("search", {"text": "webhook", "limit": 2}, ["webhook", "--limit", "2"]),
        ("show", {"id": made["id"]}, [made["id"]]),
    ]
    async with connect(world.home, mode=mode) as client:
        for tool, arguments, flags in calls:
            result = await client.call_tool(tool, arguments | {"project": str(bot)})
            assert result.structured_content == world.json(bot, tool, *flags)
            assert result.content[0].text + "\n" == world.text(bot, tool, *flags)


async def test_it_writes_sees_other_writers_and_holds_no_lock(connect, world):
    shop = world.project("shop")
    async with connect(world.home, "--project", shop) as client:
        assert (await data(client, "check", chose="sqlite"))["verdict"] == "clear"
        assert not world.store.exists()
        assert (await data(client, "tag", add="web,python"))["tags"] == ["python", "web"]

        world.record(shop, "persistence", "postgres", "--rejected", "sqlite")
        world.json(shop, "rebuild")
        assert (await data(client, "check", chose="sqlite"))["verdict"] == "conflict"

        await data(client, "diverge", topic="persistence", chose="sqlite", because="a kiosk")
        await data(client, "regret", topic=["queue"], chose=["celery"], because="lost jobs")
        made = await data(client, "record", title="Uv", topic=["packaging"], chose=["uv"], reversible=True)
        await data(client, "amend", id=made["id"], title="Uv everywhere")

        assert world.verdict(shop, "persistence", "sqlite") == "acknowledged"
        assert world.verdict(shop, "queue", "celery") == "regret"
        assert world.json(shop, "show", made["id"])["title"] == "Uv everywhere"


async def test_values_stay_values_and_a_bad_call_does_not_end_the_server(connect, world):
    decision = {"title": "--help", "topic": ["ci"], "chose": ["make"]}
    async with connect(world.project("shop")) as client:
        assert "--chose" in await refusal(client, "check")
        assert 'no argument "home"' in await refusal(client, "check", chose="x", home=str(world.root / "other"))
        assert 'no tool "purge"' in await refusal(client, "purge", id="x")
        assert "one string" in await refusal(client, "record", **decision, rationale={"a": 1})
        assert "true or false" in await refusal(client, "brief", only_if_relevant="no")
        assert "is not a folder" in await refusal(client, "brief", project=str(world.root / "gone"))
        assert "no decision has the id" in await refusal(client, "show", id="-h")
        assert world.journal() == b""

        made = await data(client, "record", **decision, constraint=["one host, no HA"], why_not=["just=new, untried"])

    assert (made["title"], made["constraints"]) == ("--help", ["one host, no HA"])
    assert made["alternatives"][0]["reason"] == "new, untried"


async def test_a_host_that_would_hide_the_text_gets_json_only_on_request(connect, bot):
    async with connect(bot, name="claude-code") as client:
        assert await data(client, "check", chose="sqlite") is None
        assert (await data(client, "check", chose="sqlite", json=True))["verdict"] == "conflict"


async def test_a_server_in_the_home_folder_asks_for_the_project(connect, world):
    app = world.project("app")
    decision = {"title": "rq for jobs", "topic": ["queue"], "chose": ["rq"]}
    async with connect(world.home) as client:
        assert "`project`" in await refusal(client, "record", **decision)
        assert "`project`" in await refusal(client, "record", **decision, project=".")
        assert "`project`" in (await client.call_tool("brief", {})).content[-1].text
        assert not world.store.exists()

        assert (await data(client, "record", **decision, project=str(app)))["project"] == "app"


async def test_check_weighs_several_options_or_one_as_before(connect, bot):
    async with connect(bot) as client:
        both = await data(client, "check", topic="persistence", chose=["sqlite", "postgres"])
        one = await data(client, "check", topic="persistence", chose="sqlite")

    assert [each["verdict"] for each in both["checks"]] == ["conflict", "consistent"]
    assert one["verdict"] == "conflict"


async def test_hidden_characters_reach_no_model(connect, world):
    app = world.project("app")
    decision = world.record(app, "queue", "rq", why="it\u2060 fits\U000e0041")

    async with connect(app) as client:
        shown = await data(client, "show", id=decision["id"])

    assert shown["rationale"] == "it fits"


async def test_a_server_that_has_just_served_a_confidential_project_hides_it_from_the_next(connect, world):
    acme, mine = world.project("acme", "web"), world.project("mine", "web")
    world.record(acme, "queue", "rq", "--rejected", "celery", "--id", "k1")
    world.json(acme, "confidential", "on")

    async with connect(world.home) as client:
        assert (await data(client, "check", chose="celery", project=str(acme)))["verdict"] == "conflict"
        assert (await data(client, "check", chose="celery", project=str(mine)))["verdict"] == "clear"
        assert (await data(client, "search", text="celery", project=str(mine)))["decisions"] == []
        assert "no decision" in await refusal(client, "show", id="k1", project=str(mine))
