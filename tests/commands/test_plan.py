def chosen(world, where, task, *more):
    return [decision["chose"][0] for decision in world.json(where, "plan", task, *more)["decisions"]]


def test_it_gives_decisions_rejections_constraints_and_observed_entries(world):
    shop = world.project("shop")
    flags = ("--rejected", "sqlite", "--why-not", "mongodb=we need joins", "--constraint", "single host")
    world.record(shop, "persistence", "postgres", "--id", "db", *flags, why="concurrent writers")
    world.record(shop, "driver", "asyncpg", "--id", "driver", "--status", "observed")
    world.record(shop, "styling", "tailwind")

    assert world.text(shop, "plan", "tune PostgreSQL") == (
        'project: shop   task: "tune PostgreSQL"\n\n'
        "== in force ==\n"
        "  postgres for persistence  (persistence)  [db]\n"
        '    "concurrent writers"\n\n'
        "== already turned down ==\n"
        '  mongodb for persistence  "we need joins"  [db]\n'
        "  sqlite for persistence, in favour of postgres  [db]\n\n"
        "== constraints ==\n"
        '  "single host"  [db]\n\n'
        "== in use, no reason recorded ==\n"
        "  asyncpg  [driver]\n"
    )
    plan = world.json(shop, "plan", "tune PostgreSQL")
    assert [decision["id"] for decision in plan["decisions"]] == ["db", "driver"]
    assert [entry["options"] for entry in plan["rejected"]] == [["mongodb"], ["sqlite"]]
    assert [entry["constraint"] for entry in plan["constraints"]] == ["single host"]
    assert world.json(shop, "plan", "persist it in SQLite")["rejected"][0]["options"] == ["sqlite"]


def test_a_superseded_decision_gives_way_to_its_successor(world):
    shop = world.project("shop")
    old = world.record(shop, "persistence", "sqlite", "--constraint", "orders live in one file")
    world.record(shop, "persistence", "postgres", "--supersedes", old["id"])

    assert chosen(world, shop, "vacuum sqlite") == ["postgres"]
    assert "one file" not in world.text(shop, "plan", "vacuum sqlite")


def test_own_decisions_lead_and_comparable_projects_are_shown_once(world, bot):
    world.record(world.project("site", "web"), "persistence", "mysql")
    world.record(world.home / "bot-alpha", "persistence", "duckdb", "--despite", "analytics only")
    world.record(bot, "persistence", "redis")

    found = world.json(bot, "plan", "change persistence")["decisions"]

    assert [(each["chose"], each["where"]) for each in found] == [(["redis"], "here"), (["postgres"], "comparable")]


def test_a_module_inherits_but_takes_no_constraint_from_a_comparable_project(world):
    shop = world.project("shop")
    (shop / "api").mkdir()
    world.json(shop, "tag", "--project", "api", "--add", "web")
    world.record(shop, "queue", "rabbitmq", "--constraint", "on premises")
    world.record(world.project("site", "web"), "queue", "sqs", "--constraint", "all on AWS")

    text = world.text(shop / "api", "plan", "add a queue")

    assert '"on premises"  [inherited from shop' in text
    assert "[comparable: site" in text
    assert "all on AWS" not in text


def test_a_regret_comes_first_and_its_decisions_rejections_no_longer_count(world):
    shop = world.project("shop")
    world.record(shop, "persistence", "mongo", "--rejected", "mysql")
    world.json(shop, "regret", "--topic", "persistence", "--chose", "mongo", "--because", "schemas drifted")

    text = world.text(shop, "plan", "add a MongoDB index")

    assert text.index("schemas drifted") < text.index("REGRETTED")
    assert "turned down" not in text


def test_a_rejected_proposal_is_turned_down_and_a_draft_is_no_all_clear(world):
    shop = world.project("shop")
    world.record(shop, "api", "graphql", "--status", "rejected", why="one client only")
    world.record(shop, "events", "kafka", "--status", "proposed")

    assert '== already turned down ==\n  graphql for api  "one client only"' in world.text(shop, "plan", "try graphql")
    text = world.text(shop, "plan", "try kafka")
    assert "no verdict" in text
    assert "`search` shows 1 match(es)" in text


def test_it_keeps_to_its_limit_and_budget(world):
    shop = world.project("shop")
    for number in range(6):
        world.record(shop, f"cache {'abcdef'[number]}", f"store{number}x", why="long reason " * 50)

    text, plan = (how(shop, "plan", "cache", "--budget", "900") for how in (world.text, world.json))

    assert len(text) <= 900
    assert f"({plan['omitted']} more left out; see `plan --budget N`)" in text
    assert len(plan["decisions"]) == text.count("for cache") == 6 - plan["omitted"]
    assert len(chosen(world, shop, "cache", "--limit", "2")) == 2
    assert "--budget 700" in world.refused(shop, "plan", "cache", "--budget", "50")
