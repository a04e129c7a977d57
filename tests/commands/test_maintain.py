import shutil

import pytest


def kinds(world, where, *flags):
    return sorted(found["kind"] for found in world.json(where, "maintain", *flags)["findings"])


def test_a_sound_store_needs_nothing(world, bot):
    world.json(bot, "diverge", "--topic", "persistence", "--chose", "sqlite", "--because", "one writer")

    assert world.text(bot, "maintain") == "Nothing needs attention.\n"


def test_each_kind_of_finding_and_none_is_applied(world, bot):
    world.record(bot, "persistence", "sqlite", "--path", "gone/*.py")
    world.record(bot, "cache", "valkey")
    world.record(bot, "cache", "memcached")
    world.json(bot, "record", "--title", "t", "--topic", "persistance", "--chose", "varnish")
    journal = world.journal()

    found = kinds(world, bot, "--apply")

    assert found == ["clash", "dead-path", "missing-reason", "near-duplicate", "unexplained-departure"]
    assert world.journal() == journal


def test_a_fix_that_is_offered_works(world, bot):
    made = world.record(bot, "persistence", "sqlite")["id"]
    assert f"amend --id {made} --despite REASON" in world.text(bot, "maintain")

    world.json(bot, "amend", "--id", made, "--despite", "one writer")

    assert (kinds(world, bot), world.verdict(bot, "persistence", "sqlite")) == ([], "acknowledged")


def test_apply_withdraws_a_copy_from_another_machine(world):
    app, other = world.project("app"), world.root / "other"
    first = world.record(app, "queue", "nats")["id"]
    world.record(app, "queue", "nats", "--home", other)
    shutil.copytree(other / "journal", world.store / "journal", dirs_exist_ok=True)

    assert (kinds(world, app), kinds(world, app, "--apply")) == (["copy"], [])
    assert [decision["id"] for decision in world.json(app, "list")["decisions"]] == [first]


def test_consolidate_merges_only_the_pair_named_and_loses_no_reason(world):
    app = world.project("app")
    first = world.record(app, "queue", "nats", "--rejected", "kafka", why="one binary")["id"]
    second = world.record(app, "queue", "NATS", "--rejected", "sqs", why="runs anywhere")["id"]
    assert [found["ids"] for found in world.json(app, "consolidate")["findings"]] == [[second, first]]

    assert world.json(app, "consolidate", "--merge", second, "--into", first)["findings"] == []

    (kept,) = world.json(app, "list")["decisions"]
    assert (kept["id"], kept["rejected"], kept["rationale"]) == (first, ["kafka", "sqs"], "one binary\n\nruns anywhere")


def test_suggest_offers_open_topics_and_habits(world, bot):
    found = world.json(bot, "suggest", "--min-principle", 2)

    assert [(each["topic"], each["projects"]) for each in found["open"]] == [("persistence", ["bot-alpha", "bot-beta"])]
    assert [each["option"] for each in found["principles"]] == ["postgres"]
    world.json(bot, "principle", "--id", "pg", "--statement", "Postgres first", "--topic", "persistence")
    stricter = world.json(bot, "suggest", "--min-principle", 2, "--min-projects", 3)
    assert stricter == {"open": [], "rules": [], "principles": []}


def test_suggest_names_a_habit_until_a_project_rejects_it(world, bot):
    assert "persistence: postgres   [2x: bot-alpha,bot-beta]" in world.text(bot, "suggest", "--min-principle", 2)

    world.record(bot, "persistence", "mysql", "--rejected", "postgres")

    assert world.json(bot, "suggest", "--min-principle", 2)["principles"] == []


@pytest.mark.parametrize("later_review", [[], ["--review-by", "2999-06-30"]])
def test_consolidate_keeps_the_earlier_review_date(world, later_review):
    app = world.project("app")
    world.record(app, "queue", "nats", "--id", "kept", *later_review)
    world.record(app, "jobs", "nats", "--id", "folded", "--review-by", "2999-01-31")

    assert "Merged into" in world.text(app, "consolidate", "--merge", "folded", "--into", "kept")

    assert world.json(app, "show", "kept")["review_by"] == "2999-01-31"


def test_consolidate_refuses_what_is_no_pair(world):
    app = world.project("app")
    world.record(app, "queue", "nats", "--id", "here")
    world.record(world.project("other"), "queue", "nats", "--id", "there")

    assert "go together" in world.refused(app, "consolidate", "--merge", "here")
    assert "two different decisions" in world.refused(app, "consolidate", "--merge", "here", "--into", "here")
    assert "different projects" in world.refused(app, "consolidate", "--merge", "there", "--into", "here")
