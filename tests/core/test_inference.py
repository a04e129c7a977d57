"""What a whole record says, beyond what it lists."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core.inference import infer

WORDS = "use not replace with from to Redis Jest/Mocha `x` ( ) , : | §1 and of over is the for ? -"


def read(title, statement="", **fields):
    return infer({"title": title, "statement": statement, "body": "We use Oracle today. Avoid Kafka.", **fields})


def test_only_the_title_and_the_deciding_sentences_count():
    found = read("Order storage", "We will use PostgreSQL\ninstead of MySQL.")

    assert (found["chose"], found["rejected"], found["topics"]) == (["PostgreSQL"], ["MySQL"], ["database"])
    assert found["sentences"]["MySQL"] == found["statement"] == "We will use PostgreSQL instead of MySQL."


def test_the_statement_is_whole_sentences_and_keeps_what_binds():
    said = "1. Dates vary, e.g. by zone. 2. We will keep UTC. 3. It is simple. 4. Handlers must call `now_utc`."

    found = read("Time", said)

    assert found["statement"] == "Dates vary, e.g. by zone. We will keep UTC. Handlers must call `now_utc`."
    assert found["deciding"].splitlines()[:2] == ["Time", "Dates vary, e.g. by zone."]


def test_each_choice_keeps_its_own_topic():
    found = read("Tooling", "We will use Ruff for linting and pytest for tests. We will not use Poetry.")

    assert found["topics_of"]["Ruff"] == ["linter"] and found["topics_of"]["pytest"] == ["test framework"]
    assert found["rejected"] == ["Poetry"]


def test_a_purpose_that_such_a_thing_cannot_answer_is_no_topic():
    assert read("Use FastAPI for the API")["topics"] == ["web framework"]


def test_a_long_label_gives_its_short_name_unless_the_project_has_that_anyway():
    rejected = ["Elasticsearch on our own servers", "Write a search engine in PostgreSQL"]
    found = read("Search", chose=["OpenSearch as a managed service"], rejected=rejected)

    assert (found["chose"], found["rejected"]) == (["OpenSearch"], ["Elasticsearch"])


def test_what_lost_is_rejected_on_the_winners_topic_only():
    found = read("Where the API runs", chose=["Kubernetes"], rejected=["S3"])

    assert "object storage" not in found["topics_of"]["S3"]


@pytest.mark.parametrize(
    ("title", "statement", "lists"),
    [
        ("Caching: Redis", "We chose SQL Server over Redis.", {}),
        ("Use Redis", "We will not use Redis.", {}),
        ("Use Redis for caching", "We will use Memcached.", {}),
        ("Use Redis for caching", "", {"chose": ["A table"], "rejected": ["Redis"]}),
        ("Use Redis for caching", "", {"chose": ["A table"], "rejected": ["Redis on a managed host"]}),
    ],
)
def test_a_title_yields_to_the_text_and_the_list(title, statement, lists):
    assert "Redis" not in read(title, statement, **lists)["chose"]


def test_a_turned_down_proposal_does_not_reject_what_is_kept_instead():
    assert read("Adopt MongoDB", "We will stay with Postgres.", status="rejected")["chose"] == ["MongoDB"]


@pytest.mark.parametrize("note", ["> **Update:** this was never built.", "## Amendment\n\nIt was later reverted."])
def test_a_later_note_that_undoes_it_is_quoted_first_and_nothing_is_chosen(note):
    found = read("Use Kafka", "We will use Kafka.", body=f"## Decision\n\nWe will use Kafka.\n\n{note}")

    assert found["chose"] == []
    assert found["statement"].endswith(("never built. We will use Kafka.", "reverted. We will use Kafka."))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split())))
def test_any_run_of_words_is_read_without_an_error(words):
    text = " ".join(words)

    found = read(text, text, chose=[text] if len(words) % 2 else [], rejected=[text[::-1]])

    assert set(found["chose"]).isdisjoint(found["rejected"])


def test_the_last_word_of_a_name_in_the_title_is_not_its_namesake():
    assert read("Use OWASP ZAP for security scans", "We will use ZAP to find flaws.")["chose"] == ["OWASP ZAP"]
    assert read("Use Apache Kafka", "We will use Kafka.")["chose"] == ["Kafka"]
