"""Made-up stores of any size, for precedent and for adr-agent."""

import random
from collections.abc import Iterator
from pathlib import Path

from precedent_cli.core import operations
from precedent_cli.core.model import Operation
from precedent_cli.store.journal import encode

TAGS, TOPICS, OPTIONS, PER_PROJECT = 30, 60, 5, 20
REMOTE = "example.invalid/me/p{}"

_ADR = """\
---
alternatives:
- name: {chose[0]}
  outcome: chosen
  reason: {rationale}
  reversible: cheap
- name: {rejected[0]}
  outcome: rejected
  reason: {rationale}
  reversible: costly
confidence: medium
created: '2026-01-01'
id: ADR-{number:04d}
scope:
  paths: []
  tags:
  - {topics[0]}
status: accepted
title: {title}
---

## Context
{rationale}

## Decision
Use {chose[0]}.
"""


def decisions(size: int, per_project: int) -> Iterator[Operation]:
    """Each project has 3 of 30 tags. Each decision takes one of 5 options on one of 60 topics, and rejects another."""
    dice = random.Random(1)
    for number in range(size):
        project = REMOTE.format(number // per_project)
        if number % per_project == 0:
            yield operations.tag(project, dice.sample([f"tag{n}x" for n in range(TAGS)], 3))
        topic = f"topic{dice.randrange(TOPICS)}x"
        chose, rejected = dice.sample([f"{topic}opt{n}x" for n in range(OPTIONS)], 2)
        if number == 0:
            topic, rejected = "queue", "celery"  # for the hook that warns
        draft = {"title": f"{chose} for {topic}", "topics": [topic], "chose": [chose], "rejected": [rejected]}
        reason = f"reason {number} " * 12
        yield operations.record(f"d{number}", project, {"rationale": reason.strip(), "scope": "tooling"}) | draft


def write_journal(store: Path, size: int, per_project: int = PER_PROJECT) -> None:
    (store / "journal").mkdir(parents=True)
    lines = operations.stamped(list(decisions(size, per_project)), 0)
    (store / "journal" / "seed.jsonl").write_bytes(b"".join(map(encode, lines)))


def write_adr_agent_store(project: Path, size: int) -> None:
    """The same decisions. adr-agent knows one project only, so all are in it."""
    folder = project / ".adr-agent" / "decisions"
    folder.mkdir(parents=True)
    records = (line for line in decisions(size, size) if line["op"] == "record")
    for number, record in enumerate(records, 1):
        (folder / f"ADR-{number:04d}-decision.md").write_text(_ADR.format(number=number, **record), "utf-8")
    (project / "pyproject.toml").write_text('[project]\nname = "p0"\nversion = "1"\ndependencies = []\n', "utf-8")
