"""Commands are killed at random moments. The moments are seeded, but where they fall depends on the machine."""

import json
import random
import subprocess
import time

from tests.faults.checks import assert_nothing_is_lost, brief_after_every_hook, record_words
from tests.machines import holders


class Killer:
    """Waits longer after a kill that landed and less after a miss, so most kills fall in the middle of the work."""

    def __init__(self, machine):
        self.machine = machine
        self.dice = random.Random(1)
        self.kills = 0
        self.seconds = {}

    def survives(self, *words):
        quiet = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
        command = [*self.machine.cli, *map(str, words)]
        child = subprocess.Popen(command, cwd=self.machine.app, env=self.machine.env, stderr=subprocess.PIPE, **quiet)
        usual = self.seconds.get(words[0], 0.1)
        time.sleep(usual * self.dice.uniform(0.6, 1.1))
        child.kill()
        assert child.communicate()[1] == b""
        self.seconds[words[0]] = usual * (0.8 if child.returncode == 0 else 1.1)
        self.kills += child.returncode != 0
        return child.returncode == 0


def test_killed_writers_rebuilds_and_syncs_lose_nothing(machine, size):
    killer, acknowledged, number = Killer(machine), {"nats"}, 0
    while killer.kills < size(25, 1000):
        number += 1
        if number % 10 == 0:
            killer.survives("rebuild")
        elif number % 10 == 5:
            killer.survives("sync", "--remote", machine.remote)
        elif killer.survives(*record_words(f"opt{number}x", padding=6000)):
            acknowledged.add(f"opt{number}x")
        if number % 100 == 0:
            assert acknowledged - machine.chosen() == set()

    assert_nothing_is_lost(machine, acknowledged)
    assert brief_after_every_hook(machine)
    machine.sync()
    assert all(name in machine.remote_text() for name in sorted(acknowledged)[-5:])
    print(f"{killer.kills} kills, {len(acknowledged)} acknowledged writes, none lost")


def test_a_purge_that_died_after_its_tombstone_is_finished_by_the_next(machine):
    secret = machine.decide("auth", "oidc", why="PRIVATE-MARKER")
    tombstone = {"v": 1, "id": "t", "clock": 1, "op": "purge", "target": secret}
    (machine.store / "journal/cut-short.jsonl").write_text(json.dumps(tombstone) + "\n")

    machine.run(machine.app, "purge", secret, "--yes")

    assert holders(machine, "PRIVATE-MARKER") == []


def test_a_killed_purge_takes_nothing_else_and_can_be_finished(machine, size):
    killer = Killer(machine)
    for number in range(size(5, 100)):
        secret = machine.decide("auth", "oidc", why=f"PRIVATE-{number}-MARKER")
        if not killer.survives("purge", secret, "--yes"):
            machine.run(machine.app, "purge", secret, "--yes")
        assert holders(machine, f"PRIVATE-{number}-MARKER") == []

    assert machine.chosen() == {"nats"}
