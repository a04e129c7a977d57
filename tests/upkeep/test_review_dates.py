import pytest

DUE = 'Due for review: "rq for queue" [q1] since 2020-01-01.'


@pytest.fixture
def app(world):
    app = world.project("app", "web")
    world.record(app, "queue", "rq", "--id", "q1", "--review-by", "2020-01-01")
    world.record(app, "persistence", "postgres", "--review-by", "2999-01-01")
    return app


def due(world, app):
    return [found["ids"] for found in world.json(app, "maintain")["findings"] if found["kind"] == "review-due"]


def test_a_due_decision_is_brought_up_once_and_stays_in_maintain(world, app):
    assert "Due" not in world.hook(world.project("kin", "web"), "session-start")
    assert "Due" not in world.hook(app, "subagent-start", agent_id="a1")
    journal = world.journal()

    assert DUE in world.hook(app, "session-start", session="s2")

    assert "Due" not in world.hook(app, "session-start", session="s3") + world.text(app, "brief")
    assert due(world, app) == [["q1"]]
    assert world.journal() == journal


def test_a_new_date_is_brought_up_anew_and_an_empty_one_ends_it(world, app):
    assert DUE in world.text(app, "brief")

    world.json(app, "amend", "--id", "q1", "--review-by", "2021-01-01")
    assert "since 2021-01-01" in world.hook(app, "session-start")

    world.json(app, "amend", "--id", "q1", "--review-by", "")
    assert due(world, app) == []


def test_a_decision_that_has_ended_is_not_due(world, app):
    world.record(app, "queue", "celery", "--supersedes", "q1")

    assert "Due" not in world.hook(app, "session-start")
    assert due(world, app) == []


def test_many_are_spread_over_sessions(world, app):
    for topic in ("colour", "shape", "size"):
        world.record(app, topic, "plain", "--review-by", "2020-06-01")

    counts = [world.hook(app, "session-start", session=name).count(" since 2020") for name in "abc"]

    assert counts == [3, 1, 0]
