from pathlib import Path

from precedent_cli.core import operations
from precedent_cli.store.journal import encode


def test_by_default_it_stays_out_of_the_repository_and_within_reach_of_purge(world, bot):
    secret = world.record(bot, "hosting", "fly", why="PRIVATE-MARKER")["id"]

    drawn = world.json(bot, "map")

    page = Path(drawn["out"])
    assert (drawn["decisions"], drawn["projects"], page.is_relative_to(bot)) == (3, 3, False)
    assert b"PRIVATE-MARKER" in page.read_bytes()
    world.json(bot, "purge", secret, "--yes")
    assert not page.exists()


def test_a_retracted_decision_is_left_out(world, bot):
    wrong = world.record(bot, "hosting", "fly", why="never said")["id"]
    world.json(bot, "retract", wrong, "--because", "a slip")

    assert "2 decision(s)" in world.text(bot, "map", "--out", "new folder/map.html")
    assert b"never said" not in (bot / "new folder/map.html").read_bytes()


def test_it_makes_no_store(world):
    assert world.json(world.project("app"), "map", "--out", "map.html")["decisions"] == 0
    assert not world.store.exists()


def test_a_bad_place_is_named(world, bot):
    (bot / "file").write_text("")

    assert "is not a file" in world.refused(bot, "map", "--out", ".")
    assert "pass --out another file" in world.refused(bot, "map", "--out", "file/map.html")


def test_long_texts_are_cut_to_keep_the_page_under_10_mb(world):
    long = "語<" * 2000
    draft = {"title": "t", "rationale": long, "statement": long}
    lines = [operations.record(f"d{number}", "example.invalid/me/app", draft) for number in range(300)]
    (world.store / "journal").mkdir(parents=True)
    (world.store / "journal/old.jsonl").write_bytes(b"".join(map(encode, operations.stamped(lines, 0))))

    assert "cut to 600 characters" in world.text(world.home, "map", "--out", "map.html")
    assert (world.home / "map.html").stat().st_size < 10_000_000
