"""Transcripts, answers, and a stand-in for the clients that is the only one on the PATH."""

import json
import os
import shutil
import sys
import time
from pathlib import Path

SETTLED = "Use SQLite, not Postgres, because there is only one writer."
STAND_IN = """\
import json, os, pathlib, subprocess, sys, time
here = pathlib.Path(__file__).parent
call = {"client": sys.argv[1], "flags": sys.argv[2:], "prompt": sys.stdin.buffer.read().decode(), "cwd": os.getcwd()}
call["key"] = os.environ.get("ANTHROPIC_API_KEY")
with open(here / "calls", "a") as log:
    log.write(json.dumps(call) + "\\n")
plan = json.loads((here / "plan").read_text())
for command, stdin in plan.get("run", []):
    subprocess.run(command, input=stdin.encode(), capture_output=True)
while (here / "hold").exists():
    time.sleep(0.02)
answer = plan["answer"] if sys.argv[1] == "codex" else {"structured_output": plan["answer"]}
print(plan.get("raw") or json.dumps(answer))
sys.exit(plan.get("exit", 0))
"""


def claim(**changes):
    return {
        "id": "talk",
        "title": "SQLite for storage",
        "statement": "Keep state in SQLite, not Postgres.",
        "topics": ["persistence"],
        "chose": ["SQLite"],
        "rejected": ["Postgres"],
        "evidence": SETTLED,
        "rationale": "because there is only one writer",
        "cues": ["save orders"],
        "signs": ["psycopg"],
        "paths": [],
        "portable": True,
        "replaces": "",
    } | changes


def answer(*claims, touched=()):
    return {"cards": list(claims), "done": [], "touched": list(touched)}


def user(words, **more):
    return {"type": "user", "sessionId": "s", "message": {"role": "user", "content": words}} | more


def agent(words):
    return {"type": "assistant", "sessionId": "s", "message": {"content": [{"type": "text", "text": words}]}}


def tool_output(words):
    return user([{"type": "tool_result", "content": [{"type": "text", "text": words}]}])


def codex_says(kind, words):
    item = {"type": kind, "content": [{"type": "text", "text": words}]}
    return {"type": "event_msg", "payload": {"type": "item_completed", "item": item}}


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "the background sweep never got there"
        time.sleep(0.05)


class StandIn:
    def __init__(self, world):
        self.world = world
        self.folder = world.root / "clients"
        self.folder.mkdir()
        (self.folder / "stand_in.py").write_text(STAND_IN)
        git = Path(shutil.which("git"))
        if os.name != "nt":
            (self.folder / "git").symlink_to(git)
        world.env["PATH"] = os.pathsep.join([str(self.folder), *([str(git.parent)] if os.name == "nt" else [])])
        self.install()
        self.answers(claim())

    def program(self, name):
        return self.folder / (f"{name}.cmd" if os.name == "nt" else name)

    def install(self):
        for name in ("claude", "codex"):
            start = f'"{sys.executable}" "{self.folder / "stand_in.py"}" {name}'
            self.program(name).write_text(f"@{start} %*\n" if os.name == "nt" else f'#!/bin/sh\nexec {start} "$@"\n')
            self.program(name).chmod(0o755)

    def answers(self, *claims, touched=(), **plan):
        (self.folder / "plan").write_text(json.dumps({"answer": answer(*claims, touched=touched)} | plan))

    def calls(self):
        log = self.folder / "calls"
        return [json.loads(row) for row in log.read_text().splitlines()] if log.exists() else []

    def transcript(self, *rows, name="session.jsonl"):
        """Appends to a transcript, as a client does."""
        path = self.world.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(jsonl(*rows))
        return path

    def sweep(self, project, *rows, name="session.jsonl"):
        return self.world.json(project, "sweep", "--transcript", self.transcript(*rows, name=name))
