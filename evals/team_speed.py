"""Times a project with many shared ADRs, in bare Python starts. It needs Linux or macOS.

Run from the repository's root: python -m evals.team_speed [COUNT [ROUNDS]]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from evals.import_speed import write_records
from evals.speed.timing import Case, interleave
from precedent_cli.system import installation


class Clone:
    """A fresh clone on a machine with an empty store."""

    def __init__(self, home: Path, count: int) -> None:
        self.project = home / "app"
        self.records = self.project / "docs" / "adr"
        write_records(self.records, count)
        self.environment = {"HOME": str(home), "PATH": "/usr/bin:/bin", "PRECEDENT_PYTHON": sys.executable}
        subprocess.run(["git", "init", "-q"], cwd=self.project, env=self.environment, check=True)
        (self.records / ".precedent-shared").write_text("docs/adr\n")

    def case(self, name: str, *words: object, says: str = "") -> Case:
        def call(number: int) -> tuple[list[object], str]:
            payload = {"session_id": f"{name} {number}", "cwd": str(self.project), "source": "startup"}
            return list(words), json.dumps(payload)

        return Case(name, call, self.project, self.environment, says)

    def session(self, name: str) -> Case:
        return self.case(name, installation.launcher(), "hook", "session-start", says="decided here")

    def session_after_a_pull(self) -> Case:
        case = self.session("session hook, after one file changed")
        start = case.call

        def pull_and_start(number: int) -> tuple[Sequence[object], str]:
            (self.records / "0001-option.md").touch()
            return start(number)

        case.call = pull_and_start
        return case


def report(clone: Clone, cases: list[Case], rounds: int) -> None:
    bare = clone.case("python -c pass", sys.executable, "-c", "pass")
    interleave([bare, *cases], rounds)
    for case in cases:
        print(f"{case.name}: {case.median * 1000:.1f} ms, {case.median / bare.median:.1f} starts")


def main(count: int = 1000, rounds: int = 21) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        clone = Clone(Path(scratch).resolve(), count)
        launcher = installation.launcher()
        began = time.perf_counter()
        clone.case("first reading", launcher, "list", says="Use option").run(0)
        print(f"first reading of {count:,} files: {time.perf_counter() - began:.1f} s")
        check = clone.case("check", launcher, "check", "--chose", "tool7b", says="CONFLICT")
        report(clone, [clone.session("session hook, no store"), check], rounds)
        record = ("record", "--title", "NATS", "--topic", "queue", "--chose", "nats")
        clone.case("record", launcher, *record, says="Recorded").run(0)
        report(clone, [clone.session("session hook, with a store")], rounds)
        report(clone, [clone.session_after_a_pull()], rounds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
