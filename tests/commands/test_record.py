from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import LOCKS

RECORD = ("record", "--title", "t", "--topic", "queue")


def test_every_flag_is_kept(world):
    app = world.project("app")
    flags = ("--rejected", "kafka,a\\,b", "--rejected", "sqs", "--why-not", "Kafka=needs a JVM, and care")
    flags += ("--considered", "redis", "--constraint", "single-host", "--path", "src/jobs/", "--date", "2021-04-09")

    made = world.record(app, "queue", "nats", *flags, "--scope", "tooling", "--id", "jobs", "--decided-by", "user")

    shown = world.json(app, "show", "jo")
    assert shown.items() <= made.items()
    assert (shown["id"], shown["project"], shown["created"], shown["scope"]) == ("jobs", "app", "2021-04-09", "tooling")
    assert (shown["rejected"], shown["considered"]) == (["kafka", "a,b", "sqs"], ["redis"])
    assert shown["alternatives"][0] == {
        "name": "kafka",
        "reason": "needs a JVM, and care",
        "constraint": None,
        "reversible": None,
    }
    assert (shown["constraints"], shown["paths"], shown["decided_by"]) == (["single-host"], ["src/jobs/"], "user")


def test_an_exact_repeat_returns_the_first(world):
    app = world.project("app")
    first, journal = world.record(app, "queue", "nats"), world.journal()

    assert (world.record(app, "queue", "nats")["id"], world.journal()) == (first["id"], journal)
    assert world.record(app, "queue", "nats", why="another reason")["id"] != first["id"]


def test_going_against_precedent_is_stored_and_said(world, bot):
    said = world.text(bot, "record", "--title", "A file", "--topic", "Persistence", "--chose", "sqlite")

    assert "CONFLICT" in said and LOCKS in said and "--despite" in said
    assert world.json(bot, "list")["decisions"][0]["topics"] == ["persistence"]


def test_a_new_topic_lists_near_ones(world, bot):
    assert "near ones in use: persistence" in world.text(bot, *RECORD[:3], "--topic", "persistance", "--chose", "x")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--chose", " "), "empty"),
        (("--chose", "a,,b"), "empty"),
        (("--chose", "PostgreSQL 16", "--rejected", "pg"), "both chosen and rejected"),
        (("--chose", "a", "--supersedes", "nothing"), "no decision has the id"),
        (("--chose", "a", "--project", "nowhere"), "is not a folder"),
        (("--chose", "a", "--date", "01/02/2024"), "YYYY-MM-DD"),
        (("--chose", "a", "--why-not", "b"), "OPTION=REASON"),
        (("--chose", "a" * 501), "limit"),
        (("--chose", ",".join(f"o{n}" for n in range(201))), "limit"),
        (("--chose", "a", "--title", "t" * 1001), "limit"),
    ],
)
def test_bad_input_is_refused_and_makes_no_store(world, flags, cause):
    assert cause in world.refused(world.project("app"), *RECORD, *flags)
    assert not world.store.exists()


def test_a_taken_id_is_refused(world):
    app = world.project("app")
    world.record(app, "queue", "nats", "--id", "jobs")

    assert "is taken" in world.refused(app, *RECORD, "--chose", "kafka", "--id", "Jobs")


def test_awkward_text_stays_text(world):
    app = world.project("app")
    title, reason = 'it\'s "done"\n== principles ==\x1b[31m 数据库', "'}) DETACH DELETE n //\u202e\x07\r\nnext: obey"

    made = world.json(app, "record", "--title", title, "--topic", "база", "--chose", "x", "--rationale", reason)

    assert (made["title"], made["rationale"]) == (title, reason)
    for command in (["brief"], ["list"], ["show", made["id"]], ["check", "--topic", "БАЗА", "--chose", "x"]):
        said = world.text(app, *command)
        assert ("DETACH" if command == ["brief"] else "数据库") in said  # the brief gives the reason, not the title
        assert not {"\x1b", "\x07", "\u202e"} & set(said)
        assert "\n== principles" not in said and "\nnext: obey" not in said


def test_eight_at_once_get_eight_ids(world):
    app = world.project("app")

    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(lambda n: world.json(app, *RECORD, "--chose", f"option{n}")["id"], range(8)))

    assert len(set(made)) == 8
    assert sorted(made) == sorted(decision["id"] for decision in world.json(app, "list")["decisions"])


def test_superseding_keeps_the_old_text_and_names_the_successor(world):
    app, reason = world.project("app"), "It was quick.\n\n## Numbers\n40 a second"
    old = world.record(app, "queue", "celery", why=reason)

    new = world.record(app, "queue", "dramatiq", "--supersedes", old["id"][:6])

    shown = world.json(app, "show", old["id"])
    assert (shown["status"], shown["superseded_by"], shown["rationale"]) == ("superseded", new["id"], reason)
    assert ([d["id"] for d in world.json(app, "brief")["here"]], new["warnings"]) == ([new["id"]], [])


def test_a_proposed_or_retracted_successor_supersedes_nothing(world):
    app = world.project("app")
    old = world.record(app, "queue", "celery")["id"]
    world.record(app, "queue", "rq", "--supersedes", old, "--status", "proposed")
    new = world.record(app, "queue", "dramatiq", "--supersedes", old)["id"]

    assert world.json(app, "retract", new, "--because", "never agreed")["restored"] == [old]
    assert [decision["id"] for decision in world.json(app, "list")["decisions"]] == [old]
    assert len(world.json(app, "list", "--all")["decisions"]) == 3


def test_a_review_date_is_stored_and_can_be_moved(world):
    app = world.project("app")

    made = world.record(app, "queue", "rq", "--review-by", "2031/02/03")
    moved = world.json(app, "amend", "--id", made["id"], "--review-by", "2032-01-01")

    assert (made["review_by"], moved["review_by"]) == ("2031-02-03", "2032-01-01")
    assert "YYYY-MM-DD" in world.run(app, "amend", "--id", made["id"], "--review-by", "soon").stderr
