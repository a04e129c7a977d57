"""One throwaway machine: its own home, store and git projects, driven through the real CLI."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests import forked

ROOT = Path(__file__).resolve().parent.parent
CLI = [sys.executable, "-m", "precedent_cli"]
_AGENTS = ("CLAUDE", "CODEX", "COPILOT", "CURSOR", "GEMINI", "OPENCODE", "SANDBOX", "ANTHROPIC", "OPENAI", "PLUGIN_")
FOREIGN = ("XDG_", "PRECEDENT", "GIT_", "GITHUB_", "PRE_COMMIT", "CI", *_AGENTS)


class World:
    def __init__(self, root):
        self.root = Path(root).resolve()
        self.home = self.root / "home"
        self.store = self.root / "store"
        self.home.mkdir(parents=True)
        (self.home / ".gitconfig").write_text("[user]\nname = test\nemail = test@example.invalid\n")
        self.cli = CLI
        self.forks = forked.IS_POSSIBLE  # tests of how a process starts, ends or is killed turn this off
        self.hooks_may_fail = False
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(FOREIGN)} | {
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "LOCALAPPDATA": str(self.home / "AppData"),
            "PRECEDENT_HOME": str(self.store),
            "PRECEDENT_PYTHON": sys.executable,  # or the launcher would install an environment in each home
            "PRECEDENT_DEBUG": "1",
            "PRECEDENT_HOOK_SECONDS": "60",  # on a busy machine, a hook would give up
            "CLAUDE_CODE_SESSION_ATTENDED": "0",  # so that no first session mentions the allow rules
            "PYTHONPATH": str(ROOT),
        }
        self._python = dict(self.env)

    def git(self, where, *words):
        done = subprocess.run(["git", *map(str, words)], cwd=where, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def project(self, name, tags="", remote=None):
        """A git repository. `remote=""` gives it none."""
        path = self.home / name
        path.mkdir(parents=True, exist_ok=True)
        self.git(path, "init", "-q")
        if remote != "":
            self.git(path, "remote", "add", "origin", remote or f"https://example.invalid/me/{name}.git")
        if tags:
            self.json(path, "tag", "--add", tags)
        return path

    def run(self, where, *words, stdin="", env=None):
        words, env = [str(word) for word in words], self.env | (env or {})
        changes_python = any(name.startswith("PYTHON") and env[name] != self._python.get(name) for name in env)
        if self.forks and self.cli == CLI and not changes_python:
            done = forked.run(words, where, env, stdin, seconds=300)
        else:
            done = subprocess.run(
                [*self.cli, *words], cwd=where, env=env, input=stdin, capture_output=True, encoding="utf-8", timeout=300
            )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr  # a crash would pass for silence
        return done

    def text(self, where, *words):
        done = self.run(where, *words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, where, *words):
        return json.loads(self.text(where, *words, "--json"))

    def refused(self, where, *words, stdin=""):
        """The message of a command that must fail cleanly and store nothing."""
        before = self.journal()
        done = self.run(where, *words, stdin=stdin)
        assert done.returncode in (1, 2), done.stdout
        assert done.stdout == "", done.stderr
        assert self.journal() == before
        return done.stderr

    def record(self, where, topic, chose, *more, why="it fits"):
        title = f"{chose} for {topic}"
        return self.json(
            where, "record", "--title", title, "--topic", topic, "--chose", chose, "--rationale", why, *more
        )

    def verdict(self, where, topic, option):
        return self.json(where, "check", *(["--topic", topic] if topic else []), "--chose", option)["verdict"]

    def journal(self):
        return b"".join(path.read_bytes() for path in sorted(self.store.glob("journal/*.jsonl")))

    def faults(self):
        """What hooks logged of their failures."""
        return "".join(path.read_text() for path in self.home.rglob("faults.log"))

    def hook_reply(self, where, event, host="claude", session="s1", **fields):
        """A hook that fails is silent and exits 0, so its log of faults must stay as it was."""
        faults = self.faults()
        name = event.title().replace("-", "").replace("Tool", "ToolUse")
        payload = {"session_id": session, "cwd": str(where), "hook_event_name": name, "transcript_path": None}
        payload |= {"source": "startup"} if event == "session-start" else {}
        done = self.run(where, "hook", event, "--host", host, stdin=json.dumps(payload | fields))
        assert (done.returncode, done.stderr) == (0, "")
        assert self.hooks_may_fail or self.faults() == faults, self.faults()
        assert "permission" not in json.dumps(list(json.loads(done.stdout or "{}").get("hookSpecificOutput", {})))
        return json.loads(done.stdout or "{}")

    def hook(self, where, event, host="claude", session="s1", **fields):
        """Fires one hook, and returns the context that would reach the model."""
        reply = self.hook_reply(where, event, host, session, **fields)
        return reply.get("additional_context") or reply.get("hookSpecificOutput", {}).get("additionalContext", "")
