from tests.conftest import LOCKS


def module_of(world, repository, name="api"):
    (repository / name).mkdir()
    world.json(repository, "tag", "--project", name, "--add", name)
    return repository / name


def test_each_verdict_among_comparable_projects(world, bot):
    asked = {"SQLite": "conflict", "redis": "divergence", "PostgreSQL 16": "consistent"}

    assert {option: world.verdict(bot, "Persistence", option) for option in asked} == asked
    assert (world.verdict(bot, "cache", "sqlite"), world.verdict(bot, "licence", "mit")) == ("related", "clear")


def test_a_conflict_gives_the_title_the_reason_the_tags_and_a_next_step(world, bot):
    first, title, reason, *_, step = world.text(
        bot, "check", "--topic", "persistence", "--chose", "sqlite"
    ).splitlines()

    assert first == "CONFLICT: sqlite for persistence was rejected in 2 project(s)"
    assert title.startswith("  postgres for persistence") and "bot-alpha via bot, python" in title
    assert reason == f'    "{LOCKS}"'
    assert step.startswith("next: ") and "diverge --topic persistence --chose sqlite" in step


def test_only_comparable_projects_count_but_an_untagged_one_compares_with_all(world, bot):
    one_tag, untagged = world.project("other", "python"), world.project("new")
    asked = ("check", "--topic", "persistence", "--chose", "sqlite")

    assert world.verdict(world.project("shop", "web"), "persistence", "sqlite") == "related"
    assert [world.json(one_tag, *asked, "--min-shared", n)["verdict"] for n in (1, 2)] == ["conflict", "related"]
    said = world.text(untagged, *asked)
    assert said.startswith("CONFLICT") and "compared with all projects" in said


def test_a_norm_needs_two_projects_that_outnumber_the_rest(world):
    apps = [world.project(name, "web") for name in "abcde"]
    world.record(apps[0], "queue", "nats")
    assert world.verdict(apps[4], "queue", "kafka") == "related"
    world.record(apps[1], "queue", "nats")
    world.record(apps[2], "queue", "kafka")
    assert world.verdict(apps[4], "queue", "kafka") == "divergence"
    world.record(apps[3], "queue", "kafka")
    assert world.verdict(apps[4], "queue", "kafka") == "consistent"


def test_an_exception_binds_its_project_and_modules_only(world, bot):
    exception = world.json(bot, "diverge", "--topic", "persistence", "--chose", "sqlite", "--because", "one writer")
    module, kin = module_of(world, bot), world.project("next-bot", "bot")

    assert len(exception["diverges_from"]) == 2
    assert [world.verdict(where, "persistence", "sqlite") for where in (bot, module, kin)] == [
        *("acknowledged", "acknowledged", "conflict")
    ]
    assert [line["option"] for line in world.json(kin, "brief")["precedent"]] == ["postgres"]
    world.record(module, "persistence", "duckdb", "--rejected", "sqlite")
    assert world.verdict(module, "persistence", "sqlite") == "conflict"


def test_a_regret_inverts_the_norm_until_an_exception_and_again_after_it(world, bot):
    regret = (
        "regret",
        "--topic",
        "persistence",
        "--chose",
        "pg",
        "--because",
        "too much to run",
        "--instead",
        "sqlite",
    )
    assert world.json(bot, *regret)["projects"] == ["bot-alpha", "bot-beta"]

    said = world.text(bot, "check", "--topic", "persistence", "--chose", "postgres")
    assert said.startswith("REGRET: you chose this in 2 project(s)")
    assert '"too much to run"' in said and said.endswith("you now prefer: sqlite\n")
    assert (world.verdict(bot, "persistence", "sqlite"), world.json(bot, "brief")["precedent"]) == ("consistent", [])

    world.json(bot, "diverge", "--topic", "persistence", "--chose", "postgres", "--because", "the host runs it")
    assert world.verdict(bot, "persistence", "postgres") == "acknowledged"
    world.json(bot, *regret)
    assert world.verdict(bot, "persistence", "postgres") == "regret"


def test_a_retracted_regret_restores_the_norm(world, bot):
    regret = world.json(bot, "regret", "--topic", "persistence", "--chose", "postgres", "--because", "a bad day")

    world.json(bot, "retract", regret["id"], "--because", "said in anger")

    assert world.verdict(bot, "persistence", "sqlite") == "conflict"


def test_what_each_status_lends(world):
    app = world.project("app", "web")
    for status in ("observed", "proposed", "rejected"):
        world.record(app, status, "acme-bus", "--status", status, "--rejected", "nats")
    world.json(app, "deprecate", world.record(app, "deprecated", "acme-bus")["id"], "--because", "gone")
    world.json(app, "retract", world.record(app, "retracted", "acme-bus")["id"], "--because", "wrong")
    wanted = dict.fromkeys(("observed", "proposed", "deprecated"), "related") | {"rejected": "conflict"}

    assert {topic: world.verdict(app, topic, "acme-bus") for topic in wanted} == wanted
    assert (world.verdict(app, "rejected", "nats"), world.verdict(app, "retracted", "mit")) == ("related", "clear")


def test_with_no_topic_a_conflict_anywhere_wins_and_nothing_diverges(world):
    app = world.project("app", "web")
    world.record(app, "cache", "redis", "--considered", "memcached")
    assert [world.verdict(app, None, option) for option in ("redis", "memcached")] == ["consistent", "related"]

    world.record(app, "queue", "nats", "--why-not", "redis=loses jobs on restart")

    answer = world.json(app, "check", "--chose", "redis")
    assert (answer["verdict"], answer["findings"][0]["reason"]) == ("conflict", "loses jobs on restart")


def test_choosing_one_client_over_another_does_not_reject_their_technology(world):
    app = world.project("app")
    world.record(app, "driver", "asyncpg", "--rejected", "psycopg2")

    wanted = {"postgres": "consistent", "psycopg2": "conflict", "asyncpg": "consistent"}
    assert {option: world.verdict(app, "driver", option) for option in wanted} == wanted


def test_an_unknown_topic_names_near_ones(world, bot):
    assert world.json(bot, "check", "--topic", "persistance", "--chose", "acme")["near_topics"] == ["persistence"]


def test_aliases_join_options_topics_or_options_on_one_topic(world, bot):
    world.json(bot, "alias", "little-db", "--to", "sqlite")
    world.json(bot, "alias", "state", "--to", "persistence", "--topic")
    world.json(bot, "alias", "the file", "--to", "sqlite", "--topic", "persistence")

    assert world.verdict(bot, "state", "Little DB") == world.verdict(bot, None, "the file") == "conflict"
    assert world.verdict(bot, "exports", "the file") != "conflict"
    world.json(bot, "alias", "little-db", "--to", "little-db")
    assert world.verdict(bot, None, "little-db") == "clear"
