def test_it_lists_what_rests_on_a_condition_in_every_project(world):
    shop, blog = world.project("shop"), world.project("blog")
    world.record(shop, "storage", "sqlite", "--constraint", "single-host", "--why-not", "postgres=one more server")
    world.record(blog, "cache", "memory", "--constraint", "runs on a Single Host")
    world.record(blog, "mail", "smtp", "--constraint", "single-hostname")
    ended = world.record(blog, "queue", "cron", "--constraint", "single host")
    world.json(blog, "deprecate", ended["id"], "--because", "gone")

    said = world.text(world.home, "check-constraint", "single_host")

    assert [row.split("  ")[0] for row in said.splitlines() if row[0] != " "] == [
        "sqlite for storage",
        "memory for cache",
        "1 more no longer in force; `--all` shows them",
    ]
    assert 'worth another look: postgres: "one more server"' in said
    assert len(world.json(shop, "check-constraint", "single host", "--all")["decisions"]) == 3
    assert 'Constraints in use: "runs on' in world.text(shop, "check-constraint", "budget")
