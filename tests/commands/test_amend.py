import json
import re

import pytest


def test_amending_keeps_the_id_and_refiles_the_decision(world):
    app = world.project("app")
    made = world.record(app, "misc", "nats", "--rejected", "kafka")["id"]

    amended = world.json(app, "amend", "--id", made, "--title", "NATS for every job", "--topic", "queue")

    assert (amended["id"], amended["changed"], amended["rationale"]) == (made, ["title", "topics"], "it fits")
    assert "NATS for every job" in world.text(app, "check", "--topic", "queue", "--chose", "kafka")
    assert world.verdict(app, "misc", "mit") == "clear"


def test_a_retry_adds_no_history(world):
    app = world.project("app")
    made, journal = world.record(app, "queue", "nats"), world.journal()

    assert world.text(app, "amend", "--id", made["id"], "--title", made["title"]).startswith("Unchanged")
    assert world.journal() == journal


def test_a_reason_for_one_option_leaves_the_others(world):
    app = world.project("app")
    made = world.record(app, "queue", "nats", "--rejected", "kafka", "--why-not", "sqs=one cloud")["id"]

    amended = world.json(app, "amend", "--id", made, "--why-not", "Kafka=needs a JVM")

    assert {each["name"]: each["reason"] for each in amended["alternatives"]} == {
        "kafka": "needs a JVM",
        "sqs": "one cloud",
    }


def test_a_new_choice_is_sent_to_supersede(world):
    app = world.project("app")
    made = world.record(app, "queue", "nats")["id"]

    assert "--supersedes" in world.refused(app, "amend", "--id", made, "--chose", "kafka")
    assert "nothing to amend" in world.refused(app, "amend", "--id", made)
    assert "no decision has the id" in world.refused(app, "amend", "--id", "nothing", "--title", "t")


def test_a_purged_reason_is_in_no_file(world):
    app = world.project("app", "web")
    kept = world.record(app, "cache", "valkey")["id"]
    made = world.record(app, "queue", "nats", why="the PRIVATE-MARKER said so")["id"]
    world.json(app, "amend", "--id", made, "--title", "PRIVATE-MARKER again")
    world.hook(app, "session-start")
    assert "--yes" in world.refused(app, "purge", made)

    world.json(app, "purge", made, "--yes")

    files = [path for path in world.root.rglob("*") if path.is_file()]
    assert not [path for path in files if re.search(b"privat.{1,2}marker", path.read_bytes().lower())]
    assert [decision["id"] for decision in world.json(app, "list", "--all")["decisions"]] == [kept]


def test_a_batch_fills_in_what_the_listing_shows_and_stores_all_or_none(world):
    app = world.project("app")
    (app / "DECISIONS.md").write_text(
        "# Decisions\n\n## ADR-1: Use Lunr for search\n\nWe will use Lunr.\n\n## ADR-2: Jobs\n\nA broker has them.\n"
    )
    world.json(app, "import", ".")
    world.record(app, "ci", "drone")

    def batch(items):
        return world.run(
            app, "amend", "--batch", "--json", stdin=items if isinstance(items, str) else json.dumps(items)
        )

    gaps = world.json(app, "list", "--incomplete")["incomplete"]
    assert [(gap["id"], gap["excerpt"]) for gap in gaps] == [
        ("ADR-0001", "We will use Lunr."),
        ("ADR-0002", "A broker has them."),
    ]
    good = {"id": "ADR-0002", "topics": ["queue"], "chose": "rabbitmq", "rejected": ["redis"], "created": "2024-03-02"}
    before = world.journal()
    for bad, cause in [
        ({"id": "nope", "title": "T"}, 'item 2, "nope": no decision has the id'),
        ({"id": "ADR-0001", "chosen": ["x"]}, 'no field "chosen"'),
        ({"id": "ADR-0001", "chose": ["pg"], "rejected": ["postgres"]}, "both chosen and rejected"),
        ({"id": "ADR-0001", "title": "\ud800"}, "not valid text"),
        (good, "names it twice"),
    ]:
        done = batch([good, bad])
        assert (done.returncode in (1, 2), cause in done.stderr) == (True, True), done.stderr
    assert "not JSON" in batch("[{").stderr
    assert world.journal() == before

    search, jobs = json.loads(batch([{"id": "ADR-0001", "topics": ["docs"], "chose": []}, good]).stdout)["decisions"]

    assert search["inferred"] == {"topics": [], "chose": [], "rejected": []}
    assert (jobs["chose"], jobs["created"]) == (["rabbitmq"], "2024-03-02")
    assert world.verdict(app, "queue", "redis") == "conflict"
    assert world.text(app, "list", "--incomplete").strip() == "No decision lacks a topic or options."


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        ({"id": "q"}, "not a JSON list"),
        (["q"], "not an object with an id"),
        ([{"id": "q", "title": " "}], "title cannot be empty"),
        ([{"id": "q", "status": "maybe"}], "status is one of"),
        ([{"id": "q", "rationale": 7}], "rationale is not text"),
        ([{"id": "q", "created": "last spring"}], "YYYY-MM-DD"),
        ([{"id": "q", "alternatives": "redis"}], "alternatives is not a list"),
        ([{"id": "q", "alternatives": [{"reason": "slow"}]}], "has no name"),
        ([{"id": "q", "supersedes": ["q"]}], "cannot supersede itself"),
    ],
)
def test_a_batch_of_the_wrong_shape_names_the_cause_and_stores_nothing(world, batch, cause):
    app = world.project("app")
    world.record(app, "queue", "nats", "--id", "q")

    assert cause in world.refused(app, "amend", "--batch", stdin=json.dumps(batch))


def test_a_batch_takes_back_what_show_printed(world):
    app = world.project("app")
    world.record(app, "queue", "nats", "--rejected", "kafka", "--id", "q")
    shown = world.json(app, "show", "q")
    shown["alternatives"] = [{"name": "kafka", "reason": "three brokers to run"}]

    done = world.run(app, "amend", "--batch", stdin=json.dumps([shown]))

    assert (done.returncode, done.stderr) == (0, "")
    assert "three brokers to run" in world.text(app, "check", "--chose", "kafka")
