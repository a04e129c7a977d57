"""Measures the peak memory of importing a large store, in each format that `import` reads. It needs Linux or macOS.

Run from the repository's root: python -m evals.memory [COUNT]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from evals.speed import stores
from tests.world import World


def write_original_journal(file: Path, count: int) -> None:
    """The same made-up decisions, as the original precedent keeps them."""
    with file.open("w", encoding="utf-8") as journal:
        for operation in stores.decisions(count, stores.PER_PROJECT):
            if operation["op"] == "record":
                words = {name: operation[name] for name in ("title", "rationale", "topics", "chose", "rejected")}
                place = {"id": operation["target"], "portable": operation["project"], "ts": "2026-01-01T00:00:00Z"}
                print(json.dumps({"op": "record", **place, **words}), file=journal)


def measure(name: str, world: World, *words: object) -> None:
    command = [*world.cli, *map(str, words)]
    process = subprocess.Popen(command, cwd=world.home, env=world.env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{name} failed"
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{name}: {megabytes:.0f} MB, {usage.ru_utime + usage.ru_stime:.0f} s of CPU", flush=True)


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A child starts with its parent's peak, so the large files are written by another process.
        subprocess.run([sys.executable, "-m", "evals.memory", "--write", scratch, str(count)], check=True)
        ours = World(folder / "ours")
        measure("import of our journal", ours, "import", folder / "source", "--json")
        measure("import of the original's journal", World(folder / "theirs"), "import", folder / "journal.jsonl")
        measure("export", ours, "export", "--out", folder / "export.json")
        measure("import of an export", World(folder / "restored"), "import", folder / "export.json")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        stores.write_journal(Path(sys.argv[2], "source"), int(sys.argv[3]))
        write_original_journal(Path(sys.argv[2], "journal.jsonl"), int(sys.argv[3]))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
