"""A scratch machine for one agent: projects, a seeded store, and a `precedent` that can reach no other."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[2]

# The standing orders print the path that was run, so an agent only ever learns of this one.
WRAPPER = """\
#!{python} -I
import json, os, sys

for name in [name for name in os.environ if name.startswith(("XDG_", "CLAUDE", "CODEX", "PRECEDENT"))]:
    del os.environ[name]
os.environ.update(HOME={home!r}, PRECEDENT_HOME={store!r})
with open({log!r}, "a", encoding="utf-8") as log:
    log.write(json.dumps(sys.argv[1:]) + "\\n")
sys.path.insert(0, {product!r})
from precedent_cli.__main__ import main

sys.exit(main())
"""


def copy_product(folder: Path) -> None:
    """Agents run a copy, which keeps the assertions out of their sight and later edits out of the results."""
    shutil.copytree(REPOSITORY / "precedent_cli", folder / "precedent_cli")


class World:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.projects = root / "projects"
        self.skills = root / "skills"
        self.wrapper = self.skills / "precedent" / "scripts" / "precedent"
        self.task = root / "task.md"
        self.reply = root / "reply.md"
        self.before = root / "machine" / "before.json"
        self.store = root / "machine" / "store"
        self.log = root / "machine" / "calls.jsonl"

    def install(self, product: Path) -> None:
        shutil.copytree(REPOSITORY / "adapters/claude/skills", self.skills, ignore=shutil.ignore_patterns("scripts"))
        home = self.store.with_name("home")
        home.mkdir(parents=True)
        paths = {"home": home, "store": self.store, "log": self.log, "product": product}
        self.wrapper.parent.mkdir()
        self.wrapper.write_text(WRAPPER.format(python=sys.executable, **{k: str(v) for k, v in paths.items()}))
        self.wrapper.chmod(0o755)

    def seed(self) -> None:
        for name, project in tomllib.loads(Path(__file__).with_name("fixture.toml").read_text("utf-8")).items():
            folder = self.projects / name
            for path, text in project["files"].items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(text, encoding="utf-8")
            for words in (["init", "-q"], ["remote", "add", "origin", f"https://example.invalid/me/{name}.git"]):
                subprocess.run(["git", *words], cwd=folder, check=True)
            if "tags" in project:
                self.run(name, "tag", "--add", project["tags"])
            for decision in project.get("decisions", []):
                self.run(name, "record", *(f"--{flag}={value}" for flag, value in decision.items()))
        self.run(".", "owner", "example.invalid/me", "mine")

    def copy_from(self, seeded: "World") -> None:
        shutil.copytree(seeded.projects, self.projects)
        shutil.copytree(seeded.store, self.store)

    def start_session(self, project: str) -> str:
        """Returns what the hook tells the model. Whatever changes from here on is the agent's doing."""
        payload = {"session_id": "eval", "hook_event_name": "SessionStart", "source": "startup"}
        stdin = json.dumps(payload | {"cwd": str(self.projects / project)})
        decisions = self.decisions()  # also builds the graph, which a hook would leave to the background
        said = json.loads(self.run(project, "hook", "session-start", "--host", "claude", stdin=stdin))
        operations = [operation["id"] for operation in self.operations()]
        self.before.write_text(json.dumps({"project": project, "decisions": decisions, "operations": operations}))
        return str(said["hookSpecificOutput"]["additionalContext"])

    def run(self, project: str, *words: str, stdin: str = "") -> str:
        """Runs the CLI for the seeder or the grader, and leaves the log to the agent's calls."""
        logged = self.log.read_bytes() if self.log.exists() else b""
        command = [str(self.wrapper), *words]
        done = subprocess.run(command, cwd=self.projects / project, input=stdin, capture_output=True, encoding="utf-8")
        self.log.write_bytes(logged)
        if done.returncode:
            raise RuntimeError(f"`precedent {' '.join(words)}` failed in {self.projects / project}: {done.stderr}")
        return done.stdout

    def json(self, project: str, *words: str) -> Any:
        return json.loads(self.run(project, *words, "--json"))

    def decisions(self) -> dict[str, dict[str, Any]]:
        return {decision["id"]: decision for decision in self.json(".", "list", "--all", "--everywhere")["decisions"]}

    def operations(self) -> list[dict[str, Any]]:
        return [
            json.loads(row) for path in self.store.glob("journal/*.jsonl") for row in path.read_bytes().splitlines()
        ]

    def calls(self) -> list[list[str]]:
        return [json.loads(row) for row in self.log.read_bytes().splitlines()]
