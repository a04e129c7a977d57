"""The main loop and the hooks on Windows, with only the standard library. scripts/test-wine runs it under Wine."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
UNBUILT = shutil.ignore_patterns("__pycache__")
SHELL_TOOLS = {
    "claude": "PowerShell",
    "codex": "Bash",
    "copilot": "Bash",
    "gemini": "run_shell_command",
    "opencode": "bash",
}
LOCKS = "it locks up, naïvely"


class Machine:
    """A scratch home with a space in its path, which also holds a copy of precedent."""

    def __init__(self, home):
        self.home = home
        for name in ("precedent_cli", "adapters"):
            # Wine 8 lacks the system call behind the usual way of copying.
            shutil.copytree(ROOT / name, home / "clone" / name, ignore=UNBUILT, copy_function=shutil.copyfile)
        self.cli = [
            sys.executable,
            "-I",
            "-X",
            "utf8",
            home / "clone/adapters/claude/skills/precedent/scripts/precedent.py",
        ]
        self.env = {name: os.environ[name] for name in ("SYSTEMROOT", "PATH", "TEMP", "COMSPEC")}
        self.env |= {"USERPROFILE": str(home), "LOCALAPPDATA": str(home / "AppData"), "PRECEDENT_DEBUG": "1"}
        self.env["PRECEDENT_HOOK_SECONDS"] = "60"  # Wine is slow, and the first hook compiles its modules
        self.old, self.new = self.project("old bot"), self.project("new bot")

    def project(self, name):
        folder = self.home / name
        (folder / ".git").mkdir(parents=True)
        (folder / ".git/HEAD").write_text("ref: refs/heads/main\n")
        (folder / ".git/config").write_text("[core]\n")  # there is no git here, so this is read in its place
        self.json(folder, "tag", "--add", "bot,python")
        return folder

    def run(self, where, command, stdin=""):
        done = subprocess.run(command, cwd=where, env=self.env, input=stdin, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def json(self, where, *words):
        return json.loads(self.run(where, [*self.cli, *words, "--json"]))

    def record(self, where, topic, chose, *more):
        return self.json(where, "record", "--title", f"{chose} for {topic}", "--topic", topic, "--chose", chose, *more)

    def hook(self, event, host, **payload):
        said = self.run(self.home, [*self.cli, "hook", event, "--host", host], json.dumps(payload))
        faults = [log.read_text(encoding="utf-8") for log in self.home.rglob("faults.log")]
        assert not faults, faults
        return json.dumps(json.loads(said or "{}"), ensure_ascii=False)


def the_loop(machine):
    machine.record(machine.old, "persistence", "postgres", "--rejected", "sqlite", "--rationale", LOCKS)
    machine.record(machine.old, "jobs", "dramatiq", "--rejected", "celery,rq", "--rationale", "it lost jobs")
    advice = machine.json(machine.new, "check", "--topic", "persistence", "--chose", "sqlite")
    assert (advice["verdict"], advice["findings"][0]["reason"]) == ("conflict", LOCKS)
    machine.json(machine.new, "rebuild")
    assert machine.json(machine.new, "search", "postgres")["decisions"]
    machine.json(machine.new, "map", "--out", "map.html")
    assert "postgres" in (machine.new / "map.html").read_text(encoding="utf-8")


def parallel_writers_and_a_purge(machine):
    with ThreadPoolExecutor() as pool:
        written = list(pool.map(lambda n: machine.record(machine.new, f"topic {n}", f"secret{n}"), "abc"))
    machine.json(machine.new, "purge", written[0]["id"], "--yes")
    left = machine.json(machine.new, "list")["decisions"]
    assert sorted(decision["chose"] for decision in left) == [["secretb"], ["secretc"]]


def every_host_is_briefed_and_warned(machine):
    for host, shell in SHELL_TOOLS.items():
        session = {"session_id": host, "cwd": str(machine.new)}
        install = {"tool_name": shell, "tool_input": {"command": "pip install celery"}}
        assert "postgres" in machine.hook("session-start", host, source="startup", **session), host
        assert "it lost jobs" in machine.hook("post-tool", host, **session, **install), host


def a_prompt_reopens_a_decision(machine):
    said = machine.hook(
        "user-prompt-submit", "claude", session_id="r", cwd=str(machine.old), prompt="Switch to celery."
    )
    assert "it lost jobs" in said


def a_team_keeps_its_decisions_in_files(machine):
    team = machine.project("team")
    (team / "docs/adr").mkdir(parents=True)
    (team / "docs/adr/.precedent-shared").write_text("docs/adr\n")  # as in a clone: `init --shared` needs git
    decision = machine.record(team, "http client", "httpx", "--rejected", "aiohttp", "--rationale", LOCKS)
    (file,) = team.glob("docs/adr/*.md")
    file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")  # as git checks it out
    machine.json(team, "amend", "--id", decision["id"], "--title", "One client")
    assert "One client" in file.read_text(encoding="utf-8")
    assert machine.json(team, "check", "--chose", "aiohttp")["findings"][0]["reason"] == LOCKS


def an_edit_with_backslashes_is_guarded(machine):
    edit = {"file_path": str(machine.new / "requirements.txt"), "content": "rq\r\n"}
    said = machine.hook("pre-tool", "claude", session_id="e", cwd=str(machine.new), tool_name="Write", tool_input=edit)
    assert "it lost jobs" in said


def cursors_root_gives_a_brief(machine):
    root = "/" + machine.new.as_posix()[0].lower() + machine.new.as_posix()[1:]
    assert "postgres" in machine.hook("session-start", "cursor", conversation_id="c", workspace_roots=[root])


def agents_are_given_lines_that_powershell_can_read(machine):
    assert "`& 'C:/" in machine.hook("session-start", "codex", session_id="p", cwd=str(machine.new))
    machine.json(machine.home, "install", "--agent", "codex", "--allow", "reads")
    hooks = json.loads((machine.home / ".codex/hooks.json").read_text(encoding="utf-8"))["hooks"]
    assert hooks["SessionStart"][0]["hooks"][0]["command"].startswith("& '")
    assert (machine.home / ".codex/skills/precedent-check/SKILL.md").is_file()
    assert "bin/precedent.ps1'" in machine.hook("session-start", "codex", session_id="q", cwd=str(machine.new))
    machine.json(machine.home, "uninstall")
    assert not any(machine.home.glob(".codex/*/precedent*"))


def a_repository_is_wired(machine):
    machine.json(machine.new, "install", "--agent", "copilot", "--scope", "project")
    assert "C:" not in (machine.new / ".github/hooks/precedent.json").read_text(encoding="utf-8")


STEPS = (
    the_loop,
    parallel_writers_and_a_purge,
    every_host_is_briefed_and_warned,
    a_prompt_reopens_a_decision,
    a_team_keeps_its_decisions_in_files,
    an_edit_with_backslashes_is_guarded,
    cursors_root_gives_a_brief,
    agents_are_given_lines_that_powershell_can_read,
    a_repository_is_wired,
)


def main():
    assert sys.platform == "win32", "run this with scripts/test-wine, or on Windows"
    failures = 0
    with tempfile.TemporaryDirectory(prefix="a user ", ignore_cleanup_errors=True) as home:
        machine = Machine(Path(home))
        for step in STEPS:
            try:
                step(machine)
                print(f"ok      {step.__name__}")
            except (AssertionError, OSError):
                failures += 1
                print(f"FAILED  {step.__name__}\n{traceback.format_exc()}")
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
