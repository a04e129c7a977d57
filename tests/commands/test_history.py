def titles(world, where, *words):
    return [decision["title"] for decision in world.json(where, "history", *words)["decisions"]]


def test_a_topic_is_told_oldest_first_with_what_was_superseded(world, bot):
    world.record(bot, "Persistence", "files", "--date", "2021-01-01")
    old = world.record(bot, "persistence", "mysql", "--date", "2020-01-01")
    world.record(bot, "persistence", "pg", "--supersedes", old["id"])
    world.json(bot, "retract", world.record(bot, "persistence", "typo")["id"], "--because", "a typo")

    assert titles(world, bot, "persistence") == ["mysql for persistence", "files for Persistence", "pg for persistence"]
    assert len(titles(world, bot, "postgresql", "--everywhere")) == 3
    assert "No decision names" in world.text(bot, "history", "queue")


def test_a_path_is_matched_from_any_folder(world):
    app = world.project("app")
    (app / "src/db").mkdir(parents=True)
    world.record(app, "orm", "none", "--path", "src/db")
    world.record(app, "style", "ruff", "--path", ".")

    assert titles(world, app, "src/db/gone.py") == ["none for orm"]
    assert titles(world, app, "src") == titles(world, app / "src", "db") == ["none for orm", "ruff for style"]
    assert titles(world, app, "queue") == []
