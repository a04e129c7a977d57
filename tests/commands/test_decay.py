import pytest

ADR = "# Use Kafka\n\nStatus: accepted\n\n## Context\n\nEvents pile up.\n\n## Decision\n\nWe will use Kafka.\n"


def sessions(world, project, *names):
    return [world.hook(project, "session-start", session=name) for name in names]


def folded(world, project):
    return [decision["title"] for decision in world.json(project, "decay")["folded"]]


def test_unread_decisions_fold_into_one_line_and_still_warn(world, bot):
    old = world.record(bot, "persistence", "duckdb", "--rejected", "mongo")
    world.json(bot, "decay", "2")
    assert all("persistence: duckdb" in brief for brief in sessions(world, bot, "a", "b"))
    world.record(bot, "ingest", "webhook")

    (brief,) = sessions(world, bot, "c")

    assert "1 more in force, not read lately (persistence)" in brief
    assert ("duckdb" in brief, "postgres" in brief, "ingest: webhook" in brief) == (False, False, True)
    assert world.verdict(bot, "persistence", "mongo") == "conflict"
    world.json(bot, "show", old["id"])
    assert "persistence: duckdb" in world.text(bot, "brief")


def test_it_is_off_by_default_and_bare_decay_only_previews(world):
    app = world.project("app")
    world.record(app, "ingest", "webhook")
    sessions(world, app, *"abcdefghij")
    journal = world.journal()

    assert "`decay 10` would fold what was not read in 10 sessions: 1 now" in world.text(app, "decay")
    assert world.journal() == journal
    assert "ingest: webhook" in world.text(app, "brief")
    world.json(app, "decay", "3")
    assert world.text(app, "decay", "off") == "Decay is off in app.\n"
    assert "whole number" in world.refused(app, "decay", "soon")


def test_a_resumed_session_and_other_projects_do_not_age_a_decision(world):
    app = world.project("app")
    world.record(app, "ingest", "webhook")
    world.json(app, "decay", "2")
    sessions(world, app, "a")
    world.hook(app, "session-start", session="a", source="resume")
    sessions(world, world.project("app-two"), "b")

    assert folded(world, app) == []


@pytest.mark.parametrize(("tool", "suffix"), [("Read", "md"), ("Bash", "md"), ("Read", "mdx"), ("Bash", "qmd")])
def test_reading_its_file_warms_a_decision(world, tool, suffix):
    app = world.project("app")
    path = app / f"docs/adr/0001-use-kafka.{suffix}"
    path.parent.mkdir(parents=True)
    path.write_text(ADR)
    world.json(app, "import", ".")
    world.json(app, "decay", "1")
    sessions(world, app, "a")
    assert folded(world, app) == ["Use Kafka"]

    tool_input = {"file_path": str(path)} if tool == "Read" else {"command": f"cat 'adr/{path.name}' | head"}
    world.hook(app / "docs", "post-tool", session="a", tool_name=tool, tool_input=tool_input)

    assert folded(world, app) == []
