"""A verdict is right whatever words the question uses."""


def verdicts(world, where, topic, *options):
    flags = [word for option in options for word in ("--chose", option)]
    answer = world.json(where, "check", "--topic", topic, *flags)
    return [each["verdict"] for each in answer["checks"] or [answer]]


def test_topics_of_one_question_are_one_topic_and_another_question_wins(world):
    app = world.project("app")
    world.record(app, "persistence", "postgres", "--rejected", "redis")
    world.record(app, "invoice numbering", "per tenant", "--rejected", "global")

    assert verdicts(world, app, "db", "mysql", "redis", "pg") == ["divergence", "conflict", "consistent"]
    assert verdicts(world, app, "cache", "redis") == ["related"]
    assert verdicts(world, app, "numbering of invoices", "global") == ["conflict"]
    assert verdicts(world, app, "payments", "stripe") == ["clear"]


def test_an_option_brings_its_question_but_the_very_topic_comes_first(world):
    app = world.project("app")
    world.record(app, "where orders live", "postgres", "--rejected", "acme-store")
    world.record(app, "where chores wait", "rabbitmq", "--rejected", "mariadb")

    assert verdicts(world, app, "database", "mysql", "acme-store", "mariadb") == [
        "divergence",
        "conflict",
        "divergence",
    ]
    world.record(app, "where audits live", "mysql", "--rejected", "postgres")
    assert verdicts(world, app, "where orders live", "postgres", "mysql") == ["consistent", "divergence"]


def test_options_that_stand_side_by_side_are_no_rivals(world):
    app = world.project("app")
    world.record(app, "package manager", "uv")
    world.record(app, "testing", "playwright")

    assert verdicts(world, app, "package manager", "poetry", "bun") == ["divergence", "related"]
    assert verdicts(world, app, "browser tests", "cypress") == ["divergence"]


def test_a_rival_under_another_topic_is_no_all_clear(world):
    app = world.project("app")
    world.record(app, "licence", "mit", "--considered", "httpx")

    assert verdicts(world, app, "http client", "aiohttp") == ["related"]


def test_aliases_extend_the_table(world):
    app = world.project("app")
    world.record(app, "the vault", "acme-store")
    world.json(app, "alias", "the vault", "--to", "database", "--topic")
    world.json(app, "alias", "house-sql", "--to", "mysql")

    assert verdicts(world, app, "persistence", "sqlite") == ["divergence"]
    assert verdicts(world, app, "where orders live", "house-sql") == ["divergence"]


def test_record_and_promote_find_a_missing_topic(world):
    app = world.project("app")
    seen = world.json(app, "record", "--title", "t", "--chose", "httpx", "--status", "observed")
    assert seen["topics"] == ["http client"]
    assert "--topic" in world.refused(app, "record", "--title", "t", "--chose", "acme-store")

    (app / "requirements.txt").write_text("sqlalchemy\n")
    world.json(app, "observe")
    assert world.json(app, "promote", "sqlalchemy", "--rationale", "known to all")["topics"] == ["orm"]


def test_names_that_a_record_sets_against_each_other_are_two_things(world):
    app = world.project("app")
    world.record(app, "host facts", "sys-info", "--rejected", "sysinfo")
    world.record(app, "imaging", "pillow", "--rejected", "pil")
    world.json(app, "regret", "--topic", "host facts", "--chose", "sysinfo", "--because", "it leaked")

    assert verdicts(world, app, "host facts", "Sys-Info") == ["consistent"]
    assert verdicts(world, app, "imaging", "pillow", "pil") == ["consistent", "conflict"]
    for chose, rejected in (("postgres", "pg"), ("Acme", "acme")):
        flags = ("--title", "t", "--topic", "db", "--chose", chose, "--rejected", rejected)
        assert "both chosen and rejected" in world.refused(app, "record", *flags)


def test_several_options_or_none(world, bot):
    answer = world.json(bot, "check", "--topic", "db", "--chose", "sqlite", "--chose", "postgres")
    listing = world.text(bot, "check", "--topic", "db")

    assert (answer["option"], [each["option"] for each in answer["checks"]]) == ("postgres", ["sqlite", "postgres"])
    assert listing.startswith("ON RECORD for db:") and "chose postgres over sqlite" in listing
    assert "--chose" in world.refused(bot, "check")


def test_a_word_of_the_topic_tells_which_of_an_options_questions_is_meant(world):
    app = world.project("app")
    world.record(app, "cache", "valkey", "--rejected", "redis")

    assert verdicts(world, app, "caching of hot rows", "redis") == ["conflict"]


def test_a_question_named_inside_a_longer_topic_is_no_all_clear(world):
    app = world.project("app")
    world.record(app, "pagination", "tokens")

    assert verdicts(world, app, "paging of the order list", "skip and take") == ["related"]
