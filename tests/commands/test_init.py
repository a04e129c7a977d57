from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.machines import holders, machines


@pytest.fixture
def machine(tmp_path):
    """Its store is the default one."""
    (one,) = machines(tmp_path, 1)
    del one.env["PRECEDENT_HOME"]
    one.store = one.root / one.json(one.app, "init")["store"]
    return one


def test_a_move_takes_records_and_settings_and_leaves_the_originals_files(machine):
    secret = machine.decide("auth", "oidc", why="PRIVATE-MARKER")
    machine.decide("queue", "nats")
    machine.sync()
    theirs = machine.store / "journal.jsonl"
    theirs.write_text("theirs")
    new = machine.home / "Dropbox/décisions"

    assert machine.text(machine.app, "init", new).startswith(f"Moved the store to {new}\n")

    assert (machine.journal(), theirs.read_text(), (new / theirs.name).exists()) == (b"", "theirs", False)
    assert machine.chosen() == {"oidc", "nats"}
    assert machine.json(machine.app, "sync")["sent"] == 0
    machine.json(machine.app, "purge", secret, "--yes")
    assert holders(machine, "PRIVATE-MARKER") == []


def test_a_store_can_move_on_and_back(machine):
    for option, place in (("nats", "a"), ("valkey", "b"), ("oidc", machine.store)):
        machine.decide(f"for-{option}", option)
        assert machine.json(machine.app, "init", machine.root / place)["old_copy_kept"] is False
    machine.decide("search", "tantivy")

    assert machine.chosen() == {"nats", "valkey", "oidc", "tantivy"}
    assert len(machine.journal().splitlines()) == 4


def test_a_shared_folder_is_joined_and_is_not_emptied_on_leaving(machine):
    shared = machine.root / "shared"
    machine.decide("cache", "valkey", "--home", shared)
    next(shared.glob("journal/*")).rename(shared / "journal/another-machine.jsonl")
    machine.decide("queue", "nats")

    machine.json(machine.app, "init", shared)
    assert "so it stays" in machine.text(machine.app, "init", machine.root / "mine")

    assert machine.chosen() == {"nats", "valkey"}
    assert len(list(shared.glob("journal/*"))) == 2


def test_a_store_named_by_the_environment_is_only_copied(world):
    app, new = world.project("app"), world.root / "new"
    world.record(app, "queue", "nats")

    assert "PRECEDENT_HOME still names the old one" in world.text(app, "init", new)
    assert world.json(app, "list") == world.json(app, "list", "--home", new)
    assert b"nats" in world.journal()


def test_a_bad_location_changes_nothing(machine):
    machine.decide("queue", "nats")

    assert "is a file" in machine.refused(machine.app, "init", machine.home / ".gitconfig")
    assert "inside the journal" in machine.refused(machine.app, "init", machine.store / "journal/x")
    assert "not allowed with" in machine.refused(machine.app, "init", "x", "--shared")
    assert machine.chosen() == {"nats"}


def test_no_write_that_races_a_move_is_lost(machine):
    def write(number):
        words = ["--title", number, "--topic", f"on{number}x", "--chose", f"opt{number}x"]
        done = machine.run(machine.app, "record", *words)
        assert done.returncode == 0 or "the store has moved" in done.stderr
        return f"opt{number}x" if done.returncode == 0 else None

    with ThreadPoolExecutor(8) as pool:
        early = pool.map(write, range(6))
        moved = pool.submit(machine.json, machine.app, "init", machine.root / "new")
        late = pool.map(write, range(6, 16))

    assert moved.result()["from"] == str(machine.store)
    assert machine.chosen() == {*early, *late} - {None}
