from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core import fold
from precedent_cli.features.search.passages import MOST_PASSAGES, passages, prose


def test_prose_drops_markup_and_what_the_body_repeats():
    body = "---\nstatus: accepted\n---\n## Why\n\nIt is **one file**, see https://example.invalid/why\n"
    decision = fold.complete({"title": "Use SQLite", "chose": ["SQLite"], "rationale": "one file", "body": body})

    assert prose(decision) == "Use SQLite. Why It is one file see"


def test_a_long_text_is_covered_by_a_bounded_number_of_passages():
    words = [f"w{number}" for number in range(5000)]

    parts = passages(" ".join(words))

    assert len(parts) == MOST_PASSAGES
    assert " ".join(parts).split() == words


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(alphabet="a -\n#|[]:/缓", max_size=600))
def test_any_body_gives_passages_that_are_not_empty(body):
    assert all(passages(prose(fold.complete({"title": "Title", "body": body}))))
