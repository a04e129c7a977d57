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
    assert not [path for path in files if b"marker" in path.read_bytes().lower()]
    assert [decision["id"] for decision in world.json(app, "list", "--all")["decisions"]] == [kept]
