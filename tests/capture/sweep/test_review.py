import os
import subprocess

import pytest

from tests.capture.sweep.talk import SETTLED, user


@pytest.fixture
def draft(model, app):
    return model.sweep(app, user(SETTLED))["drafts"][0]["id"]


def test_an_accepted_draft_binds_with_its_edits(world, app, draft):
    assert f'the user said: "{SETTLED}"' in world.text(app, "review")
    world.json(app, "review", "--edit", draft, "--rationale", "one writer")

    done = world.json(app, "review", "--accept", draft[:5], "--title", "SQLite everywhere")

    (accepted,) = done["accepted"]
    assert (accepted["title"], accepted["rationale"], done["drafts"]) == ("SQLite everywhere", "one writer", [])
    assert world.verdict(app, "persistence", "postgres") == "conflict"
    assert "is accepted, not a draft" in world.refused(app, "review", "--reject", draft)


def test_a_models_draft_that_is_turned_down_counts_nowhere(world, app, draft):
    world.json(app, "review", "--reject", draft)

    assert world.verdict(app, "persistence", "sqlite") == "clear"
    assert "draft" not in world.text(app, "brief")


def test_a_persons_proposal_that_is_turned_down_counts_as_rejected(world, app):
    proposal = world.record(app, "queue", "kafka", "--status", "proposed")

    assert world.json(app, "review", "--reject", proposal["id"])["rejected"][0]["status"] == "rejected"
    assert world.verdict(app, "queue", "kafka") == "conflict"


def test_accepting_against_a_regret_says_so(world, app, draft):
    world.json(app, "regret", "--topic", "persistence", "--chose", "sqlite", "--because", "it locked up")

    assert "it locked up" in world.text(app, "review", "--accept", draft)


def test_a_muddled_request_changes_nothing(world, app, draft):
    assert "no decision has the id" in world.refused(app, "review", "--accept", f"{draft},nonesuch")
    assert "two things" in world.refused(app, "review", "--accept", draft, "--reject", draft)
    assert "one draft" in world.refused(app, "review", "--title", "For which?")
    assert "both chosen and rejected" in world.refused(app, "review", "--accept", draft, "--chose", "pg")


def test_shown_drafts_are_marked_and_stay_in_their_project(world, app, draft):
    world.json(app, "tag", "--add", "bot")
    world.json(app, "review", "--show-drafts", "on")

    brief = world.text(app, "brief")
    assert "persistence: SQLite, not Postgres" in brief and "]  (unconfirmed)" in brief
    assert "waits" not in brief
    assert "SQLite" not in world.text(world.project("kin", "bot"), "brief")


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked_about_each_draft(world, app, draft):
    world.record(app, "queue", "kafka", "--status", "proposed")
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"e\nKeep one SQLite file.\n\nr\n")

    subprocess.run(
        [*world.cli, "review"], cwd=app, env=world.env, stdin=terminal, stdout=terminal, timeout=120, check=True
    )

    os.close(keyboard)
    os.close(terminal)
    listed = {each["statement"]: each["status"] for each in world.json(app, "list", "--all")["decisions"]}
    assert listed == {"Keep one SQLite file.": "accepted", None: "rejected"}


def test_a_shared_project_publishes_a_draft_only_when_it_is_accepted(world, app, draft):
    world.json(app, "init", "--shared")
    assert not any("only one writer" in path.read_text() for path in app.rglob("*.md"))

    world.json(app, "review", "--accept", draft)

    assert any("only one writer" in path.read_text() for path in app.rglob("*.md"))
