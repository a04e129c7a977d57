"""Title, status, date and links, in each place and spelling that records give them."""

import pytest

from precedent_cli.adr.formats.record import read

BODY = "\n\n## Context\n\nJobs get lost.\n\n## Decision\n\nWe will queue them.\n"


def parsed(head, name="0007-queue.md", **how):
    return read(name, head + BODY, **how)


@pytest.mark.parametrize(
    "heading",
    [
        "# 7. Queue the jobs",
        "# 0007 Queue the jobs",
        "# 007 - Queue the `jobs`",
        "# 7 Queue the jobs",
        "# ADR 7: Queue the jobs",
        "# ADR007: Queue the jobs",
        "# ADR-0007 — Queue the jobs",
        "# [ADR-7] Queue the jobs",
        "# ADR #7 Queue the jobs",
        "# ADR: Queue the jobs",
        "# AD: Queue the jobs",
        "# Shop - SHOP-ADR-Core-0007 - Queue the jobs",
        "# RFC-7: Queue the jobs",
        "# Architecture Decision Record: Queue the jobs",
        "# Decision 7: **Queue the jobs**",
        "# 2021-04-09 Queue the jobs",
        "## Queue the jobs {#top}",
        "Queue the jobs\n==============",
        "# ADR-007\n\n## Title\n\nQueue the jobs",
        "# Architecture Decision Record\n\n## ADR-007: Queue the jobs",
        "# ADR 7\n\n**Title:** Queue the jobs",
        "---\ntitle: 'ADR007: Queue the jobs'\n---",
        "---\ntitle: ADR-007\n---\n# Queue the jobs",
        "ADR-007: Queue the jobs\n\nStatus: accepted",
        "Draft notes, do not circulate\n\n# Queue the jobs",
    ],
)
def test_a_title_loses_its_number(heading):
    assert parsed(heading).record.draft["title"] == "Queue the jobs"


@pytest.mark.parametrize(
    "title",
    [
        "2FA for admins",
        "12-factor config",
        "3 regions, not 2",
        ".NET for services",
        "Decision tables for pricing",
        "ADR reviews are weekly",
        "Return List<String>",
        "Use snake_case_names",
        "Context propagation over gRPC",
        "Status codes",
        "Data",
        "OPEN API first",
    ],
)
def test_a_title_keeps_its_own_words(title):
    assert parsed(f"# {title}").record.draft["title"] == title


def test_the_file_name_stands_in_for_a_missing_title():
    assert parsed("", "0007-queue-the-jobs.md").record.draft["title"] == "Queue the jobs"


@pytest.mark.parametrize(
    "head",
    [
        "---\nStatus: Rejected\ndate: 2021-04-09T10:00:00Z\n---\n# Q",
        "---\nstatus: rejected: too slow\ndate: 2021-04-09\n---\n# Q",
        "# Q\n\nDate: 2021-04-09\n\n## STATUS\n\nRejected",
        "# Q\n\n* Status: rejected <!-- optional -->\n* Date: 9 April 2021",
        "# Q\n\n**Status:** ❌ Rejected  \n**Date:** April 9th, 2021",
        "# Q\n\n**Status**: `rejected` | **Date**: 2021/04/09",
        "# Q\n\n> __Status__: Rejected\n> __Created__: 09.04.2021",
        "# Q\n\n**Status: Rejected** (2021-04-09)",
        "# Q\n\n**Status**\nRejected\n\n**Date**\n\n09-Apr-2021",
        "# Q\nStatus: Rejected\nDate: 20210409\n---",
        "Q\n==\nStatus\n------\nRejected\n \nDate \n----\n2021-04-09",
        "# Q\n\n| | |\n|-|-|\n| **Status** | Rejected |\n| Date: | 2021-04-09",
        "# Q\n\n| Status | Date | Author |\n|-|-|-|\n| Rejected | 2021-04-09 | Kim |",
        "# Q\n\nDate | Status\n--- | ---\n2021-04-09 | Rejected",
        "# Q\n\n## Status: Rejected\n\n## Date: 2021-04-09",
        "# Q\n\n## 1. Status\n\n- [ ] Accepted\n- [x] Rejected\n\n## 2. Date\n\nFri, 9 Apr 2021",
        "# Q\n\n##Status\n\nProposed | Accepted | **Rejected**\n\nDate of decision: 2021-04-09",
        "# Q\n\n## Status\n\n~~Accepted~~ Rejected on 2021-04-09",
        "# Q\n\n## Status\n\n- 2021-04-09: proposed\n- 2021-05-01: rejected",
        "# Q\n\n## Changelog\n\n* 2022-01-01: reworded\n* 2021-04-09: first draft\n\n## Status\n\nDECLINED",
        "# Q\n\n![status](https://example.invalid/badge/status-rejected-red)\n\nLast updated: 2021-04-09",
        "# [Rejected] Q\n\n2021-04-09",
        "# Q\n\n## Metadata\n\n- Last updated: 2023-01-01\n- Created: 2021-04-09\n- Status: Proposed → Rejected",
    ],
)
def test_status_and_date_are_found_wherever_they_stand(head):
    result = parsed(head)

    draft = result.record.draft
    assert (draft["title"], draft["status"], draft["created"], result.warnings) == ("Q", "rejected", "2021-04-09", [])


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("Approved", "accepted"),
        ("Implemented, with changes", "accepted"),
        ("Partially implemented", "accepted"),
        ("Accepted\n\nSupersedes [3. Cron](0003-cron.md)", "accepted"),
        ("Accepted\n\nAmended by [9. Retries](0009-retries.md)", "accepted"),
        ("Accepted\n\nDeprecated endpoints go next year.", "accepted"),
        ("Accepted; section 2 is superseded by ADR-9", "accepted"),
        ("Accepted\n\nPartially superseded by ADR-9", "accepted"),
        ("Accepted\n\nSuperseded by: N/A", "accepted"),
        ("DRAFT Not Implemented", "proposed"),
        ("Not accepted", "proposed"),
        ("on hold", "proposed"),
        ("In-review", "proposed"),
        ("Withdrawn", "deprecated"),
        ("This ADR is deprecated.", "deprecated"),
        ("Superceded", "superseded"),
        ("Accepted\n\nSuperseded by [9. Streams](0009-streams.md)", "superseded"),
        ("Accepted (superseded by ADR-9)", "superseded"),
        ("Superseded by [9. Partial indexes only](0009-partial-indexes-only.md)", "superseded"),
        ("Superseded by ADR-9, the read-only replica", "superseded"),
        ("Superseded by ADR-9. Kept for reference only.", "superseded"),
        ("Accepted, later rejected", "rejected"),
        ("valid", "accepted"),
    ],
)
def test_status_words(said, status):
    assert parsed(f"# Q\n\n## Status\n\n{said}").record.draft["status"] == status


@pytest.mark.parametrize(
    ("said", "status", "warning"),
    [
        ("Bikeshedding", "proposed", '"Bikeshedding" is unknown'),
        ("proposed | accepted | rejected", "proposed", "still lists the template's choices"),
        ("Partly superseded by ADR-9", "accepted", "still in force"),
        ("Superseded by [ADR-9](0009-streams.md), for storage only", "accepted", "still in force"),
    ],
)
def test_an_unclear_status_is_reported(said, status, warning):
    result = parsed(f"# Q\n\nStatus: {said}")

    assert (result.record.draft["status"], result.record.superseded_by) == (status, [])
    assert warning in result.warnings[0]


@pytest.mark.parametrize(
    ("name", "end"),
    [("0007-q.md", "\n### Status\n\nDraft"), ("0007-q.md", "\n---\n\n*Status: draft*"), ("proposed/0007-q.md", "")],
)
def test_a_status_may_come_last_or_be_the_folders_name(name, end):
    assert read(name, "# Q" + BODY + end).record.draft["status"] == "proposed"


def test_neither_an_example_nor_an_option_lends_its_status():
    text = (
        "# Q\n\n```\nStatus: rejected\n```"
        + BODY
        + "\n## Options\n\n### Cron\n\nStatus: rejected\n\n#### Status\n\nRejected"
    )

    assert read("0007-queue.md", text).record.draft["status"] == "accepted"


@pytest.mark.parametrize(
    ("date", "warning"),
    [
        ("04/09/2021", "is ambiguous"),
        ("4/9/21", "is ambiguous"),
        ("2021-02-30", "does not exist"),
        ("May 2021", "cannot be read"),
    ],
)
def test_a_doubtful_date_is_reported_and_left_out(date, warning):
    result = parsed(f"# Q\n\nDate: {date}")

    assert result.record.draft["created"] is None
    assert warning in result.warnings[0]


@pytest.mark.parametrize(
    ("date", "order", "read_as"),
    [
        ("04/09/2021", "dmy", "2021-09-04"),
        ("04/09/2021", "mdy", "2021-04-09"),
        ("22-10-2024", None, "2024-10-22"),
        ("10/22/2024", None, "2024-10-22"),
        ("Sept. 5, 2023", None, "2023-09-05"),
    ],
)
def test_day_and_month_are_told_apart(date, order, read_as):
    assert parsed(f"# Q\n\nDate: {date}", order=order).record.draft["created"] == read_as


@pytest.mark.parametrize(
    ("head", "supersedes", "superseded_by"),
    [
        ("---\nsupersedes: [0003, ADR-4]\nsupersededBy: 0010\n---\n# Q", ["0003", "ADR-4"], ["0010"]),
        ("# Q\n\n- Status: superseded by [Streams](0009-streams.md)", [], ["0009-streams.md"]),
        ("# Q\n\nStatus: Accepted, supersedes ADR-3 and ADR 4. See ADR-5.", ["ADR-3", "ADR 4"], []),
        ("# Q\n\n| Supersedes | N/A |\n| Superseded by: | [ADR-9][nine] |", [], ["ADR-9"]),
        ("# Q\n\n:::note\n\nThis ADR has been superseded by [ADR9](./adr9.md) and is void.\n\n:::", [], ["./adr9.md"]),
        ("# Q\n\n## Links\n\n- Replaces [Cron](0003-cron.md)\n- Refines [Jobs](0002-jobs.md)", ["0003-cron.md"], []),
        ("# Q\n\n## Status\n\nSuperseded on 2022-01-05 by\nADR-9", [], ["ADR-9"]),
        ("# Q\n\nSupersedes: ADR-3 (in part)", [], []),
        ("# Q\n\nSupersedes: ADR-3's retry policy", [], []),
        ("# Q\n\nSupersedes: the retry section of ADR-3", [], []),
        ("# Q\n\nThis replaces 3 cron jobs.", [], []),
    ],
)
def test_links_in_both_directions(head, supersedes, superseded_by):
    record = parsed(head).record

    assert (record.supersedes, record.superseded_by) == (supersedes, superseded_by)


def test_paths_deciders_and_reversibility_come_from_front_matter():
    draft = parsed(
        "---\ndeciders: [Kim, Ola]\nreversibility: one-way-door\ntags: [core]\n"
        "affects:\n- {type: path, pattern: 'jobs/**'}\n- {type: package, pattern: celery}\n---\n# Q"
    ).record.draft

    assert (draft["paths"], draft["decided_by"], draft["reversible"], draft["topics"]) == (
        ["jobs/**"],
        "Kim, Ola",
        "no",
        [],
    )


@pytest.mark.parametrize(
    "head",
    [
        "Status: Accepted (review by 2030-01-01)",
        "Status: Accepted\n\nDeadline: 2030-01-01",
        "## Status\n\nAccepted\n\nThe old broker reaches its end of life on 2030-01-01.",
    ],
)
def test_a_date_of_something_else_is_not_the_records(head):
    assert parsed(f"# Q\n\n{head}").record.draft["created"] is None
