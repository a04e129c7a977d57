"""Verdicts that rest on how an imported record words its decision."""

import pytest


def imported(world, title, decision, status="Accepted"):
    app = world.project("app", "service")
    (app / "docs/adr").mkdir(parents=True)
    text = f"# 1. {title}\n\n## Status\n\n{status}\n\n## Decision\n\n{decision}\n"
    (app / "docs/adr/0001-record.md").write_text(text)
    world.json(app, "import", "docs/adr")
    return app


@pytest.mark.parametrize(
    ("title", "decision", "topic", "option", "verdict"),
    [
        ("Database", "We use Postgres because it outruns MySQL.", "db", "mysql", "related"),
        ("Database", "We use Postgres. Teams may pick MySQL.", "db", "mysql", "related"),
        ("Kotlin", "We will use Kotlin.", "backend language", "kotlin", "consistent"),
        ("Use Redis for caching", "See above.", "job queue", "redis", "related"),
        ("Load tests", "We have gone with Artillery.io.", "load testing", "artillery", "related"),
        ("Dates", "We will use our team's `acme-dates`.", "dates", "acme-dates", "related"),
    ],
)
def test_the_verdict_follows_the_wording(world, title, decision, topic, option, verdict):
    assert world.verdict(imported(world, title, decision), topic, option) == verdict


def test_a_status_that_only_names_what_the_record_replaces_is_in_force(world):
    app = imported(world, "Use NATS", "We will use NATS.", status="Supersedes the plan of last spring")

    assert world.verdict(app, "message broker", "nats") == "consistent"
