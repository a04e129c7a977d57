"""Prints Markdown tables of time, peak memory and characters injected. Linux and macOS."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from evals.speed import stores
from evals.speed.timing import Case, interleave
from precedent_cli.system import installation

ROOT = Path(__file__).resolve().parents[2]


class Machine:
    """A scratch home with a store of `size` decisions, and a clone of its first project."""

    def __init__(self, folder: Path, python: Path, size: int, per_project: int) -> None:
        self.python = python
        self.project = folder / "p0"
        self.project.mkdir(parents=True)
        self.environment = {"HOME": str(folder), "PATH": os.environ["PATH"], "PRECEDENT_PYTHON": str(python)}
        for words in (["init", "-q"], ["remote", "add", "origin", f"https://{stores.REMOTE.format(0)}"]):
            subprocess.run(["git", *words], cwd=self.project, env=self.environment, check=True)
        stores.write_journal(folder / ".local" / "share" / "precedent", size, per_project)
        self.rebuild = self.command("rebuild", "rebuild", says=f"{size} decision")
        self.rebuild.weigh(0)

    def case(self, name: str, *words: object, stdin: str = "", says: str = "") -> Case:
        """`{n}` in a word or in the input becomes the round's number."""

        def call(number: int) -> tuple[Sequence[object], str]:
            return [str(word).replace("{n}", str(number)) for word in words], stdin.replace("{n}", str(number))

        return Case(name, call, self.project, self.environment, says)

    def command(self, name: str, *words: str, says: str) -> Case:
        return self.case(name, installation.launcher(), *words, says=says)

    def payload(self, session: str, **fields: object) -> str:
        return json.dumps({"session_id": f"{session}-{{n}}", "cwd": str(self.project), **fields})

    def hook(self, name: str, event: str, *, session: str = "a", says: str = "", **fields: object) -> Case:
        return self.case(name, installation.launcher(), "hook", event, stdin=self.payload(session, **fields), says=says)

    def brief(self, name: str, session: str) -> Case:
        return self.hook(name, "session-start", session=session, source="startup", says="decided here")

    def bare(self) -> Case:
        return self.case("python -c pass", self.python, "-c", "pass")


def loop(machine: Machine, uv: str) -> list[Case]:
    empty = machine.project.parent / "empty.py"
    empty.write_text("# /// script\n# dependencies = []\n# ///\n")
    source = {"file_path": str(machine.project / "app.py"), "old_string": "a", "new_string": "b"}
    record = ("record", "--title", "t{n}", "--topic", "new{n}x", "--chose", "x", "--rationale", "r")
    prompting, reopening = "user-prompt-submit", "Shall we use Celery for this?"
    pasted = "2026-01-01 10:00:00 INFO the worker took a job off the queue\n" * 16_500
    return [
        machine.bare(),
        machine.case("uv run, an empty script", uv, "run", "--quiet", "--python", machine.python, "--script", empty),
        machine.command("record", *record, says="Recorded"),
        machine.brief("brief hook, after a write", "a"),
        machine.brief("brief hook", "b"),
        machine.hook("prompt hook, after a write", prompting, session="c", says="reason", prompt=reopening),
        machine.hook("idle hook, a command", "post-tool", tool_name="Bash", tool_input={"command": "ls -la"}),
        machine.hook("a session's first edit", "pre-tool", tool_name="Edit", tool_input=source),
        machine.hook("idle hook, an edit", "pre-tool", tool_name="Edit", tool_input=source),
        machine.hook(
            "hook that warns", "pre-tool", says="reason", tool_name="Bash", tool_input={"command": "uv add celery"}
        ),
        machine.hook("prompt hook that speaks", prompting, session="d", says="reason", prompt=reopening),
        machine.hook("prompt hook, silent", prompting, prompt="Rename the helper and tidy its docstring"),
        machine.hook("prompt hook, a 1 MB paste", prompting, session="e", says="reason", prompt=pasted + reopening),
        machine.command("check", "check", "--topic", "topic1x", "--chose", "topic1xopt1x", says="next:"),
        machine.command("search", "search", "celery topic1xopt1x", says="chose"),
    ]


def against_adr_agent(machine: Machine, size: int, programs: Path) -> list[Case]:
    stores.write_adr_agent_store(machine.project, size)
    environment = {"HOME": machine.environment["HOME"], "PATH": str(programs), "LANG": "C.UTF-8"}
    for words in (["init", "--yes"], ["rebuild-index"]):
        subprocess.run([programs / "adr-agent", *words], cwd=machine.project, env=environment, capture_output=True)
    words = [str(programs / "python"), ".claude/adr-agent-hook.py", "session-start"]
    theirs = machine.case("adr-agent, session start", *words, stdin=machine.payload("t"), says="topic")
    theirs.environment = environment
    return [machine.bare(), machine.brief("precedent, session start", "a"), theirs]


def table(title: str, columns: dict[int, list[Case]]) -> str:
    rows = [f"| {title} | {' | '.join(f'{size:,}' for size in columns)} |", "|---" * (len(columns) + 1) + "|"]
    for cases in zip(*columns.values(), strict=True):
        cells = []
        for case, (bare, *_) in zip(cases, columns.values(), strict=True):
            cell = f"{case.median * 1000:,.1f} ms, {case.median / bare.median:.1f}x, {case.megabytes:.0f} MB"
            cells.append(cell + (f", {case.injected:,} chars" if case.injected else ""))
        rows.append(f"| {cases[0].name} | {' | '.join(cells)} |")
    return "\n".join(rows)


def virtualenv(uv: str, folder: Path, requirement: object) -> Path:
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, folder], check=True)
    install = [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", str(folder), str(requirement)]
    subprocess.run(install, check=True)
    return folder / "bin"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evals.speed", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[100, 1000, 10_000, 100_000])
    parser.add_argument("--peer-sizes", type=int, nargs="*", default=[100, 1000], help="for adr-agent 0.1.3")
    parser.add_argument("--rounds", type=int, default=21)
    args = parser.parse_args()
    uv = shutil.which("uv", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    if not uv:
        sys.exit("this needs uv, which the dev extra installs")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        python = virtualenv(uv, scratch / "ours", ROOT) / "python"
        if args.sizes:
            machines = {size: Machine(scratch / f"loop{size}", python, size, stores.PER_PROJECT) for size in args.sizes}
            columns = {size: loop(machine, uv) for size, machine in machines.items()}
            interleave([case for cases in columns.values() for case in cases], args.rounds)
            print(table("decisions", {size: [*columns[size], machines[size].rebuild] for size in columns}), end="\n\n")
        if args.peer_sizes:
            programs = virtualenv(uv, scratch / "peer", "adr-agent==0.1.3")
            machines = {size: Machine(scratch / f"peer{size}", python, size, size) for size in args.peer_sizes}
            columns = {size: against_adr_agent(machine, size, programs) for size, machine in machines.items()}
            interleave([case for cases in columns.values() for case in cases], args.rounds)
            print(table("decisions in one project", columns))


main()
