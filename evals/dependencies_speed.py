"""Times `observe` on a large tree against `git ls-files`.

Run `python -m evals.dependencies_speed` from the repository's top.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from evals.speed.timing import Case, interleave

ROUNDS = 21
FILES = 50_000
CLI = Path(sys.executable).with_name("precedent")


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
        cases = observing(Project(Path(scratch, "small")), Project(Path(scratch, "large")))
        interleave(cases, ROUNDS)
        for case in cases:
            print(f"{case.name:30}{case.median * 1000:6.0f} ms{case.median / cases[0].median:6.1f}x")


if __name__ == "__main__":
    main()
