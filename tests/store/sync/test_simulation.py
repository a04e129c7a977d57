"""Five machines with wrong clocks work offline, sync through real git and swap half-copied files, in a seeded order."""

import json
import os
import random
import time
from unittest import mock

from precedent_cli import cli
from precedent_cli.core.errors import UserError
from tests.machines import holders, machines

TOPICS = ["queue", "cache", "search", "auth"]
OPTIONS = ["alpha", "bravo", "charlie", "delta", "echo"]
HOUR = 3_600 * 10**9


class Simulation:
    def __init__(self, folder, seed):
        self.dice = random.Random(seed)
        self.machines = machines(folder, 5)
        self.skew = {machine: self.dice.randint(-48, 48) * HOUR for machine in self.machines}
        self.acknowledged = {}
        self.syncs = 0

    def run(self, machine, name, *words):
        """In this process, since thousands of Python starts would test nothing more."""
        now = time.time_ns() + self.skew[machine]
        with mock.patch.dict(os.environ, machine.env, clear=True), mock.patch("time.time_ns", lambda: now):
            return cli.execute(name, [*map(str, words), "--project", str(machine.app)]).json()

    def sync(self, machine):
        self.syncs += 1
        self.run(machine, "sync", "--remote", machine.remote)

    def step(self, number):
        machine, chance = self.dice.choice(self.machines), self.dice.random()
        if chance < 0.2:
            self.sync(machine)
        elif chance < 0.24:
            self.copy_half_a_file(self.dice.choice(self.machines), machine, number)
        else:
            self.write(machine, number)

    def copy_half_a_file(self, source, target, number):
        own = [file for file in source.store.glob("journal/*.jsonl") if "conflicted" not in file.name]
        if own and (content := own[0].read_bytes()) and target.journal():
            copy = target.store / f"journal/a (conflicted copy {number}).jsonl"
            copy.write_bytes(content[: self.dice.randrange(len(content))])

    def write(self, machine, number):
        before = operations(machine)
        try:
            self.run(machine, *self.some_command(machine, number))
        except UserError:  # such as superseding what is already retracted
            assert operations(machine).keys() == before.keys()
        self.acknowledged |= {name: line for name, line in operations(machine).items() if name not in before}

    def some_command(self, machine, number):
        pick = self.dice.choice
        choice = ["--topic", pick(TOPICS), "--chose", pick(OPTIONS)]
        record = ["record", "--title", f"<title {number}>", "--rationale", f"reason {number}", *choice]
        known = sorted(self.run(machine, "list", "--all")["decisions"], key=lambda decision: decision["title"])
        if not known:
            return record
        old = pick(known)["id"]
        return pick(
            [
                *[record] * 5,
                *[[*record, "--supersedes", old]] * 2,
                *[["amend", "--id", old, pick(["--title", "--rationale"]), f"<title {number}>"]] * 3,
                ["regret", *choice, "--because", f"regret {number}"],
                ["deprecate", old, "--because", "ended"],
                ["retract", old, "--because", "wrong"],
                ["purge", old, "--yes"],
                ["tag", pick(["--add", "--remove"]), pick(["bot", "cli"])],
                ["principle", "--id", pick(["one", "two"]), "--statement", f"rule {number}"],
            ]
        )

    def state(self, machine):
        verdicts = [self.run(machine, "check", "--topic", t, "--chose", o)["verdict"] for t in TOPICS for o in OPTIONS]
        principles = self.run(machine, "standing-orders")["principles"]
        return self.run(machine, "list", "--all"), self.run(machine, "tag")["tags"], principles, verdicts


def operations(machine):
    found = {}
    for file in machine.store.glob("journal/*.jsonl"):
        for line in file.read_bytes().splitlines():
            try:
                found[json.loads(line)["id"]] = json.loads(line)
            except ValueError:
                continue
    return found


def test_five_machines_converge_and_lose_nothing(tmp_path, request):
    simulation = Simulation(tmp_path, seed=7)
    for number in range(1000 if request.config.getoption("--long") else 150):
        simulation.step(number)
    for machine in simulation.machines * 2:
        simulation.sync(machine)

    written = simulation.acknowledged
    purged = {line["target"] for line in written.values() if line["op"] == "purge"}
    kept = {name: line for name, line in written.items() if line["op"] == "purge" or line.get("target") not in purged}
    erased_title = next(line["title"] for line in written.values() if line["op"] == "record" and line["id"] not in kept)
    first = simulation.machines[0]
    caught_up = simulation.state(first)
    for machine in simulation.machines:
        assert operations(machine) == kept
        assert simulation.state(machine) == caught_up
        assert holders(machine, erased_title) == []
    simulation.run(first, "rebuild")
    assert simulation.state(first) == caught_up
    print(f"{len(written)} operations, {simulation.syncs} syncs, {len(written) - len(kept)} purged, none lost")
