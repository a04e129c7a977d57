"""Many decisions in one file, in each layout that teams use."""

import pytest

from precedent_cli.adr.formats.recognition import NotARecord
from precedent_cli.adr.formats.record import read_all

ENTRIES = [(1, "Poll hourly", "Superseded"), (2, "Push events", "Accepted"), (3, "Cache pages", "Rejected")]
SECTIONS = "{h} Context\n\nLoad grew.\n\n{h} Decision\n\nWe do so.\n\n"
TABLE = "| No | Date | Decision | Why | Status |\n|---|---|---|---|---|\n"


def log(entry, top="# Decisions\n\n"):
    return top + "".join(entry.format(n=n, title=title, status=status) for n, title, status in ENTRIES)


def drafts(text, name="DECISIONS.md"):
    return [parsed.record.draft for parsed in read_all(name, text)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("DECISIONS.md", log("## ADR-00{n}: {title}\n\n**Status:** {status}\n\n" + SECTIONS.format(h="###"))),
        ("architecture.md", log("## ADR {n} - {title}\n\nStatus: {status}\n\n" + SECTIONS.format(h="###"), "# App\n")),
        ("notes.md", log("## {title}\n\n### Status\n\n{status}\n\n" + SECTIONS.format(h="###"), "# Notes\n\n")),
        ("adr/README.md", log("## {n}. {title}\n\n## Status\n\n{status}\n\n" + SECTIONS.format(h="##"))),
        ("adr.md", log("# ADR-{n} {title}\n\n## Status\n\n{status}\n\n" + SECTIONS.format(h="##") + "---\n\n", "")),
        ("decision-log.md", log("### [2024-03-0{n}] {title}\n- **Decision:** We do so.\n- **Status:** {status}\n")),
        ("decisions.md", log("## 2024-03-0{n}\n\n### Decision: {title}\n**Why:** load\n**Status:** {status}\n\n")),
        ("decisions.md", log("## Decision {n}: {title}\n\nStatus: {status}\nDecision: We do so.\n\n")),
        ("decisions.md", log("## Area {n}\n\n### D{n} · {title} ({status})\n\nWe do so.\n\n")),
        ("decisions.md", log("## {status}\n\n### DEC-{n} {title}\n\nWe do so.\n\n")),
        ("decisioni.md", log("## D-00{n} {title}\n**Stato:** {status} · **Data:** 2024-03-02\n\nCosì.\n\n")),
        ("decisions.md", log("| {n} | 2024-03-02 | {title} | load | {status} |\n", "# Log\n\n" + TABLE)),
        ("decisions.md", log("- 2024-03-0{n}: {title}\n  - Status: {status}\n  - Reason: load\n")),
        ("decisions.md", log("ADR-{n}: {title}\n---\n\nStatus: {status}\n\n", "Decisions\n===\n\n")),
        ("decisions.rst", log("ADR-{n}: {title}\n------------\n\n:Status: {status}\n\n", "Log\n===\n\n")),
        ("decisions.adoc", log("== ADR-{n}: {title}\n\nStatus:: {status}\n\n", "= Log\n\n")),
    ],
)
def test_each_layout_gives_the_same_entries(name, text):
    found = [(draft["title"], draft["status"]) for draft in drafts(text, name)]

    assert found == [(title, status.lower()) for _, title, status in ENTRIES]


def test_an_entry_has_its_own_date_words_and_options():
    text = (
        "# Decisions\n\n## Format\n\n```\n## ADR-9: Title\n```\n\n## 2024-03-02 — Use Postgres\n\n"
        "- **Decision:** Orders live in Postgres.\n- **Why:** We need joins.\n"
        "- **Alternatives:** MongoDB (no joins), SQLite\n\n## ADR-XXX: [Title]\n\n**Decision:** what\n"
    )

    (draft,) = drafts(text)

    assert (draft["title"], draft["created"]) == ("Use Postgres", "2024-03-02")
    assert (draft["statement"], draft["rationale"]) == ("Orders live in Postgres.", "We need joins.")
    assert draft["rejected"] == ["MongoDB", "SQLite"]
    assert "Format" not in draft["body"]


@pytest.mark.parametrize(
    "text",
    [
        "# Decisions\n\n" + TABLE + "| [1](adr/0001-poll.md) | 2024-03-02 | Poll hourly | load | accepted |\n",
        "# Decisions\n\n- ADR-1: [Poll hourly](adr/0001-poll.md)\n- ADR-2: [Push](adr/0002-push.md)\n",
        "# Decisions\n\n## ADR-1: Poll\n\nSee [the record](adr/0001-poll.md).\n",
        "# How we make decisions\n\n## 1. Write it down\n\nIn a file.\n\n## 2. Ask\n\nIn the channel.\n",
    ],
)
def test_an_index_or_a_guide_is_no_log(text):
    with pytest.raises(NotARecord):
        read_all("docs/decisions.md", text)


def test_a_record_with_several_parts_stays_one():
    text = "# Queue\n\n## Context\n\nLoad.\n\n## Decision 1: Redis\n\nFor jobs.\n\n## Decision 2: Cron\n\nFor reports."

    assert [draft["title"] for draft in drafts(text, "0007-record-decisions.md")] == ["Queue"]


def test_a_table_may_hold_the_question_and_the_answer_in_columns_of_their_own():
    header = "# Log\n\n| Area | Decision | Rejected | Why |\n|---|---|---|---|\n"

    queue, _ = drafts(header + "| Queue | NATS | Kafka | one binary |\n| Cache | Valkey | Redis | its licence |\n")

    assert (queue["title"], queue["rationale"], queue["rejected"]) == ("Queue: NATS", "one binary", ["Kafka"])
