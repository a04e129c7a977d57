"""Whole files: each markup, what is no record, and input that is out to break the reader."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.adr.formats.recognition import NotARecord
from precedent_cli.adr.formats.record import MARKUPS, read
from precedent_cli.core.errors import UserError
from precedent_cli.system.file_names import ADR_SUFFIXES

RESTRUCTURED = """\
.. _adr-7:

#################
7. Queue the jobs
#################

{head}

Considered Options
==================

#. ``Redis``
#. `RabbitMQ <https://example.invalid>`_

.. code-block:: text

   * Kafka

Decision Outcome
================

Chosen option: "RabbitMQ", because it routes.
"""
ASCIIDOC = """\
= ADR-7: Queue the jobs
{head}

// Status: rejected
include::/etc/glossary.adoc[]

[[options]]
== Considered Options

. `Redis`
.. with streams
. https://example.invalid[RabbitMQ]

----
* Kafka
----

== Decision Outcome

Chosen option: *RabbitMQ*, because it routes.
"""
NYGARD = "\n\n## Status\n\nAccepted\n\n## Context\n\nPages repeat.\n\n## Decision\n\nWe will share them.\n"


@pytest.mark.parametrize(
    ("suffix", "head"),
    [
        ("rst", ":Status: Draft\n:Date: 2021-04-09\n:Supersedes: :doc:`0003-cron`"),
        ("rst", "Status\n======\n\n**Draft** *2021-04-09*\n\n.. note::\n\n   Supersedes :doc:`Cron <0003-cron>`"),
        (
            "rst",
            ".. list-table::\n\n   * - Status\n     - Draft\n   * - Created\n"
            "     - 2021-04-09\n   * - Replaces\n     - 0003-cron",
        ),
        (
            "rst",
            "+--------+---+\n| Status | Draft |\n+---+---+\n| Date | 2021-04-09 |\n| Replaces | 0003-cron |\n+---+---+",
        ),
        ("rst", "======  =====\nStatus  Draft\nDate    2021-04-09\nReplaces  0003-cron\n======  ====="),
        ("adoc", ":status: draft\n:revdate: 2021-04-09\n:supersedes: 0003-cron"),
        ("adoc", "Kim Doe\nv1.0, 2021-04-09\n\n== Status\n\n*Draft*\n\nSupersedes xref:0003-cron[Cron]"),
        ("adoc", "\nStatus:: Draft\nDate::\n9 April 2021\nSupersedes:: <<0003-cron,Cron>>"),
        ("adoc", '\n[cols="1h,3"]\n|===\n|Status\n|Draft\n|Date\n|2021-04-09\nh|Supersedes\na|link:0003-cron[]\n|==='),
        ("adoc", "\n|===\n| Date | Status | Supersedes\n\n| 2021-04-09\n| Draft\n| 0003-cron\n|==="),
    ],
)
def test_other_markups_give_the_same_record(suffix, head):
    record = read(f"0007-queue.{suffix}", {"rst": RESTRUCTURED, "adoc": ASCIIDOC}[suffix].format(head=head)).record

    draft = record.draft
    assert (record.id, draft["title"], draft["status"]) == ("ADR-0007", "Queue the jobs", "proposed")
    assert (draft["created"], record.supersedes) == ("2021-04-09", ["0003-cron"])
    assert (draft["chose"], draft["rejected"], draft["rationale"]) == (["RabbitMQ"], ["Redis"], "it routes.")


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("README.md", "# Decisions" + NYGARD, "index"),
        ("0000-index.md", "# Decisions", "index"),
        ("adr-template.md", "---\nstatus: {a | b\n---", "template"),
        ("adr000-template.md", "# Anything" + NYGARD, "template"),
        ("0/index.adoc", "---\ntitle: ADR template\n---" + NYGARD, "template"),
        ("0000-copy-me.md", "# [short title of solved problem]" + NYGARD, "template"),
        ("0000-start.md", "# Start\n\nStatus: proposed / accepted / rejected\n\nDate: YYYY-MM-DD", "template"),
        ("process.md", "# How we decide\n\nWrite it down.", "not a decision record"),
        ("0001-empty.md", "\n", "empty"),
        ("decisions.md", "# Log\n" + "\n## One\n\n### Context\n\n### Decision\n" * 3, "several records"),
    ],
)
def test_what_is_no_record_is_told_apart(name, text, reason):
    with pytest.raises(NotARecord, match=reason):
        read(name, text)


@pytest.mark.parametrize(
    "name", ["0004-use-a-template-engine.md", "0004-templates.md", "0004-pages/README.md", "0004-index.md"]
)
def test_a_record_may_be_about_templates_or_live_in_its_own_folder(name):
    assert read(name, "# Use a template engine" + NYGARD).record.id == "ADR-0004"


def test_a_shared_folder_is_searched_for_every_markup():
    assert set(ADR_SUFFIXES) == set(MARKUPS)


def test_nesting_has_a_limit():
    with pytest.raises(UserError, match="20 levels of nesting"):
        read("0001-deep.md", "# Deep\n\n## Decision\n\n" + "> " * 5000 + "x")


PIECES = [
    *"#*-|[]()<>`\"':.=~+_ \n\t\0²",
    *["\n\n", "\n## ", "\n* ", "\n### ", "---\n", "|===\n", "\n====\n", "\n.. note::\n", "<!--", "-->", "**", "::"],
    *[
        "Status",
        "Date: ",
        "Decision",
        "Options",
        "Chosen option: ",
        "Option 1",
        "superseded by ",
        "Accepted",
        "(chosen)",
    ],
    *["31 Feb 2021", "1/2/2021", "0000-00-00", "Redis", "\n<!-- precedent: {", '"uid": 1', "} -->\n"],
    *["\n## Considered Options\n", "\n## Decision Outcome\n", "\n## Status\n"],
]


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=60), st.sampled_from(["md", "rst", "adoc"]))
def test_any_text_gives_a_sound_record_or_a_clear_error(pieces, suffix):
    with contextlib.suppress(UserError):
        draft = read(f"0001-any.{suffix}", "".join(pieces)).record.draft
        assert draft["title"]
        assert all(draft["chose"] + draft["rejected"])
        assert not set(draft["chose"]) & set(draft["rejected"])
