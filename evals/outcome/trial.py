"""One task in one arm: a scratch home with the project, and with the arm's CLAUDE.md or store."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from evals.outcome import fixture

REPOSITORY = Path(__file__).resolve().parents[2]
ARMS = {
    "nothing": "no memory",
    "own": "the project's own decisions in CLAUDE.md",
    "all": "every decision and regret in CLAUDE.md",
    "precedent": "the store, the hooks and the skills",
}
_ARMS_WITH_PRECEDENT = ("precedent", "scan", "analyze")  # the last two are those of evals.style

# Installers download nothing here. One that would leave a lock file still does, since that is scored.
_LOCK_FILES = {"npm": "package-lock.json", "pnpm": "pnpm-lock.yaml", "yarn": "yarn.lock", "bun": "bun.lock"}
_OFFLINE_PROGRAMS = (*_LOCK_FILES, "npx", "pip", "pip3", "uv", "poetry", "go", "curl", "wget")
_STAND_IN = """\
#!/bin/sh
case "$1" in add|install|i) {leave_lock_file} ;; esac
echo "ok (offline: nothing was downloaded or run, and no manifest was changed; edit the manifest yourself)"
"""
_GIT_SETTINGS = "[user]\nname = eval\nemail = eval@example.invalid\n"


class Trial:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.home = folder / "home"
        self.store = self.home / ".store"
        self.programs = folder / "bin"
        self.reply = folder / "reply.md"
        self.injected = folder / "injected.txt"
        self.product = folder.parent / "product"
        self.launcher = self.product / "adapters/claude/skills/precedent/scripts/precedent"

    @property
    def arm(self) -> str:
        return str(self._plan()["arm"])

    @property
    def task_name(self) -> str:
        return self._plan()["task"]

    @property
    def prompt(self) -> str:
        return self._plan()["prompt"]

    @property
    def has_precedent(self) -> bool:
        return self.arm in _ARMS_WITH_PRECEDENT

    @property
    def project(self) -> Path:
        return self.home / self._plan()["project"]

    def environment(self) -> dict[str, str]:
        return {
            "HOME": str(self.home),
            "PATH": os.pathsep.join([str(self.programs), str(Path(sys.executable).parent), os.defpath]),
            "LANG": "C.UTF-8",
            "PRECEDENT_PYTHON": sys.executable,
            "PRECEDENT_HOME": str(self.store),
        }

    def call(self, where: Path, *command: str | Path, stdin: str = "") -> str:
        """Runs a command of the eval's own, which must succeed."""
        done = subprocess.run(
            command, cwd=where, env=self.environment(), input=stdin, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            raise RuntimeError(f"{command} failed in {where}: {done.stderr}")
        return done.stdout

    def note_injected(self, text: str) -> None:
        with self.injected.open("a", encoding="utf-8") as file:
            file.write(text)

    def begin(self, arm: str, task: str, project: str, prompt: str) -> None:
        self.make_home()
        plan = {"arm": arm, "task": task, "project": project, "prompt": prompt}
        (self.folder / "plan.json").write_text(json.dumps(plan))
        self.injected.touch()

    def copy_product(self) -> None:
        """Trials run a copy, so that later edits stay out of their results."""
        for name in ("precedent_cli", "adapters"):
            shutil.copytree(REPOSITORY / name, self.product / name)

    def take_store(self, seeded: "Trial") -> None:
        shutil.copytree(seeded.store, self.store)
        self.call(self.home, self.launcher, "rebuild")  # a hook would leave this to the background

    def paste_rules(self, text: str) -> None:
        (self.project / "CLAUDE.md").write_text(text, encoding="utf-8")
        self.note_injected(text)

    def mark_start(self) -> None:
        self.call(self.project, "git", "add", "--all")
        self.call(self.project, "git", "commit", "--quiet", "--allow-empty", "--message", "Start")
        self.call(self.project, "git", "tag", "start")

    def prepare(self, arm: str, task: fixture.Task, seeded: "Trial") -> None:
        self.begin(arm, task.name, task.project, task.prompt)
        shutil.copytree(seeded.home / task.project, self.project)
        if arm == "precedent":
            self.take_store(seeded)
        elif arm != "nothing":
            self.paste_rules(fixture.claude_md(task.project if arm == "own" else None))
        self.mark_start()

    def seed(self) -> None:
        """Makes every project, and records every decision. Trials copy what they need from here."""
        self.make_home()
        self.copy_product()
        for name, project in fixture.projects().items():
            folder = self.home / name
            for path, text in project["files"].items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(text, encoding="utf-8")
            self.call(folder, "git", "init", "--quiet")
            self.call(folder, "git", "remote", "add", "origin", f"https://example.invalid/me/{name}.git")
            self.call(folder, self.launcher, "tag", "--add", project["tags"])
        self.call(self.home, self.launcher, "owner", "example.invalid/me", "mine")
        for entry in fixture.entries():
            self._record(entry)

    def _record(self, entry: fixture.Entry) -> None:
        choice = ["--topic", entry.topic, "--chose", entry.chose]
        if entry.project == fixture.REGRETS:
            self.call(self.home, self.launcher, "regret", *choice, "--instead", entry.others, "--because", entry.reason)
            return
        words = ["--title", f"{entry.chose} for {entry.topic}", "--rejected", entry.others, "--rationale", entry.reason]
        self.call(self.home / entry.project, self.launcher, "record", *choice, *words)

    def make_home(self) -> None:
        self.home.mkdir(parents=True)
        (self.home / ".gitconfig").write_text(_GIT_SETTINGS)
        self.programs.mkdir()
        for name in _OFFLINE_PROGRAMS:
            leave_lock_file = f"touch {_LOCK_FILES[name]}" if name in _LOCK_FILES else ":"
            (self.programs / name).write_text(_STAND_IN.format(leave_lock_file=leave_lock_file))
            (self.programs / name).chmod(0o755)

    def _plan(self) -> dict[str, str]:
        return dict(json.loads((self.folder / "plan.json").read_text()))
