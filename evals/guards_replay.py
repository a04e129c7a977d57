"""Replays real commits past the guards, and prints every warning so that a reader can count the wrong ones.

Run `python -m evals.guards_replay REPOSITORY...` from this repository's top, with paths to git repositories. They are
only read. Each is cloned to a scratch folder, where `scan --apply` imports the ADRs of its newest commit and drafts the
swaps in its history. The swaps are accepted unread. All share one scratch store, so they warn each other too.

Then each of the last 300 commits by people is checked out and given to `audit --base`, which uses the hooks' matcher.
Merges and bots' commits are left out, since version bumps would flatter the figure. A warning is wrong if the line does
not do what it says, or if the record is not against that. A commit that is older than the record can draw a right one.

With `--reminders STORE`, a copy of that store, with its cards, is used instead. Each commit is then one session:
its subject goes to the prompt hook and its files to the edit hooks, and all that they say is printed. The files that
records came from stay as they are today, so that no card lapses.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

BOTS = ("[bot]", "dependabot", "renovate", "crowdin", "github actions", "github-actions")
LAUNCHER = Path(__file__).resolve().parents[1] / "adapters/claude/skills/precedent/scripts/precedent"
MOST_FILES = 20  # of one commit; an agent makes a larger change by script


class Machine:
    """A scratch home with a store of its own."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        self.environment |= {"PRECEDENT_HOME": str(home / "store"), "PRECEDENT_PYTHON": sys.executable}
        self.environment["PRECEDENT_HOOK_SECONDS"] = "60"  # a busy machine must not pass for a quiet hook

    def git(self, folder: Path, *words: str) -> str:
        done = subprocess.run(["git", *words], cwd=folder, env=self.environment, capture_output=True, check=True)
        return done.stdout.decode(errors="replace")

    def precedent(self, folder: Path, *words: str) -> Any:
        command = [str(LAUNCHER), *words, "--json"]
        done = subprocess.run(command, cwd=folder, env=self.environment, capture_output=True, text=True)
        if not done.stdout:  # exit code 1 may only mean findings
            sys.exit(f"`{words[0]}` failed in {folder.name}: {done.stderr}")
        return json.loads(done.stdout)

    def hook(self, folder: Path, session: str, event: str, **fields: object) -> str:
        name = event.title().replace("-", "").replace("Tool", "ToolUse")
        payload = json.dumps({"session_id": session, "cwd": str(folder), "hook_event_name": name, **fields})
        command = [str(LAUNCHER), "hook", event, "--host", "claude"]
        done = subprocess.run(command, cwd=folder, env=self.environment, input=payload.encode(), capture_output=True)
        return str(json.loads(done.stdout.strip() or "{}").get("hookSpecificOutput", {}).get("additionalContext", ""))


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


def replay_hooks(machine: Machine, folder: Path, count: int) -> None:
    newest = machine.git(folder, "rev-parse", "HEAD").strip()
    machine.precedent(folder, "rebuild")
    sources = {decision["source"] for decision in machine.precedent(folder, "list", "--all")["decisions"]}
    records = sorted(sources.intersection(machine.git(folder, "ls-files", "-z").split("\0")))
    commits = commits_by_people(machine, folder, count)
    reminded = 0
    for commit in commits:
        machine.git(folder, "checkout", "--quiet", "--force", "--detach", f"{commit}^")
        if records:
            machine.git(folder, "checkout", newest, "--", *records)
        subject = machine.git(folder, "log", "-1", "--format=%s", commit).strip()
        said = {"the prompt": machine.hook(folder, commit, "user-prompt-submit", prompt=subject)}
        changes = machine.git(folder, "diff", "--name-only", "-z", "--diff-filter=AM", f"{commit}^", commit)
        paths = [path for path in changes.split("\0") if path and path not in records]
        for path in paths[:MOST_FILES]:
            said[path] = write_file(machine, folder, commit, path)
        if any(said.values()):
            reminded += 1
            print(f"\n## {folder.name} {commit} {subject}\nFiles: {' '.join(paths[:MOST_FILES])}")
            print("\n".join(f"At {where}: {text}" for where, text in said.items() if text), flush=True)
    print(f"\n== {folder.name}: the hooks spoke in {reminded} of {len(commits)} commits", flush=True)


def write_file(machine: Machine, folder: Path, commit: str, path: str) -> str:
    """Returns what the hooks say when an agent writes the file as the commit has it."""
    file = folder / path
    before = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None
    machine.git(folder, "--literal-pathspecs", "checkout", commit, "--", path)
    if file.is_symlink() or not file.is_file() or b"\0" in file.read_bytes():
        return ""
    content = file.read_text(encoding="utf-8", errors="replace")
    if before is None:
        file.unlink()
    else:
        file.write_text(before, encoding="utf-8")
    call = {"tool_name": "Write", "tool_input": {"file_path": str(file), "content": content}}
    said = machine.hook(folder, commit, "pre-tool", **call)
    file.write_text(content, encoding="utf-8")
    response = {"type": "create" if before is None else "update", "originalFile": before}
    return said + machine.hook(folder, commit, "post-tool", **call, tool_response=response)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evals.guards_replay", description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path, metavar="REPOSITORY")
    parser.add_argument("--commits", type=int, default=300)
    parser.add_argument("--reminders", type=Path, metavar="STORE", help="a store that knows these checkouts")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        machine = Machine(Path(scratch).resolve())
        folders = []
        for number, repository in enumerate(args.repositories, 1):
            folders.append(clone(machine, repository.resolve(), f"{number}-{repository.name}"))
        if args.reminders:
            shutil.copytree(args.reminders, machine.home / "store")
            for repository, folder in zip(args.repositories, folders, strict=True):
                remote = machine.git(repository, "remote", "get-url", "origin").strip()
                machine.git(folder, "remote", "set-url", "origin", remote)  # which makes it the store's project
                replay_hooks(machine, folder, args.commits)
            return
        for folder in folders:
            record_decisions(machine, folder)
        for folder in folders:
            replay(machine, folder, args.commits)


if __name__ == "__main__":
    main()
