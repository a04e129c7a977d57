"""Times a project with many shared ADRs, in bare Python starts. It needs Linux or macOS.

Run from the repository's root: python -m evals.team_speed [COUNT [ROUNDS]]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from evals.speed.timing import Case, interleave
from precedent_cli.system import installation

RECORD = """---
status: accepted
date: 2026-01-{day:02}
topics: [topic{number}x]
---
# Use chosen{number}x for topic{number}x

## Context and Problem Statement

The service has outgrown what it began with, and two teams now work on it. We need one answer for both.

## Considered Options

* chosen{number}x
* loser{number}x

## Decision Outcome

Chosen option: "chosen{number}x", because it is the one that the people on call know how to run.
"""


class Clone:
    """A fresh clone on a machine with an empty store."""

    def __init__(self, home: Path, count: int) -> None:
        self.project = home / "app"
        self.records = self.project / "docs" / "adr"
        self.records.mkdir(parents=True)
        self.environment = {"HOME": str(home), "PATH": "/usr/bin:/bin", "PRECEDENT_PYTHON": sys.executable}
        subprocess.run(["git", "init", "-q"], cwd=self.project, env=self.environment, check=True)
        (self.records / ".precedent-shared").write_text("docs/adr\n")
        for number in range(1, count + 1):
            self.write(number)

    def write(self, number: int) -> None:
        (self.records / f"{number:04}-topic.md").write_text(RECORD.format(number=number, day=number % 28 + 1))

    def case(self, name: str, *words: object, says: str = "") -> Case:
        def call(number: int) -> tuple[list[object], str]:
            payload = {"session_id": f"{name} {number}", "cwd": str(self.project), "source": "startup"}
            return list(words), json.dumps(payload)

        return Case(name, call, self.project, self.environment, says)

    def session(self, name: str) -> Case:
        return self.case(name, installation.launcher(), "hook", "session-start", says="decided here")

    def session_after_a_pull(self) -> Case:
        case = self.session("session hook, after one file changed")
        call = case.call
        case.call = lambda number: (self.write(1), call(number))[1]
        return case


def main(count: int = 1000, rounds: int = 21) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        clone = Clone(Path(scratch).resolve(), count)
        launcher = installation.launcher()
        began = time.perf_counter()
        clone.case("first reading", launcher, "list", says="chosen").run(0)
        print(f"first reading of {count:,} files: {time.perf_counter() - began:.1f} s")
        cases = [
            clone.case("python -c pass", sys.executable, "-c", "pass"),
            clone.session_after_a_pull(),
            clone.session("session hook"),
            clone.case("check", launcher, "check", "--topic", "topic7x", "--chose", "loser7x", says="CONFLICT"),
        ]
        interleave(cases, rounds)
        for case in cases:
            print(f"{case.name}: {case.median * 1000:.1f} ms, {case.median / cases[0].median:.1f} starts")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
