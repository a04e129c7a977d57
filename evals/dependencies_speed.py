"""Times the guards in bare Python starts, and `observe` on a large tree against `git ls-files`.

Run `python -m evals.dependencies_speed` from the repository's top. The launcher's idle gate takes no part.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from evals.speed.timing import Case, interleave

ROUNDS = 21
FILES = 50_000
REASON = "it let us down"
CLI = Path(sys.executable).with_name("precedent")
MANIFESTS = {
    "requirements.txt": ("flask\n", "celery\n"),
    "package.json": ('{"dependencies": {"zod": "3"}}', '{"dependencies": {"moment": "2"}}'),
    "pyproject.toml": ('[project]\ndependencies = ["flask"]\n', '[project]\ndependencies = ["celery"]\n'),
    "Gemfile": ('gem "rails"\n', 'gem "redis"\n'),
    "App.csproj": ("<Project/>", '<Project><PackageReference Include="StackExchange.Redis"/></Project>'),
    "compose.yaml": ("services:\n  db:\n    image: postgres\n", "services:\n  db:\n    image: redis\n"),
}


class Project:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {"HOME": str(folder.parent), "PATH": os.environ["PATH"]}
        folder.mkdir()
        self.run("git", "init", "-q")

    def run(self, *words: str | Path) -> None:
        subprocess.run(words, cwd=self.folder, env=self.environment, check=True, capture_output=True)

    def command(self, name: str, *words: str | Path, says: str) -> Case:
        return Case(name, lambda _: (words, ""), self.folder, self.environment, says)

    def hook(self, name: str, tool: str, says: str, **tool_input: str) -> Case:
        def call(number: int) -> tuple[list[object], str]:
            session = f"{name} {number}" if says else "idle"
            payload = {"session_id": session, "cwd": str(self.folder), "tool_name": tool, "tool_input": tool_input}
            return [CLI, "hook", "pre-tool"], json.dumps(payload)

        return Case(name, call, self.folder, self.environment, says)


def guards(app: Project) -> list[Case]:
    rejecting = ("--rejected", "celery,moment,redis", "--rationale", REASON)
    app.run(CLI, "record", "--title", "Our stack", "--topic", "stack", "--chose", "other", *rejecting)
    cases = [
        app.command("python -c pass", sys.executable, "-c", "pass", says=""),
        app.hook("idle, a command", "Bash", "", command="npm test"),
        app.hook("idle, an edit", "Write", "", file_path="main.py", content="x = 1\n"),
        app.hook("warns, an install", "Bash", REASON, command="cd . && uv add celery"),
    ]
    for name, (before, after) in MANIFESTS.items():
        (app.folder / name).write_text(before)
        cases.append(app.hook(f"warns, {name}", "Write", REASON, file_path=name, content=after))
    return cases


def observing(small: Project, large: Project) -> list[Case]:
    for number in range(FILES):
        folder = large.folder / f"package{number // 1000}" / f"part{number // 50}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"module_{number}.py").touch()
    for project in small, large:
        (project.folder / "requirements.txt").write_text("flask\n")
        project.run("git", "add", ".")
    return [
        large.command("git ls-files", "git", "ls-files", says="module"),
        large.command("git ls-files, untracked too", "git", "ls-files", "-co", "--exclude-standard", says="module"),
        small.command("observe, 1 file", CLI, "observe", "--dry-run", says="flask"),
        large.command(f"observe, {FILES:,} files", CLI, "observe", "--dry-run", says="flask"),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        app, small, large = (Project(Path(scratch, name)) for name in ("app", "small", "large"))
        for cases in guards(app), observing(small, large):
            interleave(cases, ROUNDS)
            for case in cases:
                print(f"{case.name:30}{case.median * 1000:6.0f} ms{case.median / cases[0].median:6.1f}x")


if __name__ == "__main__":
    main()
