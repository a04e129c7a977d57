"""Times every hook, MCP tool and command, and prints Markdown tables. It needs Linux or macOS.

A figure is the median of up to seven whole processes. A start is the time of `python -c pass`.
"""

import argparse
import re
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from evals.speed import aims, cases, made_up
from evals.speed.machine import Case, Cost, DidNotWork, Machine
from precedent_cli.system import installation

KINDS = ("typed", "imported")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m evals.speed", description=__doc__)
    parser.add_argument("--only", default="", metavar="PATTERN", help="such as '^hook', '^mcp', 'check|plan' or '^aim'")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000, 10_000], help="decisions in the store")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--scan", type=Path, metavar="DIR", help="scan these repositories, and not made-up ones")
    parser.add_argument("--cli", default=installation.launcher(), help="another version's program")
    parser.add_argument("--cpu", action="store_true", help="time processes by CPU time, for a busy machine")
    return parser.parse_args()


class Benchmark:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.starts: list[float] = []
        self.has_failed = False

    @contextmanager
    def machine(self) -> Iterator[Machine]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, self.noting_failure():
            yield Machine(Path(home).resolve(), self.args.cli, self.args.cpu)

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except DidNotWork as error:
            self.has_failed = True
            print(f"failed: {error}", file=sys.stderr)

    def is_wanted(self, name: str) -> bool:
        return bool(re.search(self.args.only, name))

    def cell(self, cost: Cost | None) -> str:
        if cost is None:
            return "failed"
        starts = cost.seconds / statistics.median(self.starts)
        return f"{cost.seconds * 1000:,.0f} ms, {starts:,.1f} starts, {cost.megabytes:.0f} MB"

    def time_cases(self, machine: Machine, named: dict[str, Case]) -> dict[str, Cost]:
        costs = {}
        for name, case in named.items():
            with self.noting_failure():
                costs[name] = machine.time(case)
            self.starts.append(machine.bare_start().seconds)
        return costs

    def print_stores(self) -> None:
        hooks = {f"hook {name}": case for name, case in cases.HOOKS.items() if self.is_wanted(f"hook {name}")}
        tools = {name: call for name, call in cases.TOOLS.items() if self.is_wanted(f"mcp {name}")}
        commands = {case.command: case for case in cases.command_cases() if self.is_wanted(case.command)}
        names = [*hooks, *(f"mcp {name}" for name in tools), *commands]
        if not names:
            return
        columns: dict[str, dict[str, Cost]] = {}
        for kind in self.args.kinds:
            for size in self.args.sizes:
                costs = columns[f"{size:,} {kind}"] = {}
                print(f"timing {size:,} {kind} decisions", file=sys.stderr)
                with self.machine() as machine:
                    made_up.fill_store(machine, size, kind == "imported")
                    self.starts.append(machine.bare_start().seconds)
                    costs |= self.time_cases(machine, hooks)
                    if tools:
                        with self.noting_failure():
                            costs |= {f"mcp {name}": cost for name, cost in machine.time_tools(tools).items()}
                    costs |= self.time_cases(machine, commands)
        print_heading("", *columns)
        for name in names:
            print_row(name, *(self.cell(costs.get(name)) for costs in columns.values()))

    def print_aims(self) -> None:
        measures = aims.AIMS | {"scan": partial(aims.scan, folder=self.args.scan)}
        wanted = [measure for name, measure in measures.items() if self.is_wanted(f"aim {name}")]
        if wanted:
            print_heading("", "cost", "aim")
        for measure in wanted:
            with self.machine() as machine:
                for name, cost, aim in measure(machine):
                    self.starts += [machine.bare_start().seconds for _ in range(5)]
                    print_row(name, self.cell(cost), aim)


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def main() -> None:
    benchmark = Benchmark(arguments())
    benchmark.print_stores()
    benchmark.print_aims()
    if not benchmark.starts:
        sys.exit("nothing was timed")
    print(f"\nOne start took {statistics.median(benchmark.starts) * 1000:.1f} ms.")
    sys.exit(benchmark.has_failed)


if __name__ == "__main__":
    main()
