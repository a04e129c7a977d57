"""Runs processes in turn, so that a busy moment slows all of them alike."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

# A child inherits its parent's peak memory, so the parent that measures it must be small.
_PEAK = """
import os, sys
silenced = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silenced)
print(os.wait4(child, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


@dataclass
class Case:
    """`call` gives the command and its input for each round. The output must hold `says`, or be empty if that is ""."""

    name: str
    call: Callable[[int], tuple[Sequence[object], str]]
    folder: Path
    environment: dict[str, str]
    says: str = ""
    seconds: list[float] = field(default_factory=list)
    injected: int = 0
    megabytes: float = 0

    def run(self, round_number: int, prefix: Sequence[str] = ()) -> str:
        words, stdin = self.call(round_number)
        command = [*prefix, *map(str, words)]
        began = time.perf_counter()
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, input=stdin, capture_output=True, text=True
        )
        self.seconds.append(time.perf_counter() - began)
        if done.returncode or (not prefix and (self.says not in done.stdout or bool(done.stdout) != bool(self.says))):
            sys.exit(f"{self.name} did not do its work: {done.stdout[:200]!r} {done.stderr[-400:]!r}")
        return done.stdout

    def weigh(self, round_number: int) -> None:
        self.megabytes = float(self.run(round_number, [sys.executable, "-I", "-S", "-c", _PEAK]))

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)


def interleave(cases: list[Case], rounds: int) -> None:
    for case in cases:
        case.injected = _context_length(case.run(0))
    for case in cases:
        case.weigh(1)
        case.seconds.clear()
    for round_number in range(2, rounds + 2):
        for case in cases:
            case.run(round_number)


def _context_length(output: str) -> int:
    if '"additionalContext"' not in output:
        return 0
    return len(json.loads(output)["hookSpecificOutput"]["additionalContext"])
