"""Five machines with wrong clocks work offline, sync through real git and swap half-copied files, in a seeded order.

The seed also fixes every id and every clock, so a run can be repeated. `--long` plays more seeds, for longer.
"""

import contextlib
import itertools
import json
import os
import random
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from precedent_cli import cli
from precedent_cli.core.errors import UserError
from tests.machines import holders, machines

TOPICS = ["queue", "cache", "search", "auth"]
OPTIONS = ["alpha", "bravo", "charlie", "delta", "echo"]
SECOND = 10**9
HOUR = 3_600 * SECOND
START = 1_800_000_000 * SECOND


class Simulation:
    def __init__(self, folder, seed):
        self.dice = random.Random(seed)
        self.id_dice = random.Random(f"ids {seed}")
        self.seconds = itertools.count()
        self.machines = machines(folder, 5)
        self.skew = {machine: self.dice.randint(-48, 48) * HOUR for machine in self.machines}
        self.acknowledged = {}

    def run(self, machine, name, *words):
        """In this process, since thousands of Python starts would test nothing more."""
        now = START + next(self.seconds) * SECOND + self.skew[machine]
        # The ids of one command do not depend on how many temporary files the commands before it made.
        random_bytes = random.Random(self.id_dice.random()).randbytes
        with (
            mock.patch.dict(os.environ, machine.env, clear=True),
            mock.patch("time.time_ns", lambda: now),
            mock.patch("os.urandom", random_bytes),
            contextlib.chdir(machine.app),
        ):
            return cli.execute(*cli.parse(name, [*map(str, words), "--project", str(machine.app)])).data

    def sync(self, machine):
        self.run(machine, "sync", "--remote", machine.remote)

    def step(self, number):
        machine, chance = self.dice.choice(self.machines), self.dice.random()
        if chance < 0.2:
            self.sync(machine)
        elif chance < 0.26:
            self.copy_half_a_file(self.dice.choice(self.machines), machine, number)
        else:
            self.write(machine, number)

    def copy_half_a_file(self, source, target, number):
        own = [file for file in sorted(source.store.glob("journal/*.jsonl")) if "conflicted" not in file.name]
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
        record = ["record", "--title", f"<title {number}>", "--rationale", f"<reason {number}>", *choice]
        known = sorted(self.run(machine, "list", "--all")["decisions"], key=lambda decision: decision["title"])
        if not known:
            return record
        old = pick(known)["id"]
        return pick(
            [
                *[record] * 5,
                *[[*record, "--supersedes", old]] * 2,
                *[["amend", "--id", old, pick(["--title", "--rationale"]), f"<title {number}>"]] * 3,
                *[["purge", old, "--yes"]] * 2,
                ["regret", *choice, "--because", f"regret {number}"],
                ["deprecate", old, "--because", "ended"],
                ["retract", old, "--because", "wrong"],
                ["tag", pick(["--add", "--remove"]), pick(["bot", "cli"])],
                ["principle", "--id", pick(["one", "two"]), "--statement", f"rule {number}"],
            ]
        )

    def state(self, machine):
        verdicts = [self.run(machine, "check", "--topic", t, "--chose", o)["verdict"] for t in TOPICS for o in OPTIONS]
        principles = self.run(machine, "standing-orders")["principles"]
        return self.run(machine, "list", "--all"), self.run(machine, "tag")["tags"], principles, verdicts

    def play(self, steps):
        for number in range(steps):
            self.step(number)
        for machine in self.machines * 2:
            self.sync(machine)

    def check(self):
        written = self.acknowledged.values()
        purged = {line["target"] for line in written if line["op"] == "purge"}
        kept = {line["id"]: line for line in written if line["op"] == "purge" or line.get("target") not in purged}
        erased = [line for line in written if line["id"] not in kept]
        erased_texts = {line[field] for line in erased for field in ("title", "rationale") if field in line}
        assert erased_texts
        first = self.machines[0]
        caught_up = self.state(first)
        on_the_remote = first.remote_text()
        assert [text for text in erased_texts if text in on_the_remote] == []
        for machine in self.machines:
            assert holders(machine, *erased_texts) == []
            assert operations(machine) == kept
            assert self.state(machine) == caught_up
        self.run(first, "rebuild")
        assert self.state(first) == caught_up


def operations(machine):
    found = {}
    for file in machine.store.glob("journal/*.jsonl"):
        for line in file.read_bytes().splitlines():
            try:
                found[json.loads(line)["id"]] = json.loads(line)
            except ValueError:
                continue
    return found


def test_five_machines_converge_and_lose_nothing(request):
    is_long = request.config.getoption("--long")
    for seed in range(7, 12 if is_long else 8):
        folder = Path(tempfile.mkdtemp(prefix=f"simulation-{seed}-"))  # pytest would clear its own after three runs
        simulation = Simulation(folder, seed)
        try:
            simulation.play(300 if is_long else 150)
            simulation.check()
        except Exception as error:
            error.add_note(f"The five machines of seed {seed} are kept in {folder}")
            raise
        shutil.rmtree(folder, ignore_errors=True)


def test_a_seed_fixes_the_whole_run(tmp_path):
    runs = []
    for name in ("one", "two"):
        simulation = Simulation(tmp_path / name, seed=3)
        for number in range(15):
            simulation.step(number)
        files = [file.name for machine in simulation.machines for file in sorted(machine.store.glob("journal/*"))]
        stamps = [(line["id"], line["clock"], line.get("target")) for line in simulation.acknowledged.values()]
        runs.append((files, stamps))

    assert runs[0] == runs[1]
