"""Replays real commits past the guards, and prints every warning so that a reader can count the wrong ones.

Run `python -m evals.guards_replay REPOSITORY...` from this repository's top, with paths to git repositories. They are
only read. Each is cloned to a scratch folder, where `scan --apply` imports the ADRs of its newest commit and drafts the
swaps in its history. The swaps are accepted unread. All share one scratch store, so they warn each other too.

Then each of the last 300 commits by people is checked out and given to `audit --base`, which uses the hooks' matcher.
Merges and bots' commits are left out, since version bumps would flatter the figure. A warning is wrong if the line does
not do what it says, or if the record is not against that. A commit that is older than the record can draw a right one.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

BOTS = ("[bot]", "dependabot", "renovate", "crowdin", "github actions", "github-actions")


class Machine:
    """A scratch home with a store of its own."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}

    def git(self, folder: Path, *words: str) -> str:
        done = subprocess.run(["git", *words], cwd=folder, env=self.environment, capture_output=True, check=True)
        return done.stdout.decode(errors="replace")

    def precedent(self, folder: Path, *words: str) -> Any:
        command = [sys.executable, "-m", "precedent_cli", *words, "--project", str(folder), "--json"]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        if not done.stdout:  # exit code 1 may only mean findings
            sys.exit(f"`{words[0]}` failed in {folder.name}: {done.stderr}")
        return json.loads(done.stdout)


def clone(machine: Machine, repository: Path, name: str) -> Path:
    machine.git(machine.home, "clone", "--quiet", "--shared", str(repository), name)
    folder = machine.home / name
    machine.git(folder, "remote", "set-url", "origin", f"https://example.invalid/replay/{name}")
    return folder


def record_decisions(machine: Machine, folder: Path) -> None:
    machine.precedent(folder, "scan", str(folder), "--apply")
    swaps = 0
    for draft in machine.precedent(folder, "list", "--status", "proposed")["decisions"]:
        if (draft["source"] or "").startswith("git:"):
            machine.precedent(folder, "review", "--accept", draft["id"])
            swaps += 1
    in_force = machine.precedent(folder, "list", "--status", "accepted")["decisions"]
    print(f"{folder.name}: {len(in_force)} decisions in force, {swaps} of them swaps", flush=True)


def commits_by_people(machine: Machine, folder: Path, count: int) -> list[str]:
    """The newest first."""
    commits = []
    for row in machine.git(folder, "log", "--no-merges", "--min-parents=1", "--format=%h %an").splitlines():
        commit, _, author = row.partition(" ")
        if not any(bot in author.lower() for bot in BOTS):
            commits.append(commit)
    return commits[:count]


def replay(machine: Machine, folder: Path, count: int) -> None:
    commits = commits_by_people(machine, folder, count)
    warnings = warned_commits = 0
    for commit in commits:
        machine.git(folder, "checkout", "--quiet", "--force", "--detach", commit)
        findings = machine.precedent(folder, "audit", "--base", f"{commit}^")["findings"]
        if findings:
            print(machine.git(folder, "log", "-1", "--format=%n%h %as %s").rstrip())
            warnings += len(findings)
            warned_commits += 1
        for finding in findings:
            print(f"  {finding['file']}:{finding['line']}: {finding['act']}: {finding['message']}")
            print(f"    > {line_of(folder, finding)}")
    print(f"\n== {folder.name}: {warnings} warnings in {warned_commits} of {len(commits)} commits", flush=True)


def line_of(folder: Path, finding: dict[str, Any]) -> str:
    if finding["act"] == "remove":
        return "(removed)"
    lines = (folder / finding["file"]).read_text(encoding="utf-8", errors="replace").split("\n")
    return str(lines[finding["line"] - 1].strip()[:160])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evals.guards_replay", description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path, metavar="REPOSITORY")
    parser.add_argument("--commits", type=int, default=300)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        machine = Machine(Path(scratch).resolve())
        folders = []
        for number, repository in enumerate(args.repositories, 1):
            folders.append(clone(machine, repository.resolve(), f"{number}-{repository.name}"))
        for folder in folders:
            record_decisions(machine, folder)
        for folder in folders:
            replay(machine, folder, args.commits)


if __name__ == "__main__":
    main()
