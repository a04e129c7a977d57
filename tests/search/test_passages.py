from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core import fold
from precedent_cli.search.passages import MOST_WORDS, passages, prose


def test_prose_drops_markup_and_what_the_body_repeats():
    body = "---\nstatus: accepted\n---\n## Why\n\nIt is **one file**, see https://example.invalid/why\n"
    decision = fold.complete({"title": "Use SQLite", "chose": ["SQLite"], "rationale": "one file", "body": body})

    assert prose(decision) == "Use SQLite. Why It is one file see"


def test_prose_drops_bookkeeping_and_template_comments():
    body = "<!-- copy this\ntemplate -->\r\n| Date | 2024-01-02 |\r\n* **Status:** accepted\r\nStatus pages matter.\r\n"

    assert prose(fold.complete({"title": "Uptime", "body": body})) == "Uptime. Status pages matter"


def test_a_long_record_is_cut_but_keeps_its_deciding_sentence():
    body = " ".join(f"w{number}" for number in range(5000)) + " We pick NATS."

    text = prose(fold.complete({"title": "Queue", "statement": "We pick NATS.", "body": body}))

    assert text.startswith("Queue. We pick NATS. w0 w1")
    assert len(text.split()) == MOST_WORDS
    assert " ".join(passages(text)) == text


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(alphabet="a -\n#|[]:/缓", max_size=600))
def test_any_body_gives_passages_that_are_not_empty(body):
    assert all(passages(prose(fold.complete({"title": "Title", "body": body}))))
