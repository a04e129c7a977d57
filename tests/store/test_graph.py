"""The graph mends itself, and the journal shrugs off what editors and merges do to it."""

import json
import shutil

import pytest


def chosen(world, app):
    return sorted(option for decision in world.json(app, "list")["decisions"] for option in decision["chose"])


@pytest.fixture
def app(world):
    app = world.project("app", "web")
    world.record(app, "queue", "nats")
    world.record(app, "cache", "valkey")
    return app


def the_graph(world):
    (graph,) = world.home.rglob("graph-*.db")
    return graph


def the_journal(world):
    (journal,) = world.store.glob("journal/*.jsonl")
    return journal


@pytest.mark.parametrize("ruin", [lambda _: b"", lambda _: b"junk" * 900, lambda whole: whole[: len(whole) // 2]])
def test_a_ruined_graph_is_rebuilt(world, app, ruin):
    the_graph(world).write_bytes(ruin(the_graph(world).read_bytes()))

    assert chosen(world, app) == ["nats", "valkey"]


def test_a_torn_line_costs_nothing_else(world, app):
    with the_journal(world).open("ab") as file:
        file.write(b'{"op": "record", "title": "cut sho')

    world.record(app, "search", "tantivy")

    assert world.json(app, "rebuild")["skipped_lines"] == 1
    assert chosen(world, app) == ["nats", "tantivy", "valkey"]


def test_both_sides_of_a_conflict_are_read_and_a_verdict_admits_the_skipped_lines(world, app):
    tag, ours, theirs = the_journal(world).read_bytes().splitlines(keepends=True)
    the_journal(world).write_bytes(tag + b"<<<<<<< HEAD\n" + ours + b"=======\n" + theirs + b">>>>>>> other\n")

    assert chosen(world, app) == ["nats", "valkey"]
    assert "3 journal line(s) could not be read" in world.text(app, "check", "--chose", "kafka")


def test_a_journal_saved_on_windows_reads_the_same(world, app):
    saved = b"\xef\xbb\xbf" + the_journal(world).read_bytes().replace(b"\n", b"\r\n\r\n").rstrip()
    the_journal(world).write_bytes(saved)

    assert (chosen(world, app), world.json(app, "tag")["tags"]) == (["nats", "valkey"], ["web"])
    assert world.json(app, "rebuild")["skipped_lines"] == 0


def test_an_edit_of_the_same_length_is_noticed(world, app):
    the_journal(world).write_bytes(the_journal(world).read_bytes().replace(b"nats", b"amqp"))

    assert chosen(world, app) == ["amqp", "valkey"]


def test_lines_from_a_newer_version_are_kept_and_skipped(world, app):
    newer = [{"v": 2, "id": "a", "clock": 1, "op": "record"}, {"v": 1, "id": "b", "clock": 1, "op": "vote"}]
    text = "".join(json.dumps(line) + "\n" for line in newer)
    (world.store / "journal" / "other.jsonl").write_text(text)

    world.json(app, "purge", world.record(app, "search", "tantivy")["id"], "--yes")

    assert chosen(world, app) == ["nats", "valkey"]
    assert (world.store / "journal" / "other.jsonl").read_text() == text


def test_two_copies_of_a_store_join_by_their_files(world, app):
    copy = world.root / "copy"
    shutil.copytree(world.store, copy)
    world.record(app, "search", "tantivy", "--id", "finder")
    world.record(app, "mail", "postmark", "--id", "finder", "--home", copy)

    for file in copy.glob("journal/*.jsonl"):
        shutil.copy(file, world.store / "journal" / f"copy of {file.name}")

    assert chosen(world, app) == ["nats", "postmark", "tantivy", "valkey"]
    assert "fits several records" in world.refused(app, "show", "finder")


def test_reads_work_where_the_cache_cannot_be_made(world, app):
    blocked = world.root / "a file"
    blocked.write_text("")

    done = world.run(app, "check", "--topic", "queue", "--chose", "nats", env={"XDG_CACHE_HOME": str(blocked)})

    assert done.stdout.startswith("CONSISTENT")


def test_a_store_that_cannot_be_written_is_a_clear_error(world, app):
    blocked = world.root / "a file"
    blocked.write_text("")

    said = world.refused(app, "record", "--title", "t", "--topic", "a", "--chose", "b", "--home", blocked / "store")

    assert "is not a folder" in said or "cannot be written" in said


@pytest.mark.parametrize("command", ["brief", "list", "tag", "suggest", "maintain", "export", "rebuild"])
def test_reading_makes_no_store(world, command):
    world.text(world.project("empty"), command)

    assert not world.store.exists()


def test_the_files_of_the_original_precedent_are_left_alone(world):
    world.store.mkdir()
    theirs = {world.store / name: name.encode() for name in ("journal.jsonl", "graph.db", "location")}
    for path, data in theirs.items():
        path.write_bytes(data)
    app = world.project("app")

    world.json(app, "purge", world.record(app, "queue", "nats")["id"], "--yes")

    assert {path: path.read_bytes() for path in theirs} == theirs
