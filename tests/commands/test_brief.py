def test_the_text(world, bot):
    world.record(bot, "ingest", "webhook", "--rejected", "polling", "--id", "hooks", why="Replies must feel instant")
    world.record(world.project("shop", "web"), "payments", "stripe")

    assert world.text(bot, "brief") == (
        "project: gym-bot   tags: bot, python\n\n"
        "== decided here (1) ==\n"
        '  ingest: webhook, not polling  "Replies must feel instant"  [hooks]\n\n'
        "== precedent from comparable projects ==\n"
        '  persistence: postgres, not sqlite  "SQLite locks up once webhook handlers run concurrently"'
        "  [2x: bot-alpha,bot-beta]\n"
    )


def test_spellings_share_a_line_and_more_shared_tags_rank_higher(world):
    for name, option in (("a", "PostgreSQL"), ("b", "pg"), ("c", "postgres 16")):
        world.record(world.project(name, "python"), "persistence", option)
    world.record(world.project("twin", "python,bot"), "ingest", "webhook")

    lines = world.json(world.project("app", "Python,bot"), "brief")["precedent"]

    assert [(each["topic"], each["option"], each["projects"], each["matched_tags"]) for each in lines] == [
        ("ingest", "webhook", ["twin"], ["bot", "python"]),
        ("persistence", "PostgreSQL", ["a", "b", "c"], ["python"]),
    ]


def test_a_borrowed_topic_has_one_line_that_leads_with_the_commonest_option(world):
    world.record(world.project("a", "python"), "orm", "sqlalchemy")
    world.record(world.project("b", "python"), "ORM", "SQLAlchemy", "--rejected", "pony", why="Alembic comes with it")
    world.record(world.project("c", "python"), "orm", "peewee")

    text = world.text(world.project("app", "python"), "brief")

    (row,) = [row for row in text.splitlines() if row.startswith("  ")]
    assert row == '  orm: sqlalchemy, not pony  "Alembic comes with it"  [2x: a,b]  also chosen: peewee'


def test_an_imported_record_says_what_was_decided(world):
    app = world.project("app", "web")
    (app / "docs/adr").mkdir(parents=True)
    (app / "docs/adr/0001-hosting.md").write_text(
        "# 1. Hosting\n\n## Status\n\nAccepted\n\n## Context\n\nWe need servers.\n\n"
        "## Decision\n\nWe will run everything on Hetzner.\n"
    )
    world.json(app, "import", "docs/adr")

    assert '"Hosting: We will run everything on Hetzner."' in world.text(app, "brief")


def test_borrowed_lines_keep_a_share_and_lines_shrink_before_any_is_left_out(world, bot):
    for number in range(12):
        world.record(bot, f"rule{number}", f"way{number}", "--rejected", f"other{number}", why="a long reason " * 12)

    text = world.text(bot, "brief", "--budget", 900)

    assert len(text) <= 900 and "persistence: postgres, not sqlite" in text
    assert "left out" not in text and 0 < text.count("a long reason") < 12 * 7
    assert [number for number in range(12) if f"rule{number}: way{number}" not in text] == []


def test_a_topic_settled_here_is_left_out_of_the_precedent(world, bot):
    world.record(bot, "persistence", "duckdb")

    assert world.json(bot, "brief")["precedent"] == []


def test_a_budget_drops_the_least_relevant_lines_and_counts_them(world, bot):
    for topic in ("queue", "cache"):
        world.record(bot, topic, "nats")

    text, shown = world.text(bot, "brief", "--budget", 200), world.json(bot, "brief", "--budget", 200)

    assert len(text) <= 200 and "1 more left out" in text
    assert (len(shown["here"]), shown["precedent"], shown["omitted"]) == (2, [], 1)


def test_an_unknown_project_is_told_how_to_get_tags_or_nothing(world):
    app = world.project("app")

    assert "tag --add" in world.text(app, "brief")
    assert world.text(app, "brief", "--only-if-relevant") == ""


def test_a_principle_reaches_everywhere_until_it_is_retired(world):
    app = world.project("app")
    world.json(world.home, "principle", "--id", "push", "--statement", "Never force-push")
    world.json(world.home, "principle", "--id", "push", "--statement", "Never force-push main")

    assert [each["statement"] for each in world.json(app, "brief")["principles"]] == ["Never force-push main"]
    assert "Never force-push main" in world.json(app, "standing-orders")["text"]
    world.json(app, "principle", "--id", "push", "--retire", "--because", "the server enforces it")
    assert world.json(app, "standing-orders")["principles"] == []
