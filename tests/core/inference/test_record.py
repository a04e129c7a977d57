"""What a whole record says, beyond what it lists."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core.inference import infer

WORDS = "use not replace with from to Redis `x` ( ) , : | and of over is the for ? -"


def read(title, decision="", **fields):
    body = f"# {title}\n\n## Context\n\nWe use Oracle today.\n\n## Decision\n\n{decision}\n"
    return infer({"title": title, "body": body + "\n## Consequences\n\nAvoid Kafka.\n", **fields})


def test_only_the_title_and_the_deciding_sentences_count():
    found = read("Order storage", "We will use **[PostgreSQL](https://example.invalid)**\ninstead of MySQL.")

    assert (found["chose"], found["rejected"], found["topics"]) == (["PostgreSQL"], ["MySQL"], ["database"])
    assert found["sentences"]["MySQL"] == found["statement"] == "We will use PostgreSQL instead of MySQL."


@pytest.mark.parametrize(
    "body",
    [
        "Queue\r\n=====\r\n\r\nDecision\r\n--------\r\n\r\nWe will use ``NATS``.\r\n",
        "= Queue\n\n== Decision\n\nWe will use NATS.\n",
        "**Context:** We use Kafka.\n\n**Decision:** We will use NATS.\n\n**Alternatives:** Use Pulsar.\n",
        "## Decision\n\n```\nuse kafka\n```\n\nWe will use NATS.\n\n### Rejected options\n\nUse Pulsar.\n",
    ],
)
def test_each_markup_gives_the_same_reading(body):
    assert infer({"title": "Queue", "body": body})["chose"] == ["NATS"]


def test_each_choice_keeps_its_own_topic():
    found = read("Tooling", "We will use:\n\n- Ruff for linting\n- pytest\n\nWe will not use:\n\n- Poetry")

    assert found["topics_of"]["Ruff"] == ["linter"] and found["topics_of"]["pytest"] == ["test framework"]
    assert found["rejected"] == ["Poetry"]


def test_a_long_label_gives_its_short_name_unless_the_project_has_that_anyway():
    rejected = ["Elasticsearch on our own servers", "Write a search engine in PostgreSQL"]
    found = read("Search", chose=["OpenSearch as a managed service"], rejected=rejected)

    assert (found["chose"], found["rejected"]) == (["OpenSearch"], ["Elasticsearch"])


def test_what_lost_is_rejected_on_the_winners_topic_only():
    found = read("Where the API runs", chose=["Kubernetes"], rejected=["S3"])

    assert "object storage" not in found["topics_of"]["S3"]


def test_a_title_with_no_verb_counts_unless_the_text_speaks_otherwise():
    assert read("Playwright for browser tests")["chose"] == ["Playwright"]
    assert read("Playwright for browser tests", "This is not going ahead.")["chose"] == []
    assert read("Playwright vs Cypress")["chose"] == []
    assert read("Use Redis", "We will not use Redis.")["chose"] == []


def test_a_turned_down_proposal_does_not_reject_what_is_kept_instead():
    assert read("Adopt MongoDB", "We will stay with Postgres.", status="rejected")["chose"] == ["MongoDB"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split())))
def test_any_run_of_words_is_read_without_an_error(words):
    text = " ".join(words)

    found = read(text, text, chose=[text] if len(words) % 2 else [], rejected=[text[::-1]])

    assert set(found["chose"]).isdisjoint(found["rejected"])
