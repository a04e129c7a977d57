"""Seeded decisions, ADR files and git histories of any size."""

import json
import random
import time
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from evals.speed.machine import Case, Machine
from precedent_cli.core import operations
from precedent_cli.core.model import Draft
from precedent_cli.store.journal import encode

TAGS, TOPICS, OPTIONS, PER_PROJECT = 30, 60, 5, 50
REASON = "it let us down"
# They follow Zipf's law, so the first ones are in nearly every decision.
_WORDS = ["the", "service", "worker", "request", "storage", *(f"word{number}x" for number in range(5000))]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))
_ADR = """\
---
status: accepted
date: 2021-04-09
---
# {title}

## Context and Problem Statement

{prose[0]}

{prose[1]}

## Considered Options

* {chose[0]}
* {rejected[0]}

## Decision Outcome

Chosen option: "{chose[0]}", because {rationale}

### Consequences

* Good, because {prose[2]}
* Bad, because {prose[3]}

## Pros and Cons of the Options

### {rejected[0]}

* Good, because {prose[4]}
* Bad, because {prose[5]}
"""
_SWAPS = {
    "requirements.txt": [("requests", "httpx"), ("black", "ruff"), ("python-jose", "pyjwt")],
    "package.json": [("moment", "dayjs"), ("jest", "vitest"), ("webpack", "vite")],
}
_RULES = "# Rules\n\n" + "- Keep functions short, and do not repeat yourself.\n" * 100 + "- Use uv, not Poetry.\n"


def sentence(dice: random.Random, length: int) -> str:
    return " ".join(dice.choices(_WORDS, cum_weights=_WEIGHTS, k=length)) + "."


def decisions(dice: random.Random, count: int) -> Iterator[Draft]:
    """Each takes one of a topic's options, and rejects another. No two share a topic."""
    for number in dice.sample(range(max(TOPICS, count)), count):
        topic = f"topic{number}x"
        chose, rejected = dice.sample([f"{topic}opt{option}x" for option in range(OPTIONS)], 2)
        draft: Draft = {"title": f"Use {chose} for {topic}", "rationale": sentence(dice, 24)}
        yield draft | {"topics": [topic], "chose": [chose], "rejected": [rejected]}


def write_adrs(project: Path, count: int) -> None:
    """MADR files of about 3 kB, the mean size of real ones."""
    dice = random.Random(project.name)
    (project / "docs/adr").mkdir(parents=True)
    for number, draft in enumerate(decisions(dice, count), 1):
        prose = [sentence(dice, 48) for _ in range(6)]
        (project / f"docs/adr/{number:04}-option.md").write_text(_ADR.format(prose=prose, **draft))


def fill_store(machine: Machine, size: int, is_imported: bool) -> None:
    """Tagged projects of 50 decisions each. The first, in which commands run, has a branch that adds 10,000 lines."""
    dice, lines = random.Random(1), []
    for number in range(max(1, size // PER_PROJECT)):
        project = f"github.com/me/p{number}"
        lines.append(operations.tag(project, dice.sample([f"tag{tag}x" for tag in range(TAGS)], 3)))
        folder = machine.repository(f"p{number}")
        if is_imported:
            write_adrs(folder, PER_PROJECT)
        else:
            for at, draft in enumerate(decisions(dice, PER_PROJECT)):
                lines.append(operations.record(f"d{number}x{at}", project, draft))
    (machine.store / "journal").mkdir(parents=True)
    (machine.store / "journal/seed.jsonl").write_bytes(b"".join(map(encode, operations.stamped(lines, 0))))
    _commit(machine, {"requirements.txt": "flask\n", "app.py": "x = 1\n"})
    machine.git(machine.project, "checkout", "-qb", "work")
    source = "".join(f"total_{line} = sum(row.price * {line} for row in rows)\n" for line in range(100))
    _commit(machine, {f"part{number}.py": source for number in range(100)} | {"jobs.py": "import celery\n"})
    machine.git(machine.home, "init", "-q", "--bare", "remote.git")
    if is_imported:
        machine.once(Case("scan .. --apply"))
    ours = "--topic queue --chose rq --rejected celery --constraint one-host --path app.py"
    machine.once(Case(f"record --id ours --title RQ {ours} --rationale '{REASON}'"))
    machine.once(Case(f"cypher 'MATCH (d:Decision) RETURN count(d) > {size} AS is_full' --json", says="true"))
    time.sleep(1)  # the gate may compare times in whole seconds


def _commit(machine: Machine, files: dict[str, str]) -> None:
    for name, text in files.items():
        (machine.project / name).write_text(text)
    machine.git(machine.project, "add", "-A")
    machine.git(machine.project, "commit", "-qm", "Work")


def write_transcript(file: Path, megabytes: int) -> None:
    """A session of Claude Code, which is mostly the output of tools."""

    def row(content: object) -> str:
        return json.dumps({"type": "user", "message": {"content": content}}) + "\n"

    output = row([{"type": "tool_result", "content": "a line of a build log\n" * 870}]) * 50
    with file.open("w") as transcript:
        for number in range(megabytes):
            transcript.write(output + row(f"We will use httpx for step {number}, since it is async."))


def write_history(machine: Machine, number: int, commits: int) -> None:
    """500 files, a rule file and, in every other repository, 20 ADRs. A tenth of the commits change the manifest."""
    dice, manifest = random.Random(number), list(_SWAPS)[number % 2]
    versions = {f"package-{dice.randbytes(4).hex()}": 0 for _ in range(40)} | {old: 0 for old, _ in _SWAPS[manifest]}
    swaps = {commits * at // 4: swap for at, swap in enumerate(_SWAPS[manifest], 1)}
    sources = [f"src/part{at % 25}/file{at}.{'ts' if number % 2 else 'py'}" for at in range(500)]
    stream = []
    for step in range(commits):
        message = f"Change a few things, step {step}\n\nThe old way was hard to follow."
        files = dict.fromkeys(dice.sample(sources, 3) if step else sources, f"step = {step}\n")
        if step in swaps:
            old, new = swaps[step]
            versions[new] = versions.pop(old)
            message = f"Replace {old} with {new}\n\nIt is faster."
        elif step % 50 == 0:
            versions[f"added{step}x"] = versions.pop(f"added{step - 50}x", 0)
            message = f"Move the export to added{step}x"
        elif step % 10 == 0:
            versions[dice.choice(list(versions))] += 1
        if step % 10 == 0 or step in swaps:
            files[manifest] = _manifest_text(manifest, versions)
        stream.append(f"commit refs/heads/main\ncommitter me <me@example.invalid> {1_400_000_000 + step * 9_000} +0000")
        stream.append(f"data {len(message)}\n{message}")
        stream += [f"M 100644 inline {path}\ndata {len(text)}\n{text}" for path, text in files.items()]
    folder = machine.repository(f"p{number}")
    machine.git(folder, "fast-import", "--quiet", stdin="\n".join([*stream, ""]).encode())
    machine.git(folder, "checkout", "-qf", "main")
    (folder / "CLAUDE.md").write_text(_RULES)
    if number % 2 == 0:
        write_adrs(folder, 20)


def _manifest_text(name: str, versions: dict[str, int]) -> str:
    if name == "package.json":
        return json.dumps({"dependencies": {package: f"^1.{minor}" for package, minor in versions.items()}}, indent=2)
    return "".join(f"{package}>=1.{minor}\n" for package, minor in versions.items())
