import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.capture.importing import tool_records
from precedent_cli.core.errors import UserError

RECORD = """\
---
alternatives:
- name: NATS
  outcome: chosen
  reason: one small
    binary
  reversible: costly
- {name: Kafka, outcome: Rejected, reason: needs a cluster, reversible: no, constraint: one-box}
- {name: RabbitMQ, outcome: not-chosen}
constraints_depended_on: [one-box]
created: '2025-05-06'
id: ADR-0004
scope: {paths: [src/jobs/], tags: [queue, nats]}
status: accepted
supersedes: [adr-0002]
title: Queue jobs on NATS
---

## Context
Jobs pile up.

## Decision
Run NATS beside the app.

## Numbers
900 a second."""


def test_every_field_is_carried_over():
    parsed = tool_records.read_adr_agent("ADR-0004-queue.md", RECORD)
    draft = parsed.record.draft

    assert (parsed.record.id, parsed.record.supersedes, parsed.warnings) == ("ADR-0004", ["adr-0002"], [])
    assert (draft["chose"], draft["rejected"], draft["considered"]) == (["NATS"], ["Kafka"], ["RabbitMQ"])
    assert (draft["statement"], draft["rationale"]) == ("Run NATS beside the app.", "one small binary")
    assert (draft["topics"], draft["paths"], draft["constraints"]) == (["queue"], ["src/jobs/"], ["one-box"])
    assert (draft["created"], draft["reversible"]) == ("2025-05-06", "costly")
    kafka = {"name": "Kafka", "reason": "needs a cluster", "constraint": "one-box", "reversible": "no"}
    assert draft["alternatives"][0] == kafka
    assert "900 a second." in draft["body"]


def test_an_observed_entry_takes_its_choice_from_its_title():
    text = "---\nid: ADR-0001\nobserved_via: seed\nscope: {tags: [httpx]}\nstatus: observed\ntitle: Uses httpx\n---"
    draft = tool_records.read_adr_agent("ADR-0001-.md", text).record.draft

    assert (draft["status"], draft["chose"], draft["topics"], draft["rationale"]) == ("observed", ["httpx"], [], None)


def test_an_unknown_outcome_rejects_nothing():
    parsed = tool_records.read_adr_agent("a.md", RECORD.replace("Rejected", "maybe"))

    assert (parsed.record.draft["rejected"], len(parsed.warnings)) == ([], 1)


@pytest.mark.parametrize(
    ("fields", "body", "title", "supersedes"),
    [
        ("title: Stated\nsupersedes: [0007, 0008]", "# Heading", "Stated", ["0007", "0008"]),
        ("supersedes: 0007", "# Heading", "Heading", ["0007"]),
        ("supersedes: none", "# Context\nWords.", "Keep tabs", []),
    ],
)
def test_a_passive_record_keeps_its_id_as_text_and_finds_a_title(fields, body, title, supersedes):
    record = tool_records.read(".adr/0010-keep-tabs.md", f"---\nid: 0010\n{fields}\n---\n{body}\n").record

    assert (record.id, record.draft["title"], record.supersedes) == ("0010", title, supersedes)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(st.integers(0, len(RECORD)), st.integers(0, 12), st.text("[]{}:-#' \n\0a~", max_size=3))))
def test_a_damaged_file_is_read_or_refused(edits):
    text = RECORD
    for at, length, put in edits[:3]:
        text = text[:at] + put + text[at + length :]
    try:
        assert tool_records.read_adr_agent("a.md", text).record.draft["title"]
    except UserError as error:
        assert "front matter" in error.cause
