"""Times the tool hooks and `audit --base` at 10,000 decisions, in bare Python starts, through the launcher.

Run `python -m evals.guards_speed` from the repository's top. The hooks run under `sh`, and the gate also under bash.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from evals.speed import stores
from evals.speed.timing import Case, interleave
from precedent_cli.system import installation

REASON = "it let us down"
MANIFESTS = {
    "requirements.txt": ("flask\n", "celery\n"),
    "package.json": ('{"dependencies": {"zod": "3"}}', '{"dependencies": {"moment": "2"}}'),
    "pyproject.toml": ('[project]\ndependencies = ["flask"]\n', '[project]\ndependencies = ["celery"]\n'),
    "Gemfile": ('gem "rails"\n', 'gem "redis"\n'),
    "App.csproj": ("<Project/>", '<Project><PackageReference Include="StackExchange.Redis"/></Project>'),
    "compose.yaml": ("services:\n  db:\n    image: postgres\n", "services:\n  db:\n    image: redis\n"),
}
FUNCTION = (
    'def total_{0}(rows):\n    """Adds up the "price" column."""\n    return sum(row.price * {0} for row in rows)\n\n'
)


def source(lines: int) -> str:
    return "import os\nfrom pathlib import Path\n" + "".join(map(FUNCTION.format, range(lines // 4)))


class Project:
    """The first project of a made-up store, with a few real decisions and a branch that adds 10,000 lines."""

    def __init__(self, home: Path, decisions: int) -> None:
        self.folder = home / "p0"
        self.folder.mkdir()
        self.environment = {"HOME": str(home), "PATH": os.environ["PATH"], "PRECEDENT_PYTHON": sys.executable}
        self.environment["LANG"] = "C.UTF-8"
        (home / ".gitconfig").write_text("[user]\nname = test\nemail = test@example.invalid\n")
        self.run("git", "init", "-q", "--initial-branch", "main")
        self.run("git", "remote", "add", "origin", f"https://{stores.REMOTE.format(0)}")
        stores.write_journal(home / ".local" / "share" / "precedent", decisions)
        rejecting = ("--rejected", "celery,moment,redis,black", "--forbid", "verify=False", "--rationale", REASON)
        self.run(installation.launcher(), "record", "--title", "Ours", "--topic", "stack", "--chose", "x", *rejecting)
        choosing = ("--topic", "orm", "--chose", "sqlalchemy", "--rationale", REASON)
        self.run(installation.launcher(), "record", "--title", "SQLAlchemy", *choosing)
        self.commit({name: before for name, (before, _) in MANIFESTS.items()} | {"main.py": "x = 1\n"})
        self.run("git", "checkout", "-qb", "work")
        self.commit({f"part{n // 10}/file{n}.py": source(100) for n in range(100)} | {"jobs.py": "import celery\n"})
        time.sleep(1.05)  # some shells compare times in whole seconds

    def run(self, *words: str, stdin: str = "") -> None:
        subprocess.run(words, cwd=self.folder, env=self.environment, input=stdin.encode(), capture_output=True)

    def commit(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        self.run("git", "add", "-A")
        self.run("git", "commit", "-qm", "Work")

    def command(self, name: str, *words: str, says: str = "") -> Case:
        return Case(name, lambda _: (words, ""), self.folder, self.environment, says)

    def hook(self, name: str, says: str, shell: str = "sh", *, is_first: bool = False, **tool_input: str) -> Case:
        """A warning is given once a session, so each gets a new one, as does the first call of a session."""
        words = (shell, installation.launcher(), "hook")
        tool = "Bash"
        if "file_path" in tool_input:
            tool = "Write" if "content" in tool_input else "Edit"
            tool_input["file_path"] = str(self.folder / tool_input["file_path"])

        def call(number: int) -> tuple[Sequence[object], str]:
            session = {"session_id": f"s{id(call)}-{number if says or is_first else 0}", "cwd": str(self.folder)}
            if says or is_first or not number:
                self.run(*words, "session-start", stdin=json.dumps(session))
            return [*words, "pre-tool"], json.dumps({**session, "tool_name": tool, "tool_input": tool_input})

        return Case(name, call, self.folder, self.environment, says)


def cases(app: Project) -> list[Case]:
    large = source(5300)
    found = [
        app.command("python -c pass", sys.executable, "-c", "pass"),
        app.hook("idle, ls", "", is_first=True, command="ls -la"),
        app.hook("idle, a command", "", command="uv run pytest -q"),
        app.hook("idle, an edit", "", file_path="main.py", old_string="x = 1", new_string="import os\nx = 2"),
        app.hook(f"idle, a {len(large) // 1000} KB write", "", file_path="new.py", content=large),
        app.hook("the same under bash", "", "bash", file_path="new.py", content=large),
        app.hook("a session's first command", "", is_first=True, command="uv run pytest -q"),
        app.hook("a 3 MB write", "", file_path="new.py", content=large * 20),
        app.hook("warns, an install", REASON, command="uv add moment redis"),
        app.hook("warns, a rival", REASON, command="uv add peewee"),
        app.hook("warns, a tool", REASON, command="black ."),
        app.hook("warns, an import", REASON, file_path="new.py", content="import redis\n" + source(100)),
        app.hook("warns, forbidden text", REASON, file_path="main.py", old_string="1", new_string="f(verify=False)"),
    ]
    for name, (_, after) in MANIFESTS.items():
        found.append(app.hook(f"warns, {name}", REASON, file_path=name, content=after))
    audit = f"'{installation.launcher()}' audit --base main; true"  # it exits with 1
    return [*found, app.command("audit --base, 10,000 lines", "sh", "-c", audit, says="jobs.py:1")]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evals.guards_speed", description=__doc__)
    parser.add_argument("--decisions", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=21)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        timed = cases(Project(Path(scratch).resolve(), args.decisions))
        interleave(timed, args.rounds)
        for case in timed:
            print(f"{case.name:30}{case.median * 1000:6.0f} ms{case.median / timed[0].median:6.1f}x")


if __name__ == "__main__":
    main()
