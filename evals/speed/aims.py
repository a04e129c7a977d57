"""Cases that need a machine of their own. Each yields its name, its cost and its aim, if it has one."""

import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from evals.speed import made_up
from evals.speed.cases import AT_WORK, START, WRITE, hook, writing
from evals.speed.machine import Case, Cost, Machine, median_cost

Rows = Iterator[tuple[str, Cost, str]]
ADRS = 1000
COMMITS = [20_000, *[3_000] * 9, *[500] * 40]


def importing(machine: Machine) -> Rows:
    made_up.write_adrs(machine.repository("p0"), ADRS)
    yield "import of 1,000 ADRs", machine.time(Case("import . --home ../{n}", says=f"{ADRS} new")), "150 starts"


def shared(machine: Machine) -> Rows:
    made_up.write_adrs(machine.repository("p0"), ADRS)
    folder = machine.project / "docs/adr"
    machine.once(WRITE)
    (folder / ".precedent-shared").write_text("docs/adr\n")

    def after_a_change() -> Cost:
        with (folder / "0001-option.md").open("a") as file:
            file.write("\nOne more remark.\n")
        return machine.once(START)

    yield "1,000 shared ADRs: the first session-start", machine.once(START), ""
    machine.once(Case("list", says="topic999x"))  # a hook reads only as many new files as it has time for
    yield "1,000 shared ADRs: session-start", machine.time(START), ""
    yield "1,000 shared ADRs: session-start after one changes", median_cost(after_a_change, 3), "6 starts"
    yield "1,000 shared ADRs: check", machine.time(Case("check --chose topic7xopt1x", says="topic7x")), ""


def cards(machine: Machine) -> Rows:
    made_up.write_adrs(machine.repository("p0"), ADRS)
    machine.once(Case("import ."))
    answer = []
    for number, file in enumerate(sorted(machine.project.glob("docs/adr/*")), 1):
        evidence = next(line for line in file.read_text().splitlines() if line.startswith("Chosen option"))
        card = {"id": f"ADR-{number:04}", "statement": f"Keep rule {number}.", "evidence": evidence}
        card["cues"] = [f"cue{number}x{cue}x" for cue in range(6)] + [f"word{number}x phrase{number}x"]
        answer.append(card | {"signs": [f"sign{number}x{sign}x(" for sign in range(3)]})
    yield "1,000 cards: analyze --answer", machine.once(Case("analyze --answer", json.dumps({"cards": answer}))), ""
    cases = {
        "the first session-start": replace(START, repeats=False),
        "a prompt after a write": hook("user-prompt-submit", "Keep rule", (WRITE,), prompt="Add cue9x1x here"),
        "session-start after a write": hook("session-start", "decided here", (WRITE,), source="startup"),
        "a prompt with a cue": hook("user-prompt-submit", "Keep rule", prompt="Add cue7x1x and word7x phrase7x here"),
        "an edit with a sign": hook("pre-tool", "Keep rule", **writing("new.py", "sign900x1x(1)\n")),
        "an idle edit": hook("pre-tool", "", AT_WORK, **writing("new.py", "total = 1\n" * 200)),
    }
    for name, case in cases.items():
        yield f"1,000 cards: {name}", machine.time(case), ""


def scan(machine: Machine, folder: Path | None = None) -> Rows:
    """The memory is an upper bound: that of the largest process, git included, for the scan and each of its workers."""
    if folder:
        machine.project = folder.resolve()
    else:
        for number, commits in enumerate(COMMITS):
            made_up.write_history(machine, number, commits)
        machine.project = machine.home / "code"
    for turn in ("first", "second"):
        cost = machine.once(Case("scan . --apply"))
        name = f"the {turn} scan of {folder or '50 repositories, one with 20,000 commits'}"
        yield name, Cost(cost.seconds, cost.megabytes * (1 + (os.cpu_count() or 1))), "30 s, 300 MB"


def sweep(machine: Machine) -> Rows:
    made_up.write_transcript(machine.repository("p0") / "talk.jsonl", 200)
    case = Case("sweep --transcript talk.jsonl", before=(Case("sweep --enable"),))
    yield "sweep of a 200 MB transcript, without the client", machine.once(case), "100 MB"


AIMS = {"import": importing, "shared": shared, "cards": cards, "scan": scan, "sweep": sweep}
