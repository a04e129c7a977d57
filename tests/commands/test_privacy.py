from pathlib import Path


def routes_on(world, project):
    return [way["route"] for way in world.json(project, "privacy")["leaves"] if way["on"]]


def test_it_follows_the_settings(world):
    app = world.project("app")
    assert routes_on(world, app) == ["agent"]
    assert not world.store.exists()
    world.git(world.root, "init", "-q", "--bare", "remote.git")

    world.json(app, "sweep", "--enable")
    world.json(app, "init", "--shared")
    world.json(app, "prior", "init", "--shared")
    world.json(app, "sync", "--remote", world.root / "remote.git")

    assert routes_on(world, app) == ["agent", "sweep", "sync", "shared records", "shared priors"]
    assert "remote.git" in world.text(app, "privacy")


def test_every_file_that_is_written_is_in_a_place_that_it_names(world):
    app = world.project("app")
    before = set(world.root.rglob("*"))
    decision = world.record(app, "ingest", "webhook", why="PRIVATE-REASON")
    world.hook(app, "session-start")
    world.json(app, "show", decision["id"])
    world.json(app, "sweep", "--enable")
    world.json(app, "prior", "add", "--topic", "a", "--title", "b", "--text", "c")

    places = [Path(place["path"]) for place in world.json(app, "privacy")["stored"]]

    written = [path for path in set(world.root.rglob("*")) - before if path.is_file()]
    assert [path for path in written if not any(map(path.is_relative_to, places))] == []
    (log,) = (path for path in places if path.name == "usage.log")
    assert not any(words in log.read_text() for words in ("PRIVATE-REASON", "webhook", "ingest"))
