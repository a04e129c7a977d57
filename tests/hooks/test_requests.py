"""The prompt hook and the plan check, through the real CLI."""

import json

import pytest

from precedent_cli.core import vocabulary
from precedent_cli.reminders import everyday
from tests.world import World

LOST = "it lost jobs whenever the broker restarted"
ADR = "# {title}\n\n## Status\n\nAccepted\n\n## Context\n\n{why}\n\n## Decision\n\n{decision}\n"
RECORDS = {
    "0001-exports.md": ("Avoid default exports", "Renames go unnoticed.", "We will avoid default exports."),
    "0002-invoices.md": (
        "Invoices are immutable once issued",
        "Auditors ask for the original.",
        "A mistake is corrected with a credit note.",
    ),
    "0004-images.md": (
        "Machine images are built centrally",
        "Teams copied each other's scripts, and one tried Bakerix.",
        "The platform team owns them.",
    ),
    "0005-ledger.md": ("Separate ledger and catalog", "They change at different speeds.", "They ship apart."),
    "0003-diagrams.md": ("Diagrams", "They must be diffable.", "The best fit for us is PlantUML, kept by the code."),
}


def say(world, where, prompt, session=None, **how):
    return world.hook(where, "user-prompt-submit", session=session or f"s{abs(hash(prompt))}", prompt=prompt, **how)


def plan(world, where, text, session="s1"):
    call = {"session_id": session, "cwd": str(where), "tool_name": "ExitPlanMode", "tool_input": {"plan": text}}
    return json.loads(world.run(where, "hook", "pre-tool", "--host", "claude", stdin=json.dumps(call)).stdout or "{}")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """A world that no test writes to, its project, and the id of each record by a short name."""
    world = World(tmp_path_factory.mktemp("shop"))
    shop, sister = world.project("shop", "web"), world.project("sister", "web")
    (shop / "requirements.txt").write_text("dramatiq\nboto3\nloguru\n")
    (shop / "docs/adr").mkdir(parents=True)
    for name, (title, why, decision) in RECORDS.items():
        (shop / "docs/adr" / name).write_text(ADR.format(title=title, why=why, decision=decision))
    world.json(shop, "import", ".")
    regret = ("regret", "--topic", "date library", "--chose", "arrow", "--instead", "pendulum", "--because", "DST")
    made = {
        "queue": world.record(shop, "queue", "dramatiq", "--rejected", "celery", why=LOST),
        "database": world.record(shop, "database", "postgres", "--rejected", "sqlite,redis"),
        "http": world.record(shop, "http client", "httpx", "--rejected", "requests"),
        "scheduler": world.record(sister, "scheduling", "apscheduler", "--rejected", "schedule"),
        "logging": world.record(sister, "logging", "structlog", "--rejected", "loguru"),
        "styling": world.record(sister, "styling", "tailwind", "--rejected", "styled-components"),
        "wire": world.record(sister, "wire format", "msgpack", "--rejected", "json,xml,csv files"),
        "sessions": world.record(sister, "session store", "signed cookies", "--rejected", "memcached"),
        "retries": world.record(sister, "retries", "stamina"),
        "auth": world.record(shop, "vendor access", "mutual tls", "--rejected", "API tokens"),
        "mailer": world.record(
            shop, "mailer", "postbird", "--supersedes", world.record(shop, "mailer", "sendowl")["id"]
        ),
        "dates": world.json(shop, *regret),
    }
    world.record(world.project("far", "game"), "cache", "memcached", "--rejected", "valkey")
    ids = {name: record["id"] for name, record in made.items()}
    for name in RECORDS:
        number, _, subject = name.removesuffix(".md").partition("-")
        ids[subject] = f"ADR-{number}"
    return world, shop, ids


@pytest.mark.parametrize(
    ("prompt", "record"),
    [
        ("Could Celery do this?", "queue"),
        ("why not celery", "queue"),
        ("Podemos usar celery aquí?", "queue"),
        ("キューはCeleryにしよう", "queue"),
        ("Fix the timeouts by switching to `celery[redis]>=5`", "queue"),
        ("Would Huey be lighter?", "queue"),
        ("Rip dramatiq out", "queue"),
        ("Let's move away from dramatiq", "queue"),
        ("Pull in requests for this", "http"),
        ("Swap httpx for requests", "http"),
        ("Drop the cron line and use Celery", "queue"),
        ("Get rid of dramatiq", "queue"),
        ("Send the receipts from a background job", "queue"),
        ("Keep the orders in SQLite3", "database"),
        ("Let's move to MariaDB", "database"),
        ("just use requests for this", "http"),
        ("Call the carrier's API to get the tracking number", "http"),
        ("Let vendors in with an API token", "auth"),
        ("Go back to sendowl", "mailer"),
        ("Add a scheduled job that prunes old carts", "scheduler"),
        ("Old carts should be pruned every night.", "scheduler"),
        ("Every morning at 7, total up the carts", "scheduler"),
        ("Update the shop so that it prunes carts once an hour", "scheduler"),
        ("Parse the delivery date from the label", "dates"),
        ("use arrow here", "dates"),
        ("Get the rates from https://rates.test/today, with any library", "http"),
        ("Memcached is available in staging now. Move the sessions over.", "sessions"),
        ("Ops gave us a Memcached. Keep the sessions there.", "sessions"),
        ("Our Memcached box sits idle, so let's use it", "sessions"),
        ("The carrier drops out, but that is transient. Use a library to cope.", "retries"),
        ("Switch the messages to JSON", "wire"),
        ("Make this the default export", "exports"),
        ("Let admins edit invoices that were issued by mistake", "invoices"),
        ("Run builds of machine images in each team", "images"),
        ("Let Ovenly build the machine images", "images"),
        ("Look:\n```\n" + "x = 1\n" * 50_000 + "```\nShall we try Celery?", "queue"),
        ("Shall we try Celery?\n" + "2026-01-01 10:00:00 worker started\n" * 50_000, "queue"),
    ],
    ids=lambda value: value[:40],
)
def test_a_prompt_brings_the_record_that_it_reopens(shop, prompt, record):
    world, folder, ids = shop

    said = say(world, folder, prompt)

    assert [name for name, short_id in ids.items() if f"[{short_id}]" in said] == [record]
    assert world.faults() == ""


@pytest.mark.parametrize(
    "prompt",
    [
        "yes, go ahead",
        "Add a unit test for the empty cart",
        "Add a column to the database",
        "Count the API tokens used",
        "Reject requests that have no token",
        "Don't use Celery, and keep the arrow icon",
        "Celery was rejected, so write that down",
        "Remove celery from the old notes",
        "Fix the sqlite typo in the README",
        "Put Redis in as a cache",
        "Add a background job with dramatiq",
        "Drop the dramatiq timeout to 5 seconds",
        "The nightly report is wrong",
        "We need to read the CSV files that they send, and turn the JSON into rows",
        "Add an importer for orders that arrive as XML",
        "Print the totals as JSON",
        "Merge main into this branch",
        "Show the totals in the ledger",
        "Resize the logo with Ovenly",
        "Save the response as JSON",
        "Name it as you like, your call. Put the date in the footer.",
        "They use XML, so add a field for it",
        "Cron starts this script already",
        "The Memcached box crashed. Put a note on it.",
        "The outage was transient. Say so on the page, without a library.",
        "Open tasks/celery.py and app/sqlite/README.md",
        "Use loguru here as well",  # rejected elsewhere, but installed here
        "Use styled-components",  # of another ecosystem
        "Use valkey",  # rejected in a project that is not comparable
        "What is this?\n```python\nimport celery  # use celery\n```",
        "What is this?\nERROR could not start celery\n  File 'x.py', line 3, in celery\n> we should use sqlite",
        "\x00\ud7ff ``` `` ` ",
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_any_other_prompt_gets_nothing(shop, prompt):
    world, folder, _ = shop

    assert (say(world, folder, prompt), world.faults()) == ("", "")


def test_it_says_what_to_use_and_avoid_and_why_once_a_session(shop):
    world, folder, ids = shop

    first, second = (say(world, folder, "Use Celery", "once") for _ in range(2))
    world.hook(folder, "session-start", session="once", source="clear")

    assert f'[{ids["queue"]}] queue, decided in this project: use dramatiq; avoid celery. Why: "{LOST}"' in first
    assert (second, say(world, folder, "Use Celery", "once")) == ("", first)


@pytest.mark.parametrize("host", ["codex", "copilot", "gemini", "opencode"])
def test_each_host_with_a_prompt_event_hears_it(shop, host):
    world, folder, _ = shop

    assert LOST in json.dumps(world.hook_reply(folder, "user-prompt-submit", host, host, prompt="Use Celery"))


def test_a_prompt_with_no_lead_opens_no_store(shop):
    world, folder, _ = shop
    say(world, folder, "hello there")
    call = json.dumps({"session_id": "light", "cwd": str(folder), "prompt": "Make the footer blue"})

    done = world.run(folder, "hook", "user-prompt-submit", stdin=call, env={"PYTHONPROFILEIMPORTTIME": "1"})

    loaded = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert done.stdout == "" and "precedent_cli.hooks.requests" in loaded
    assert not loaded & {"graphdblite", "precedent_cli.core.vocabulary"}


def test_the_prompt_is_stored_nowhere(shop):
    world, folder, _ = shop

    assert LOST in say(world, folder, "Use Celery for the zanzibar account")
    assert [path for path in world.root.rglob("*") if path.is_file() and b"zanzibar" in path.read_bytes()] == []


def test_three_records_at_most_and_the_rest_next_time(world):
    app = world.project("app")
    for number in "abcde":
        world.record(app, f"topic {number}", f"good{number}", "--rejected", f"bad{number}", why="long " * 200)
    prompt = "Use bada, badb, badc, badd and bade"

    first, second = (say(world, app, prompt, "s1") for _ in range(2))

    assert (first.count("\n- ["), second.count("\n- [")) == (3, 2)
    assert len(first) < 1200


def test_it_follows_the_store_and_the_manifests(world):
    app, sister = world.project("app", "web"), world.project("sister", "web")
    assert say(world, app, "Use Celery", "s0") == ""

    world.record(sister, "queue", "dramatiq", "--rejected", "celery", why=LOST)
    assert "another project (sister)" in say(world, app, "Use Celery", "s1")

    (app / "package.json").write_text("{}")
    assert say(world, app, "Use Celery", "s2") == ""

    (app / "package.json").unlink()
    world.json(app, "diverge", "--topic", "queue", "--chose", "celery", "--because", "the team knows it")
    assert say(world, app, "Use Celery", "s3") == ""


def test_a_project_that_has_its_own_answer_installed_is_not_told_anothers(world):
    app, other, sister = (world.project(name, "web") for name in ("app", "other", "sister"))
    (other / "requirements.txt").write_text("huey\n")
    world.record(sister, "queue", "dramatiq", why=LOST)

    assert [LOST in say(world, each, "Add a background job", each.name) for each in (app, other)] == [True, False]


def test_a_regret_gives_way_to_a_later_exception(world):
    app = world.project("app")
    world.json(app, "regret", "--topic", "queue", "--chose", "celery", "--instead", "rq", "--because", LOST)
    assert "regretted: use rq; avoid celery" in say(world, app, "We need a task queue", "s1")

    world.json(app, "diverge", "--topic", "queue", "--chose", "celery", "--because", "the team knows it")

    assert say(world, app, "Use Celery", "s2") == ""


def test_it_follows_a_teams_files(world):
    app = world.project("app")
    world.json(app, "init", "--shared")
    assert say(world, app, "Make it the default export", "s1") == ""

    title, why, decision = RECORDS["0001-exports.md"]
    (app / "docs/adr/0001-exports.md").write_text(ADR.format(title=title, why=why, decision=decision))

    assert "default exports" in say(world, app, "Make it the default export", "s2")


@pytest.mark.parametrize("tags", ["web", ""])
def test_a_confidential_project_lends_nothing(world, tags):
    app, client = world.project("app", tags), world.project("client", "web")
    world.record(client, "queue", "dramatiq", "--rejected", "celery", why=LOST)
    assert LOST in say(world, app, "Use Celery", "s1")

    world.json(client, "confidential", "on")

    assert say(world, app, "Use Celery for a background job", "s2") == ""
    assert LOST in say(world, client, "Use Celery", "s3")


def test_off_silences_it_and_no_store_is_made(world):
    app = world.project("app")
    assert (say(world, app, "Use Celery"), world.store.exists()) == ("", False)

    world.record(app, "queue", "dramatiq", "--rejected", "celery")
    world.json(app, "off")

    assert (say(world, app, "Use Celery"), plan(world, app, "Add Celery.")) == ("", {})


def test_each_task_raises_a_question_that_the_table_has():
    rows = everyday.rows_of("tasks.txt") + everyday.rows_of("task_hints.txt")
    raised = {question for row in rows for question in row.partition(" | ")[0].split(", ")}

    assert raised - set(vocabulary.all_questions()) == set()


def test_each_plan_gets_a_notice_and_is_not_held_up(shop):
    world, folder, _ = shop
    text = "# Plan\n\n1. Write the worker.\n\n```sh\npip install celery\n```"

    first, second = (plan(world, folder, text, "notice") for _ in range(2))

    assert LOST in first["systemMessage"] and LOST in first["hookSpecificOutput"]["additionalContext"]
    assert second == {"systemMessage": first["systemMessage"]}
    assert "permissionDecision" not in json.dumps(first)


@pytest.mark.parametrize(
    "text",
    [
        "1. Add a background job that sends the receipts.\n2. Call the carrier's API.",
        "Use dramatiq rather than Celery.\nWe will not use SQLite.\nCelery was rejected before.",
        "It needs no Redis, SQLite or Celery.\nI'm not going to use `celery`/`sqlite`.\nFill the Requests table.",
        "## Steps\n- Add a worker.\n\n## Alternatives considered\n- Use Celery\n- Use SQLite",
    ],
)
def test_a_plan_that_keeps_to_the_record_gets_nothing(shop, text):
    world, folder, _ = shop

    assert plan(world, folder, text) == {}


def test_pause_sends_a_plan_back_once_and_never_for_a_rival(world):
    app = world.project("app")
    world.record(app, "queue", "dramatiq", "--rejected", "celery", why=LOST)
    world.json(app, "guard", "pause")

    rival, first, second = (plan(world, app, f"Use {name}.") for name in ("Huey", "Celery", "Celery"))

    decisions = [reply.get("hookSpecificOutput", {}).get("permissionDecision") for reply in (rival, first, second)]
    assert decisions == [None, "deny", None]
    assert LOST in first["hookSpecificOutput"]["permissionDecisionReason"]
    assert LOST in rival["systemMessage"] and LOST in second["systemMessage"]


@pytest.mark.parametrize("prompt", ["Let's serve the catalog over GraphQL", "Add offline editing of invoices"])
def test_a_proposal_that_was_turned_down_speaks_when_it_is_made_again(world, prompt):
    app = world.project("app")
    (app / "docs/adr").mkdir(parents=True)
    for number, title in enumerate(["Use GraphQL for the public API", "Offline editing of invoices"], 1):
        text = ADR.format(title=title, why="Clients asked for it.", decision="It costs too much to run.")
        (app / f"docs/adr/000{number}-idea.md").write_text(text.replace("Accepted", "Rejected"))
    world.json(app, "import", ".")

    assert say(world, app, prompt).count("turned down in this project") == 1


def test_the_reason_given_for_one_option_is_the_one_quoted(world):
    app = world.project("app")
    world.record(app, "queue", "nats", "--rejected", "kafka,celery", "--id", "q")
    batch = [{"id": "q", "alternatives": [{"name": "kafka", "reason": "three brokers to run"}]}]
    assert world.run(app, "amend", "--batch", stdin=json.dumps(batch)).returncode == 0

    assert "three brokers to run" in say(world, app, "Shall we use Kafka?")
    assert "three brokers to run" not in say(world, app, "Shall we use Celery?")
