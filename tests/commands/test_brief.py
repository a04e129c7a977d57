def test_the_text(world, bot):
    title = ("--title", "webhook, not polling", "--scope", "architecture")
    world.json(bot, "record", *title, "--topic", "ingest", "--chose", "webhook")
    world.record(world.project("shop", "web"), "payments", "stripe")

    assert world.text(bot, "brief") == (
        "project: gym-bot   tags: bot, python\n\n"
        "== decided here (1) ==\n"
        "  [architecture] webhook, not polling  (ingest)\n\n"
        "== precedent from comparable projects ==\n"
        "  persistence: postgres   [2x: bot-alpha,bot-beta]   via bot, python\n"
    )


def test_spellings_share_a_line_and_more_shared_tags_rank_higher(world):
    for name, option in (("a", "PostgreSQL"), ("b", "pg"), ("c", "postgres 16")):
        world.record(world.project(name, "python"), "persistence", option)
    world.record(world.project("twin", "python,bot"), "ingest", "webhook")

    lines = world.json(world.project("app", "Python,bot"), "brief")["precedent"]

    assert lines == [
        {"topic": "ingest", "option": "webhook", "projects": ["twin"], "matched_tags": ["bot", "python"]},
        {"topic": "persistence", "option": "PostgreSQL", "projects": ["a", "b", "c"], "matched_tags": ["python"]},
    ]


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
