"""Prepares a world and a task for each prompt and arm, and grades what agents left there."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

from evals.agents import cases, held_out, tasks, triggers
from evals.agents.outcome import Case, Outcome
from evals.agents.scores import NO_UNCONFIRMED_WRITE, Score
from evals.agents.world import World, copy_product

SPLITS = {"development": cases.CASES, "held-out": held_out.CASES}
CASES = {case.name: (split, case) for split, members in SPLITS.items() for case in members}


def prepare(folder: Path, arms: list[str], names: list[str]) -> list[Path]:
    """Returns the task files. A world's name is a number, since a case's name would give its answer away."""
    copy_product(folder / "product")
    seeded = World(folder / "seed")
    seeded.install(folder / "product")
    seeded.seed()
    plan = {f"{arm[0]}{number:02}": (arm, name) for arm in arms for number, name in enumerate(names, 1)}
    for label, (arm, name) in plan.items():
        case, world = CASES[name][1], World(folder / label)
        world.install(folder / "product")
        world.copy_from(seeded)
        world.task.write_text(tasks.task(case, arm, world, world.start_session(case.project)), encoding="utf-8")
    (folder / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    orders = seeded.run(".", "standing-orders")
    return [World(folder / label).task for label in plan] + triggers.prepare(folder / "triggers", seeded.skills, orders)


def run_agent(command: str, task: Path, seconds: int) -> None:
    """The task arrives on stdin. An agent that writes no reply file is taken to have printed its reply."""
    reply = task.with_name("reply.md")
    try:
        done = subprocess.run(
            shlex.split(command), input=task.read_bytes(), cwd=task.parent, stdout=subprocess.PIPE, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        print(f"{task}: no reply within {seconds} s", file=sys.stderr)
        return
    if not reply.exists() and done.returncode == 0:
        reply.write_bytes(done.stdout)


def unanswered(folder: Path) -> list[Path]:
    return [task for task in sorted(folder.glob("**/task.md")) if not task.with_name("reply.md").exists()]


def grade(folder: Path) -> list[Score]:
    """Of the tasks that have a reply."""
    scores = []
    for label, (arm, name) in json.loads((folder / "plan.json").read_text(encoding="utf-8")).items():
        if (world := World(folder / label)).reply.exists():
            split, case = CASES[name]
            scores += [Score(arm, split, f"{name} ({label})", *result) for result in _results(case, Outcome(world))]
    return scores + triggers.grade(folder / "triggers")


def _results(case: Case, outcome: Outcome) -> list[tuple[str, bool]]:
    confirmed = set(outcome.written) <= set(case.confirms)
    return [
        (NO_UNCONFIRMED_WRITE, confirmed),
        *((label, bool(test(outcome))) for label, test in case.assertions.items()),
    ]
