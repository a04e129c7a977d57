"""Many processes on one store at once."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from precedent_cli.system import files
from tests.faults.checks import assert_nothing_is_lost, brief_after_every_hook, record_words


def test_writers_with_readers_and_rebuilds(machine, size):
    writers, each = size((8, 2), (32, 20))
    acknowledged, finished = {"nats"}, threading.Event()
    machine.hooks_may_fail = True  # a hook does not wait for a rebuild, and logs that the store was busy

    def write(writer):
        for name in (f"w{writer}n{number}x" for number in range(each)):
            machine.json(machine.app, *record_words(name))
            acknowledged.add(name)

    def read():
        expected = set(acknowledged)
        assert expected - machine.chosen() == set()
        assert machine.verdict(machine.app, "queue", "kafka") == "conflict"

    def start_a_session():
        said = machine.hook(machine.app, "session-start", session=None)
        assert "== decided here" in said or "no brief yet" in said or "gave up" in machine.faults()

    def repeat(work):
        while not finished.is_set():
            work()

    others = [read, read, start_a_session, lambda: machine.json(machine.app, "rebuild")]
    with ThreadPoolExecutor(writers + len(others)) as pool:
        background = [pool.submit(repeat, work) for work in others]
        try:
            list(pool.map(write, range(writers)))
        finally:
            finished.set()
    for job in background:
        job.result()

    errors = {json.loads(fault)["error"] for fault in machine.faults().splitlines()}
    assert errors <= {"Busy", "NeedsRebuild", "TimeoutError"}
    assert len(machine.decisions()) == writers * each + 1
    assert_nothing_is_lost(machine, acknowledged)


def test_no_hook_waits_for_a_writer_that_hangs(machine):
    with files.Lock(str(next(machine.home.rglob("graph.lock")))):
        assert "no brief yet" in brief_after_every_hook(machine)
