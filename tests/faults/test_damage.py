"""A wrong clock, a damaged graph, and a journal that another version or another program has written to."""

import json
import os
import random

import pytest

from tests.faults.checks import assert_nothing_is_lost, brief_after_every_hook

TEN_YEARS_AGO = """
import time
_now = time.time_ns
time.time_ns = lambda: _now() - 315_360_000 * 10**9
time.time = lambda: time.time_ns() / 10**9
"""


def test_the_later_word_wins_after_the_clock_is_set_back(machine):
    first = machine.decide("cache", "memcached")
    machine.json(machine.app, "amend", "--id", first, "--title", "earlier")
    (machine.root / "clock").mkdir()
    (machine.root / "clock/sitecustomize.py").write_text(TEN_YEARS_AGO)
    machine.env["PYTHONPATH"] += os.pathsep + str(machine.root / "clock")
    os.utime(next(machine.store.glob("journal/*")), (0, 0))

    machine.json(machine.app, "amend", "--id", first, "--title", "later")
    machine.decide("cache", "valkey", "--supersedes", first)

    assert machine.json(machine.app, "show", first)["title"] == "later"
    assert "cache: valkey" in brief_after_every_hook(machine)
    assert_nothing_is_lost(machine, {"nats", "valkey"})


def answers(machine):
    return machine.decisions(), machine.json(machine.app, "check", "--chose", "kafka")


def test_a_damaged_graph_page_changes_no_answer(machine, size):
    lines = (
        {"op": "record", "id": f"d{n}", "title": f"t{n}", "portable": "example.invalid/me/app", "chose": [f"o{n}x"]}
        for n in range(40)
    )
    (machine.root / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    machine.json(machine.app, "import", machine.root / "old.jsonl")
    graph, dice, right = next(machine.home.rglob("graph-*.db")), random.Random(1), answers(machine)
    sound = graph.read_bytes()
    page = int.from_bytes(sound[16:18])  # where SQLite's header gives its size
    starts = range(0, len(sound), page)

    for start in size(dice.sample(starts, 3), starts):
        for junk in (bytes(page), dice.randbytes(page), sound[start : start + page // 2] + bytes(page // 2)):
            graph.write_bytes(sound[:start] + junk + sound[start + page :])
            assert answers(machine) == right, f"page {start // page}"
    for cut in (0, 1, len(sound) // 2, len(sound) - 100):
        graph.write_bytes(sound[:cut])
        assert "== decided here (41)" in machine.hook(machine.app, "session-start", session=f"s{cut}")

    graph.write_bytes(sound[: 2 * page] + bytes(len(sound) - 2 * page))
    assert brief_after_every_hook(machine)
    machine.decide("cache", "valkey")
    assert_nothing_is_lost(machine, {"nats", "valkey"})


@pytest.mark.parametrize(
    "foreign",
    [
        b'{"v": 2, "id": "n1", "clock": 9, "op": "record", "target": "x", "project": "p", "title": {"en": "t"}}\n',
        b'{"v": 1, "id": "n2", "clock": 9, "op": "teleport", "target": "x"}\n',
        b"\0" * 4096 + b'\xff\xfe{"v": 1, "op": "record", "title": "cut sho',
    ],
    ids=["newer format", "unknown operation", "torn"],
)
def test_a_line_that_cannot_be_used_is_kept_skipped_and_reported(machine, foreign):
    secret = machine.decide("auth", "oidc")
    with next(machine.store.glob("journal/*")).open("ab") as file:
        file.write(foreign)

    machine.decide("cache", "valkey")
    machine.json(machine.app, "purge", secret, "--yes")

    assert foreign in machine.journal()
    assert "cache: valkey" in brief_after_every_hook(machine)
    assert ".jsonl" in machine.run(machine.app, "doctor").stdout
    assert_nothing_is_lost(machine, {"nats", "valkey"})
