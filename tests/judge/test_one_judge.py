"""One table of cases through every surface. A surface may leave a finding out, and may never contradict the judge."""

import json

import pytest

from tests.hooks.calls import write
from tests.world import World

# What is taken up, the verdict, the id of the record behind it, and whether a guard speaks of it.
CASES = [
    ("celery", "conflict", "queue", True),
    ("huey", "divergence", "queue", True),
    ("dramatiq", "consistent", "queue", False),
    ("aiohttp", "related", "http", False),  # called viable here
    ("requests", "divergence", "http", True),
    ("arrow", "regret", "dates", True),
    ("sendowl", "divergence", "mail", True),  # it was replaced
    ("peewee", "conflict", "orm", True),  # rejected in a comparable project
    ("loguru", "acknowledged", "logs", False),
    ("pymongo", "related", None, False),  # only another client of MongoDB was rejected
    ("marshmallow", "related", "ended", False),  # the rejection is no longer in force
]
WARNINGS = ("regret", "conflict", "divergence")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("judge"))
    shop, sister = world.project("shop", "web"), world.project("sister", "web")
    (shop / "requirements.txt").write_text("")
    world.git(shop, "add", "-A")
    world.git(shop, "commit", "-qm", "Start")
    world.record(sister, "orm", "sqlalchemy", "--rejected", "peewee", "--id", "orm")
    world.record(sister, "logging", "structlog", "--rejected", "loguru")
    world.record(sister, "validation", "pydantic", "--rejected", "marshmallow", "--id", "ended")
    world.json(sister, "deprecate", "ended", "--because", "no input now")
    world.record(shop, "queue", "dramatiq", "--rejected", "celery", "--id", "queue")
    world.record(shop, "http client", "httpx", "--considered", "aiohttp", "--id", "http")
    earlier = world.record(shop, "mailer", "sendowl")["id"]
    world.record(shop, "mailer", "postbird", "--id", "mail", "--supersedes", earlier)
    world.record(shop, "logging", "loguru", "--despite", "the team knows it", "--id", "logs")
    world.record(sister, "mongodb mapper", "beanie", "--rejected", "mongoengine")
    world.record(shop, "time", "aware datetimes", "--forbid", "utcnow", "--id", "time")
    world.json(shop, "regret", "--topic", "date library", "--chose", "arrow", "--because", "DST", "--id", "dates")
    return world, shop


@pytest.mark.parametrize(("option", "verdict", "record", "is_warned_of"), CASES)
def test_every_surface_gives_the_judges_answer(shop, option, verdict, record, is_warned_of):
    world, folder = shop
    install = {"tool_name": "Bash", "tool_input": {"command": f"pip install {option}"}}
    plan = {"tool_name": "ExitPlanMode", "tool_input": {"plan": f"1. Use {option}."}}

    answer = world.json(folder, "check", "--chose", option)
    said = {
        "command": world.hook(folder, "pre-tool", session=f"c{option}", **install),
        "import": write(world, folder, "a.py", f"import {option}\n", session=f"i{option}"),
        "prompt": world.hook(folder, "user-prompt-submit", session=f"p{option}", prompt=f"Use {option}"),
        "plan": world.hook(folder, "pre-tool", session=f"l{option}", **plan),
    }
    (folder / "a.py").unlink()
    (folder / "requirements.txt").write_text(f"{option}\n")
    audited = json.loads(world.run(folder, "audit", "--base", "HEAD", "--json").stdout)["findings"]
    world.git(folder, "checkout", "requirements.txt")

    assert (answer["verdict"], record and answer["findings"][0]["id"]) == (verdict, record)
    assert {surface: f"[{record}]" in text for surface, text in said.items()} == dict.fromkeys(said, is_warned_of)
    assert is_warned_of or not any(said.values())
    assert [(found["verdict"], found["id"]) for found in audited] == [(verdict, record)] * is_warned_of


def test_forbidden_text_is_a_conflict_on_every_surface(shop):
    world, folder = shop

    assert world.verdict(folder, None, "datetime.utcnow") == "conflict"
    assert "[time]" in write(world, folder, "b.py", "now = utcnow()\n", session="text")
    assert "[time]" in world.hook(folder, "user-prompt-submit", session="words", prompt="Stamp it with utcnow")
    assert world.hook(folder, "user-prompt-submit", session="against", prompt="Never use utcnow") == ""


def test_maintain_lists_what_record_reported(world):
    reported = []
    for name, option in (("a", "aiohttp"), ("b", "httpx"), ("c", "httpx"), ("d", "aiohttp"), ("e", "httpx")):
        made = world.record(world.project(name, "web"), "http client", option)
        reported += [made["id"] for warning in made["warnings"] if warning["verdict"] in WARNINGS]

    findings = world.json(world.home, "maintain")["findings"]

    assert [found["ids"] for found in findings if found["kind"] == "unexplained-departure"] == [reported] != [[]]
