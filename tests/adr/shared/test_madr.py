from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.adr.formats.record import read
from precedent_cli.adr.shared import madr
from precedent_cli.adr.shared.madr import revise

QUEUE = {
    "title": "RabbitMQ for jobs",
    "status": "accepted",
    "created": "2021-04-09",
    "statement": "Jobs go through a broker.",
    "rationale": "it routes by `topic`",
    "topics": ["queue"],
    "chose": ["RabbitMQ"],
    "rejected": ["Redis"],
    "considered": ["SQS"],
    "alternatives": [{"name": "Redis", "reason": "it forgets", "constraint": None, "reversible": None}],
}
NYGARD = "# 3. Cron\n\nDate: 2020-01-01\n\n## Status\n\nAccepted\n\n## Decision\n\nCron runs the jobs.\n"


def stated(draft):
    return {name: value for name, value in draft.items() if value}


def test_a_plain_decision_is_plain_madr():
    assert madr.render("k7m2p9q4rs", QUEUE, ["0003-cron.md"], []) == (
        "---\nstatus: accepted\ndate: '2021-04-09'\ntopics:\n- queue\nsupersedes:\n- 0003-cron.md\n---\n\n"
        "# RabbitMQ for jobs\n\n"
        "## Considered Options\n\n* RabbitMQ\n* Redis\n* SQS (viable)\n\n"
        "## Decision Outcome\n\nJobs go through a broker.\n\n"
        'Chosen option: "RabbitMQ", because it routes by \\`topic\\`\n\n'
        "## Pros and Cons of the Options\n\n### Redis\n\n* Bad, because it forgets\n\n"
        '<!-- precedent: {"uid": "k7m2p9q4rs"} -->\n'
    )


AWKWARD = [
    *"ab #*-`\"',:.()[]<>|\\{}\n\r\t\0é\u2028\x85",
    "-->",
    "\n## Status\n",
    "\n---\n",
    " (chosen)",
    "1. ",
    "Option 2",
]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=12).map("".join)
names = st.lists(texts, max_size=3)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.fixed_dictionaries(
        {"title": texts, "status": st.sampled_from(["accepted", "rejected", "deprecated", "retracted", "observed"])},
        optional=dict.fromkeys(["statement", "rationale", "body", "despite", "decided_by", "created"], texts)
        | dict.fromkeys(["topics", "chose", "rejected", "considered", "paths"], names),
    )
)
def test_any_decision_reads_back_the_same(decision):
    text = madr.render("id~k7m2p9q4rs", decision, [], [])

    record = read("any.md", text.replace("\r", "\n")).record

    assert (record.uid, stated(record.draft)) == ("id~k7m2p9q4rs", stated(decision))
    assert (record.supersedes, record.superseded_by) == ([], [])


def test_an_edit_by_hand_wins_over_the_note():
    text = madr.render("k7m2p9q4rs", QUEUE | {"rationale": "One.\n\nTwo."}, [], [])

    draft = read("queue.md", text.replace('"RabbitMQ", because One. Two.', '"Redis", because it is there')).record.draft

    assert (draft["chose"], draft["rejected"], draft["rationale"]) == (["Redis"], ["RabbitMQ"], "it is there")


def test_revising_keeps_what_was_added_by_hand():
    text = madr.render("k7m2p9q4rs", QUEUE, [], []).replace(
        "## Pros", "### Consequences\n\nOne more server.\n\n## Pros"
    )

    revised = revise("queue.md", text, {"title": "A broker", "rationale": "we run it", "status": "deprecated"})

    expected = text.replace("# RabbitMQ for jobs", "# A broker").replace("it routes by \\`topic\\`", "we run it")
    assert revised == expected.replace("status: accepted", "status: deprecated")


def test_a_status_is_changed_where_its_authors_put_it_and_can_be_changed_back():
    superseded = revise("0003-cron.md", NYGARD, {"status": "superseded"}, ([], ["queue.md"]))

    assert superseded == NYGARD.replace("Accepted", "Superseded by queue.md")
    assert revise("0003-cron.md", superseded, {"status": "accepted"}, ([], [])) == NYGARD


def test_a_record_without_a_status_gets_one_under_its_title():
    text = "Cron\n====\n\nDecision\n--------\n\nCron runs the jobs.\n"

    assert revise("0003-cron.rst", text, {"status": "deprecated"}) == text.replace(
        "====\n", "====\n\nStatus: deprecated\n"
    )


def test_what_a_template_has_no_place_for_goes_into_a_comment():
    revised = revise("0003-cron.md", NYGARD, {"topics": ["scheduling"], "chose": ["cron"]})

    draft = read("0003-cron.md", revised).record.draft
    assert revised.startswith(NYGARD + "\n<!-- precedent: ")
    assert (draft["topics"], draft["chose"], draft["body"]) == (["scheduling"], ["cron"], NYGARD.strip())
