"""A scratch home, and the timing of whole processes in it."""

import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MOST_ROUNDS = 7
ENOUGH_SECONDS = 0.2  # a slow case gets fewer rounds
# Nothing else is on the PATH, so that no command can find an agent's real client.
_PROGRAMS = ("git", "sh", "awk", "head", "tail", "grep", "dirname", "readlink")
_MOCK_CLIENT = """#!/bin/sh\necho '{"structured_output": {"cards": []}}'\n"""
# A child inherits its parent's peak memory, so the parent that measures it must be small.
_MEASURE = """
import os, sys, time
began = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print("\\n", time.perf_counter() - began, used.ru_utime + used.ru_stime, megabytes, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""
_MEASURED = (sys.executable, "-I", "-S", "-c", _MEASURE)


class DidNotWork(Exception):
    """A figure for a command that failed, or did less than was meant, would flatter it."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Case:
    """`{n}` in a command or its input becomes a number that no other round has."""

    command: str
    stdin: str = ""
    says: str | None = None  # text that the output must hold; "" if there must be none
    before: tuple["Case", ...] = ()  # these run before each round, untimed
    exit_codes: tuple[int, ...] = (0,)
    least_rounds: int = 1
    repeats: bool = True


def median_cost(measure: Callable[[], Cost], least_rounds: int = 1) -> Cost:
    deadline = time.perf_counter() + ENOUGH_SECONDS
    costs = [measure()]
    while len(costs) < least_rounds or (len(costs) < MOST_ROUNDS and time.perf_counter() < deadline):
        costs.append(measure())
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


class Machine:
    def __init__(self, home: Path, cli: str, by_cpu: bool) -> None:
        self.home, self.cli, self.by_cpu = home, cli, by_cpu
        self.store = home / ".local/share/precedent"
        self.project = home / "code/p0"
        self.rounds = 0
        programs = home / "bin"
        programs.mkdir(parents=True)
        for name in _PROGRAMS:
            (programs / name).symlink_to(shutil.which(name))
        (programs / "claude").write_text(_MOCK_CLIENT)
        (programs / "claude").chmod(0o755)
        (home / ".gitconfig").write_text("[user]\nname = me\nemail = me@example.invalid\n[github]\nuser = me\n")
        self.env = {"HOME": str(home), "PATH": str(programs), "LANG": "C.UTF-8", "PRECEDENT_PYTHON": sys.executable}
        self.env["PRECEDENT_HOOK_SECONDS"] = "600"  # or a slow hook would give up, and seem quick

    def git(self, where: Path, *words: str, stdin: bytes = b"") -> None:
        subprocess.run(["git", *words], cwd=where, env=self.env, input=stdin, check=True, capture_output=True)

    def repository(self, name: str) -> Path:
        folder = self.home / "code" / name
        folder.mkdir(parents=True)
        self.git(folder, "init", "-q", "--template=", "--initial-branch=main")
        self.git(folder, "remote", "add", "origin", f"https://github.com/me/{name}")
        return folder

    def bare_start(self) -> Cost:
        return self._spawn([sys.executable, "-c", "pass"], "")[0]

    def time(self, case: Case) -> Cost:
        return median_cost(lambda: self.once(case), case.least_rounds) if case.repeats else self.once(case)

    def once(self, case: Case) -> Cost:
        self.rounds += 1
        for step in case.before:
            self._run(step)
        return self._run(case)

    def time_tools(self, calls: dict[str, dict[str, object]]) -> dict[str, Cost]:
        """Calls to one running MCP server, by the clock. The memory is the server's peak."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([*_MEASURED, self.cli, "mcp"], cwd=self.project, env=self.env, **pipes) as server:

            def ask(method: str, **params: object) -> Cost:
                self.rounds += 1
                request = json.dumps({"jsonrpc": "2.0", "id": self.rounds, "method": method, "params": params})
                began = time.perf_counter()
                os.write(server.stdin.fileno(), f"{self._numbered(request)}\n".encode())
                reply = json.loads(server.stdout.readline() or "{}")
                if "result" not in reply or reply["result"].get("isError"):
                    raise DidNotWork(f"{request}: {reply}")
                return Cost(time.perf_counter() - began, 0)

            ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "t", "version": "1"})
            os.write(server.stdin.fileno(), b'{"jsonrpc": "2.0", "method": "notifications/initialized"}\n')
            costs = {
                name: median_cost(lambda name=name: ask("tools/call", name=name, arguments=calls[name]))
                for name in calls
            }
            megabytes = float(server.communicate()[1].split()[-1])
        return {name: Cost(cost.seconds, megabytes) for name, cost in costs.items()}

    def _numbered(self, text: str) -> str:
        return text.replace("{n}", str(self.rounds))

    def _run(self, case: Case) -> Cost:
        stdin = self._numbered(case.stdin).replace("{project}", str(self.project))
        cost, done = self._spawn([self.cli, *shlex.split(self._numbered(case.command))], stdin)
        said_it = case.says is None or (case.says in done.stdout if case.says else not done.stdout)
        if done.returncode not in case.exit_codes or "Traceback" in done.stderr or not said_it:
            raise DidNotWork(f"{case.command}: exit {done.returncode}, {done.stdout[:300]!r}, {done.stderr[-400:]!r}")
        return cost

    def _spawn(self, words: list[str], stdin: str) -> tuple[Cost, subprocess.CompletedProcess[str]]:
        command = [*_MEASURED, *words]
        done = subprocess.run(command, cwd=self.project, env=self.env, input=stdin, capture_output=True, text=True)
        seconds, cpu_seconds, megabytes = map(float, done.stderr.split()[-3:])
        return Cost(cpu_seconds if self.by_cpu else seconds, megabytes), done
