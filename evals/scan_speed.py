"""Times `scan --apply` on 50 made-up repositories, one with 20,000 commits, or on a folder of real ones.

Run from the repository's root: python -m evals.scan_speed [DIR]
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from evals.import_speed import write_records
from evals.speed.timing import Case
from tests.world import World

MOST_SECONDS = 30
MOST_MEGABYTES = 300
COMMITS = [20_000, *[3_000] * 9, *[500] * 40]
FILES_IN_EACH = 500
SWAPS = {
    "pyproject.toml": [("requests", "httpx"), ("black", "ruff"), ("python-jose", "pyjwt")],
    "package.json": [("moment", "dayjs"), ("jest", "vitest"), ("webpack", "vite")],
}
RULES = "# Rules\n\n" + "- Keep functions short, and do not repeat yourself.\n" * 100 + "- Use uv, not Poetry.\n"


def manifest(name: str, versions: dict[str, int]) -> str:
    if name == "package.json":
        return json.dumps({"dependencies": {package: f"^1.{number}" for package, number in versions.items()}}, indent=2)
    rows = "".join(f'  "{package}>=1.{number}",\n' for package, number in versions.items())
    return f'[project]\nname = "app"\ndependencies = [\n{rows}]\n'


def history(count: int, name: str, chance: random.Random) -> bytes:
    """Input for `git fast-import`. A tenth of the commits change the manifest, and a fifth of those its names."""
    versions = {f"package-{chance.randbytes(4).hex()}": 0 for _ in range(40)} | {old: 0 for old, _ in SWAPS[name]}
    swaps = {count * number // 4: swap for number, swap in enumerate(SWAPS[name], 1)}
    suffix = "py" if name == "pyproject.toml" else "ts"
    sources = [f"src/part{number % 25}/file{number}.{suffix}" for number in range(FILES_IN_EACH)]
    stream = []
    for number in range(count):
        message = f"Change a few things, step {number}\n\nThe old way was hard to follow."
        files = dict.fromkeys(chance.sample(sources, 3) if number else sources, f"step = {number}\n")
        if number in swaps:
            old, new = swaps[number]
            versions[new] = versions.pop(old)
            message = f"Replace {old} with {new}\n\nIt is faster."
        elif number % 50 == 0:
            added = "".join(chance.choices("bcdfghklmnprst", k=9))
            versions[added] = versions.pop(chance.choice([each for each in versions if len(each) > 12] or [added]), 0)
            message = f"Move the export to {added}"
        elif number % 10 == 0:
            versions[chance.choice(list(versions))] += 1
        if number % 10 == 0 or number in swaps:
            files[name] = manifest(name, versions)
        stream.append(f"commit refs/heads/main\ncommitter A <a@example.invalid> {1_400_000_000 + number * 9_000} +0000")
        stream.append(f"data {len(message)}\n{message}")
        stream += [f"M 100644 inline {path}\ndata {len(text)}\n{text}" for path, text in files.items()]
    return "\n".join([*stream, ""]).encode()


def make_repositories(world: World) -> Path:
    for number, count in enumerate(COMMITS):
        folder = world.project(f"code/app-{number}")
        commits = history(count, list(SWAPS)[number % 2], random.Random(number))
        subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, env=world.env, input=commits, check=True)
        world.git(folder, "checkout", "-qf", "main")
        (folder / "CLAUDE.md").write_text(RULES)
        if number % 2 == 0:
            write_records(folder / "docs/adr", 20)
    return world.home / "code"


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(world: World, code: Path) -> bool:
    """Whether both runs kept within the limits.

    The memory is an upper bound: that of the largest process, git included, for the scan and each of its workers.
    """
    processes = 1 + (os.cpu_count() or 1)
    is_within_limits = True
    for name in ("first scan", "second scan"):
        case = Case(name, lambda _: ([*world.cli, "scan", code, "--apply"], ""), world.home, world.env)
        before = processor_seconds()
        case.weigh(0)
        busy = processor_seconds() - before
        megabytes = case.megabytes * processes
        stored = len(world.json(world.home, "list", "--all", "--everywhere")["decisions"])
        print(f"{name:<12} {case.median:5.1f} s  {busy:5.1f} s of CPU  {megabytes:4.0f} MB  {stored} in the store")
        is_within_limits &= bool(stored) and case.median < MOST_SECONDS and megabytes < MOST_MEGABYTES
    return is_within_limits


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root:
        scratch = World(root)
        folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else make_repositories(scratch)
        sys.exit(0 if measure(scratch, folder) else 1)
