"""Times `sync` beside `git fetch`, and the import of another tool's journal. Run `python -m evals.sync_speed`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from evals.speed import stores
from evals.speed.timing import Case, interleave
from precedent_cli.core import operations
from precedent_cli.store.journal import encode

CLI = (sys.executable, "-m", "precedent_cli")
SIZE, BATCH, ROUNDS = 10_000, 100, 15


def case(name: str, home: Path, *words: object, says: str = "") -> Case:
    home.mkdir(exist_ok=True)
    return Case(name, lambda _: (words, ""), home, {"HOME": str(home), "PATH": os.environ["PATH"]}, says)


def store_of(home: Path) -> Path:
    return home / ".local" / "share" / "precedent"


def time_sync(scratch: Path) -> list[Case]:
    remote, here, there, clone = (scratch / name for name in ("remote.git", "here", "there", "clone"))
    subprocess.run(["git", "init", "-q", "--bare", remote], check=True)
    stores.write_journal(store_of(there), SIZE)
    send = case("sync, sending 100 operations", there, *CLI, "sync", "--remote", remote, says="sent")
    send.run(0)
    first = case("first sync of a new machine", here, *CLI, "sync", "--remote", remote, says="Received")
    first.run(0)
    subprocess.run(["git", "clone", "-q", "--branch", "precedent", remote, clone], check=True)
    idle = [
        case("python -c pass", here, sys.executable, "-c", "pass"),
        case("start-up (sync --help)", here, *CLI, "sync", "--help", says="usage"),
        case("git fetch, nothing new", clone, "git", "fetch"),
        case("sync, nothing new", here, *CLI, "sync", says="Up to date"),
    ]
    interleave(idle, ROUNDS)

    receive = case("sync, taking in 100 older operations", here, *CLI, "sync", says=f"Received {BATCH} ")
    graph = next(here.rglob("graph-*.db"))
    os.link(graph, scratch / "the-same-graph")
    send.seconds.clear()
    for number in range(3):
        (store_of(there) / "journal" / f"old{number}.jsonl").write_bytes(_old_operations(number))
        send.run(number)
        receive.run(number)
    if not graph.samefile(scratch / "the-same-graph"):
        sys.exit("the graph was rebuilt")
    return [*idle, send, receive, first]


def _old_operations(number: int) -> bytes:
    """Each sorts before everything in the store."""
    records = [line for line in stores.decisions(BATCH, stores.PER_PROJECT) if line["op"] == "record"]
    older = [line | {"target": f"old{number}-{at}", "clock": at} for at, line in enumerate(records)]
    return b"".join(map(encode, operations.stamped(older, 0)))


def time_import(scratch: Path, size: int) -> Case:
    journal = scratch / f"journal{size}.jsonl"
    with journal.open("w") as file:
        for line in stores.decisions(size, stores.PER_PROJECT):
            kind = {"id": line["target"]} if line["op"] == "record" else {"op": "project_tags"}
            print(json.dumps(line | kind | {"portable": line["project"]}), file=file)
    importing = case(f"import, {size:,} decisions", scratch / str(size), *CLI, "import", journal, says="Imported")
    importing.weigh(0)
    return importing


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        for each in time_sync(scratch):
            print(f"{each.name}: {each.median * 1000:,.0f} ms", flush=True)
        for size in [int(word) for word in sys.argv[1:]] or [SIZE]:
            each = time_import(scratch, size)
            print(f"{each.name}: {each.median:.1f} s, {each.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
