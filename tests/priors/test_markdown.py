import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core.errors import UsageError
from precedent_cli.priors import markdown
from precedent_cli.priors.entries import Page

CLEAN = """\
---
topic: deploys
summary: Traps: order, timing
entries: 9
---

# Deploys

## Staging

### Migrate first
<!-- Learned: 2026-02-01 -->
Workers crash on the old schema.
~~~sh
### not an entry
~~~

### Fridays are frozen
No date here.
"""


def facts(text):
    page = Page(text, "stem")
    return page.topic, page.summary, [(e.title, e.section, e.learned, e.text) for e in page.entries]


def test_a_file_is_read_without_trusting_its_count():
    assert facts(CLEAN) == (
        "deploys",
        "Traps: order, timing",
        [
            (
                "Migrate first",
                "Staging",
                "2026-02-01",
                "Workers crash on the old schema.\n~~~sh\n### not an entry\n~~~",
            ),
            ("Fridays are frozen", "Staging", None, "No date here."),
        ],
    )


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        "\n\n" + CLEAN,
        "# My notes\n" + CLEAN,
        CLEAN.replace("topic: deploys", 'Topic:  "deploys" '),
        CLEAN.replace("<!-- Learned: 2026-02-01 -->", "\n<!--learned:2026-02-01-->\n"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert facts(saved) == facts(CLEAN)


PIECES = [
    "---\n",
    "topic: t\n",
    "# A\n",
    "## B\n",
    "### C\n",
    "###",
    "```",
    "~~~\n",
    "\n",
    "  ",
    "x",
    "<!-- Learned: 1 -->",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(TEXTS)
def test_rewriting_any_file_keeps_its_entries(text):
    page = Page(text, "stem")

    rewritten = markdown.render(page, page.lines, "2026-01-01")

    assert facts(rewritten)[2] == facts(text)[2]
    assert f"\nentries: {len(page.entries)}\n" in rewritten


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(TEXTS, st.sampled_from([None, "staging", "Other"]))
def test_any_accepted_text_is_one_entry_and_harms_no_other(written, section):
    try:
        body = markdown.checked_body(written)
    except UsageError:
        return
    page = Page(CLEAN, "stem")

    lines = markdown.with_entry(page, markdown.entry_lines("New", body, "2026-03-01"), section)

    entries = facts(markdown.render(page, lines, "2026-03-01"))[2]
    assert [entry for entry in entries if entry[0] != "New"] == facts(CLEAN)[2]
    assert [entry[3] for entry in entries if entry[0] == "New"] == [body]
