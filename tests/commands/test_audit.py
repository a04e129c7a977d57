import json

import pytest


@pytest.fixture
def app(world):
    world.record(world.project("shop", "web"), "queue", "rq", "--rejected", "celery", why="lost 5% of\njobs")
    app = world.project("app", "web")
    (app / "requirements.txt").write_text("# no celery\nflask\ncelery\n")
    return app


def exits(world, app):
    return [world.run(app, "audit", *flags).returncode for flags in ([], ["--strict"])]


def test_a_comparable_projects_rejection_is_a_note_until_a_decision_clears_it(world, app):
    world.json(app, "observe")

    assert world.text(app, "audit").startswith("requirements.txt:3: note: celery was rejected for queue in shop")
    assert exits(world, app) == [0, 1]
    world.record(app, "scheduling", "celery")
    assert exits(world, app) == [0, 0]


def test_a_regret_fails_even_what_was_chosen_here(world, app):
    world.record(app, "web", "flask")
    regret = world.json(app, "regret", "--topic", "web", "--chose", "flask", "--because", "no async")

    done = world.run(app, "audit", "--json")

    first = json.loads(done.stdout)["findings"][0]
    assert (done.returncode, first["name"], first["verdict"], first["id"]) == (1, "flask", "regret", regret["id"])


def test_each_module_is_judged_by_what_binds_it(world, app):
    world.record(app, "dates", "date-fns", "--rejected", "moment")
    for module in "old", "new":
        (app / module).mkdir()
        (app / module / "package.json").write_text('{"devDependencies": {"moment": "2"}}')
        world.json(app / module, "tag", "--project", ".", "--add", "ui")
    world.json(app / "old", "diverge", "--topic", "dates", "--chose", "moment", "--because", "frozen")

    found = json.loads(world.run(app, "audit", "--json").stdout)["findings"]

    assert [each["manifest"] for each in found if each["severity"] == "error"] == ["new/package.json"]


def test_github_annotations_are_escaped_and_name_skipped_files(world, app):
    (app / "a,b").mkdir()
    (app / "a,b/package.json").write_text("{")

    first, second, *_ = world.run(app, "audit", "--strict", "--format", "github").stdout.splitlines()

    assert first.startswith("::error file=requirements.txt,line=3,title=precedent::celery was rejected")
    assert '"lost 5%25 of jobs"' in first
    assert second.startswith("::warning file=a%2Cb/package.json::Skipped: it is not valid JSON")


def test_with_no_store_it_gives_no_all_clear(world):
    assert "no decisions are on record" in world.text(world.project("app"), "audit")
