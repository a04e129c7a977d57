"""Times `import`, in bare Python starts.

Run from the repository's root: python -m evals.import_speed [COUNT ...]
"""

import random
import sys
import tempfile
from pathlib import Path

from evals.speed.timing import Case, interleave
from tests.world import World

ROUNDS = 3
WORDS = [f"{start}{end}" for start in ("cach", "rout", "stor", "queu", "shard", "index") for end in ("ing", "ed", "er")]
RECORD = """\
---
status: accepted
date: 2021-04-09
---
# {number}. Use option {number}a

## Context and Problem Statement

{prose[0]}

{prose[1]}

## Considered Options

* tool{number}a
* [tool{number}b](https://example.invalid)
* `tool{number}c`

## Decision Outcome

Chosen option: "tool{number}a", because {prose[2]}

### Consequences

* Good, because {prose[3]}
* Bad, because {prose[4]}

## Pros and Cons of the Options

### tool{number}b

* Good, because {prose[5]}
* Bad, because {prose[6]}

### tool{number}c

* Bad, because {prose[7]}
"""


def write_records(folder: Path, count: int) -> None:
    """MADR files of about 3 kB, the mean size of real ones."""
    chance = random.Random(count)
    folder.mkdir(parents=True)
    for number in range(1, count + 1):
        prose = [" ".join(chance.choices(WORDS, k=40)) + "." for _ in range(8)]
        (folder / f"{number:04}-option.md").write_text(RECORD.format(number=number, prose=prose))


def measure(world: World, count: int) -> None:
    plain = world.project("plain")
    write_records(plain / "docs/adr", count)

    def import_all(turn: int) -> tuple[list[object], str]:
        return [*world.cli, "--home", world.root / f"store-{turn}", "import", "."], ""

    bare = Case("bare start", lambda _: ([sys.executable, "-c", "pass"], ""), plain, world.env)
    case = Case("import", import_all, plain, world.env, says=f"{count} new")
    interleave([bare, case], ROUNDS)
    starts = case.median / bare.median
    print(f"{count:>6,} ADRs  {case.median:6.2f} s {starts:7.1f} starts {case.megabytes:5.0f} MB")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ["50", "1000", "2000"]):
        with tempfile.TemporaryDirectory() as root:
            measure(World(root), size)
