"""What a brief lends from an imported record, and which reasons and losers it shows."""

import pytest


def imported(world, title, text):
    lender = world.project("lender", "python")
    (lender / "docs/adr").mkdir(parents=True)
    (lender / "docs/adr/0001-record.md").write_text(f"# 1. {title}\n\n## Status\n\nAccepted\n\n{text}\n")
    world.json(lender, "import", "docs/adr")
    return lender


def borrowed(world):
    lines = world.json(world.project("app", "python"), "brief")["precedent"]
    return {line["topic"]: line for line in lines}


@pytest.mark.parametrize(
    ("title", "decision", "lent"),
    [
        ("Use Alembic", "We will use Alembic.", ["Alembic"]),
        ("Schema migrations", "We will use Alembic.", ["Alembic"]),
        ("Run Alembic upgrades in the release phase", "We will add a release script.", []),
        ("Nightly copies of the data", "We will use Django to load the dump.", []),
        ("The status page uses Dokku", "See above.", []),
        ("Error tracking", "We will use Sentry. We will use Docker to run it.", ["Sentry"]),
    ],
)
def test_only_what_a_record_is_about_is_lent(world, title, decision, lent):
    imported(world, title, f"## Decision\n\n{decision}")

    assert [line["option"] for line in borrowed(world).values()] == lent


def test_a_tool_that_is_not_lent_still_counts_in_a_verdict(world):
    lender = imported(world, "Nightly copies of the data", "## Decision\n\nWe will use Django to load the dump.")

    assert world.verdict(lender, "web framework", "django") == "consistent"


def test_a_reason_goes_with_the_choice_that_it_names(world):
    imported(world, "Use Sentry and Alembic", "## Decision\n\nWe take both, because Alembic writes the diffs for us.")

    reasons = {line["option"]: line["reason"] for line in borrowed(world).values()}

    assert reasons == {"Sentry": None, "Alembic": "Alembic writes the diffs for us."}


@pytest.mark.parametrize(
    "section",
    [
        "## Context\n\nCrashes are hard to find.",
        "## Decision Drivers\n\n* Crashes\n* Cost",
        "## Consequences\n\nThe log of crashes remains, allowing a search by hand.",
        "## Consequences\n\nWe will enable the alerts for crashes.",
    ],
)
def test_what_is_no_reason_for_the_choice_is_not_quoted(world, section):
    lender = imported(world, "Use Sentry", f"## Decision\n\nWe will use Sentry.\n\n{section}")

    assert "crashes" not in world.text(lender, "brief").casefold()
    assert borrowed(world)["error tracking"]["reason"] is None


def test_a_reason_keeps_the_because_that_it_needs(world):
    imported(world, "Use Sentry", "## Decision\n\nWe will use Sentry because of its price.")

    assert borrowed(world)["error tracking"]["reason"] == "because of its price."


def test_doing_nothing_is_not_listed_as_a_loser(world):
    options = "## Considered Options\n\n* Sentry\n* Rollbar\n* Do nothing"
    lender = imported(world, "Crashes", f'{options}\n\n## Decision Outcome\n\nChosen option: "Sentry".')

    assert '"Crashes: Sentry; not Rollbar"' in world.text(lender, "brief")


def test_each_topic_of_a_decision_shows_only_its_own_losers(world):
    world.record(world.project("lender", "python"), "linter,import sorting", "ruff", "--rejected", "isort,flake8")

    losers = {topic: line["rejected"] for topic, line in borrowed(world).items()}

    assert losers == {"linter": ["flake8"], "import sorting": ["isort"]}


def test_only_a_topic_from_the_table_goes_without_quotes(world):
    lender = world.project("lender", "python")
    world.record(lender, "end to end testing", "playwright")
    world.record(lender, "delete all the tests", "yes")

    for project in (lender, world.project("app", "python")):
        text = world.text(project, "brief")
        assert "  end to end testing: playwright" in text
        assert '  "delete all the tests": yes' in text
